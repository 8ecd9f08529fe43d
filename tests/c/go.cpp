// Go through rowbits.hpp: values, ownership and callbacks.

#include <csignal>
#include <set>

#include "expect.hpp"

using namespace go;

constexpr Size five{5, 5};
constexpr Point corner = point(0, 0), east = point(1, 0), south = point(0, 1), centre = point(2, 2);

template <class T>
constexpr bool moves_and_copies = std::is_nothrow_move_constructible_v<T> && std::is_nothrow_move_assignable_v<T> &&
                                  std::is_copy_constructible_v<T> && std::is_copy_assignable_v<T>;
static_assert(moves_and_copies<Game> && moves_and_copies<Branch> && moves_and_copies<Tracked> &&
              moves_and_copies<Sampler> && moves_and_copies<Weights>);
static_assert(std::is_trivially_copyable_v<Position> && std::is_trivially_copyable_v<Set>);

static Set set_of(std::initializer_list<Point> points) { return VALUE(Set::from_points(points)); }

/// Black is to move, and takes White's corner stone by playing south of it.
static Position atari() {
    Position position = VALUE(Position::make(five));
    OK(position.play(east));
    OK(position.play(corner));
    return position;
}

static void sets() {
    const Set a = set_of({corner, east}), b = set_of({east, centre});
    EXPECT(Set().empty() && Set().begin() == Set().end() && a.size() == 2 && a != b);
    EXPECT((a & b) == set_of({east}) && (a | b) == set_of({corner, east, centre}));
    EXPECT((a ^ b) == set_of({corner, centre}) && (a - b) == set_of({corner}));
    EXPECT((Set(a) &= b) == (a & b) && (Set(a) |= b) == (a | b) && (Set(a) ^= b) == (a ^ b) && (Set(a) -= b) == a - b);
    EXPECT((a & b).is_subset(a) && !a.is_subset(a & b) && (a - b).first() == corner && (a & b).pick(7) == east);
    EXPECT(std::set<Point>(b.begin(), b.end()) == std::set<Point>{east, centre});
    auto second = a.begin();
    const auto first = second++;
    EXPECT(first != second && set_of({*first, *second}) == a && ++second == a.end());

    Set all = VALUE(Set().complement({21, 21}));
    int visited = 0;
    for (Point member : all) visited += all.contains(member) && CODE(all.remove(member)) == ROWBITS_OK;
    EXPECT(visited == 441 && all.empty());
    for (Point member : VALUE(a.dilate(five))) OK(all.insert(member));
    EXPECT(all.size() == 5);
    REFUSED(POINT, all.insert(ROWBITS_PASS));
    REFUSED(SIZE, all.dilate({0, 5}));
    EXPECT(VALUE(all.erode(five)) == a && VALUE(a.shift_by(five, 2, 2)).contains(centre));
    EXPECT(VALUE(a.print({3, 1})) == "   A B C\n 1 X X .");

    const auto indices = VALUE(b.to_indices(five));
    EXPECT(indices.size() == 2 && indices[0] == 1 && indices[1] == 12);
    EXPECT(VALUE(a.shift({2, 3}, ROWBITS_GO_SOUTH)) == set_of({south, point(1, 1)}));
    EXPECT(VALUE(a.transform({3, 2}, ROWBITS_MIRROR_X)) == set_of({east, point(2, 0)}));
    EXPECT((a | b).flood(set_of({corner})) == a);
    Set parts[3];
    EXPECT(VALUE(b.components(parts)).size() == 2 && (parts[0] | parts[1]) == b);
    uint32_t rows[3];
    uint8_t cells[25];
    OK(b.to_rows(rows));
    OK(b.to_cells(five, cells));
    EXPECT(rows[2] == 4 && VALUE(Set::from_rows(rows)) == b && VALUE(Set::from_cells(five, cells, 1)) == b);
    EXPECT(five.index(centre) == 12 && five.from_index(25) == ROWBITS_PASS);
    EXPECT(VALUE(Size{9, 5}.move_name(east)) == "B5" && VALUE(Size{9, 5}.parse_move("B5")) == east);
}

static void positions() {
    REFUSED(SIZE, Position::make({22, 5}));
    REFUSED(UNINITIALIZED, Position().play(centre));
    Position position = atari();
    const Position before = position;
    REFUSED(OCCUPIED, position.play(east));
    EXPECT(position == before && position.check(east).code() == ROWBITS_ERROR_OCCUPIED && position.check(south));
    EXPECT(std::strcmp(position.check(east).message(), rowbits_status_message(ROWBITS_ERROR_OCCUPIED)) == 0);

    EXPECT(position.color(corner) == ROWBITS_WHITE && position.legal_moves().size() == 23 && !position.is_over());
    EXPECT(position.in_atari() == set_of({corner}) && position.liberty_classes()[1] == set_of({east}));
    const Chain chain = VALUE(position.chain(corner));
    EXPECT(chain.stones == set_of({corner}) && chain.liberties == set_of({south}));
    EXPECT(VALUE(position.liberty_count(east)) == 2 && VALUE(position.liberties_after(centre)) == 4);
    EXPECT(VALUE(position.adjacent_enemies(east)) == chain.stones);
    EXPECT(VALUE(position.moves_by_captures(ROWBITS_BLACK))[0] == chain.liberties);
    EXPECT(VALUE(position.moves_by_liberties(ROWBITS_BLACK))[3].contains(centre));
    EXPECT(position.colors_reversed().color(corner) == ROWBITS_BLACK);
    Symmetry symmetry;
    const uint64_t least = position.canonical_key(&symmetry);
    EXPECT(VALUE(position.transform(symmetry)).key() == least && position.key() == position.info().key);
    uint8_t cells[25];
    OK(position.to_cells(cells));
    EXPECT(VALUE(Position::from_cells(five, cells, ROWBITS_BLACK)) == position);
    EXPECT(VALUE(Position::unpack(position.pack())) == position &&
           VALUE(position.print()).find('O') != std::string::npos);
    EXPECT(VALUE(position.without_dead(chain.stones)).area() == 25 && position.area() == 0);
    EXPECT(VALUE(position.territory(chain.stones))[0].size() == 24 && VALUE(position.area_score(0.5)) == -0.5);

    Set removed;
    OK(position.play(south, &removed));
    EXPECT(removed == chain.stones && position != before && position.info().prisoners[0] == 1);
    EXPECT(position.reach()[0].size() == 23 && position.reach()[1].empty());
    EXPECT(VALUE(position.points(ROWBITS_BLACK)) == set_of({east, south}));

    // C calls mix in.
    OK(checked(rowbits_go_play(position.handle(), centre, removed.handle())));
    REFUSED(OCCUPIED, checked(rowbits_go_play(&position, centre, nullptr)));
    EXPECT(removed.empty() && position.color(centre) == ROWBITS_WHITE);
}

static void setters_and_tactics() {
    Position position = atari();
    const Ladders caught = VALUE(position.ladder(corner));
    EXPECT(caught.stones == set_of({corner}) && caught.moves.empty() && position.ladders().stones.contains(corner));
    uint32_t patterns[25];
    OK(position.patterns(patterns));
    EXPECT(position.pattern(south) == (patterns[5] & 0xFFFF) && VALUE(position.eyes(ROWBITS_BLACK)).empty());
    OK(position.set_prisoners(ROWBITS_WHITE, 7));
    OK(position.set_to_move(ROWBITS_WHITE));
    REFUSED(NOT_A_KO, position.set_ko(centre));
    position.set_suicide(true);
    const Info info = position.info();
    EXPECT(info.prisoners[1] == 7 && info.to_move == ROWBITS_WHITE && info.suicide);
    OK(position.play_as(ROWBITS_BLACK, south));
    REFUSED(SUICIDE, position.play(corner));
    OK(position.play_unchecked(corner));

    // Two eyes, and a white stone in one.
    const uint8_t cells[] = {0, 1, 0, 2, 1, 1, 1, 1};
    const Position alive = VALUE(Position::from_cells({4, 2}, cells, ROWBITS_BLACK));
    const PassAlive safe = alive.pass_alive();
    EXPECT(safe.stones[0].size() == 5 && safe.owned[0].size() == 8 && safe.owned[1].empty());
    const Set dead = alive.dead_stones(1);
    EXPECT(dead == set_of({point(3, 0)}));
    Game counted = VALUE(Game::make(alive, VALUE(Rules::parse("japanese,komi=0.5"))));
    EXPECT(counted.final_score() == 3.5 && Set(counted.count().dead) == dead && VALUE(counted.count(dead)).lead == 3.5);
    EXPECT(VALUE(counted.count_text()) == VALUE(counted.count_text(dead)) && !counted.outcome());
    OK(counted.play(ROWBITS_PASS)), OK(counted.play(ROWBITS_PASS));
    EXPECT(counted.outcome()->winner == ROWBITS_BLACK && counted.cache_key() == counted.cache_key(7));
    EXPECT(VALUE(Rules().text()) == "tromp-taylor");
}

static std::string why_refused(const char *description) {
#if ROWBITS_EXCEPTIONS
    try {
        Rules::parse(description);
    } catch (const Error &error) {
        EXPECT(error.code() == ROWBITS_ERROR_ARGUMENT);
        return error.what();
    }
    return "";
#else
    // The text outlasts the result, and its conversion to a bare status.
    const Status status = Rules::parse(description);
    EXPECT(status.code() == ROWBITS_ERROR_ARGUMENT);
    return status.message();
#endif
}

static void games() {
    const Rules rules = VALUE(Rules::parse("chinese,komi=3"));
    EXPECT(rules.komi == 3 && VALUE(Rules::parse(VALUE(rules.text()).c_str())).komi == 3);
    EXPECT(why_refused("martian").find("\"martian\": unknown rules") == 0);
    EXPECT(why_refused("aga,ko=super,komi=7").find("\"ko=super\": invalid ko") == 0);
    REFUSED(POINTER, Rules::parse(nullptr));
    REFUSED(UNINITIALIZED, Game::make(Position(), rules));

    Game game = VALUE(Game::make(atari(), rules));
    Game copy = game;
    OK(game.play(south));
    EXPECT(copy.position() == atari() && copy.moves().empty() && game.moves()[0].point == south);
    const rowbits_go_game *const memory = copy.handle();
    copy = game;
    EXPECT(copy.handle() == memory && copy.cache_key(1) == game.cache_key(1) && copy.score() == 22);
    OK(copy.set_komi(4));
    EXPECT(copy.rules().komi == 4 && copy.score() == 21 && VALUE(copy.final_score({})) == 21);
    OK(copy.set_rules(rules));
    EXPECT(VALUE(copy.final_score({})) == 22 && VALUE(Game::unpack(game.pack())).position() == game.position());
    Position space[8];
    const auto recent = VALUE(game.recent(space));
    EXPECT(recent.size() == 2 && recent[0] == atari() && recent[1] == game.position());
    EXPECT(VALUE(game.perft(1)) == game.legal_moves().size() + 1);
    OK(copy.play_as(ROWBITS_BLACK, ROWBITS_PASS));
    OK(copy.play_unchecked(ROWBITS_PASS));
    EXPECT(copy.ending() == ROWBITS_GO_TWO_PASSES && game.ending() == ROWBITS_GO_NOT_ENDED);

    Game moved = std::move(copy);
    EXPECT(!copy && moved.handle() == memory && !Game(copy));
    REFUSED(POINTER, copy.undo());
    rowbits_go_game *made = nullptr;
    OK(checked(rowbits_go_game_new_copy(game.handle(), &made)));
    EXPECT(Game(made).position() == game.position());
}

static void branches() {
    Game game = VALUE(Game::make(atari(), VALUE(Rules::parse("ko=positional"))));
    REFUSED(ARGUMENT, Branch::make(game, 65536));
    Branch branch = VALUE(Branch::make(game, 1));
    REFUSED(IN_USE, game.play(south));
    OK(branch.play(south));
    REFUSED(BRANCH_FULL, branch.play(centre));
    Branch copy = branch;
    OK(branch.undo());
    EXPECT(branch.position() == atari() && copy.position().color(south) == ROWBITS_BLACK);
    copy.clear();
    EXPECT(copy.moves().empty() && copy.check(east).code() == ROWBITS_ERROR_OCCUPIED);

    branch.detach();
    copy = Branch();
    REFUSED(DETACHED, branch.play(south));
    OK(game.play(centre));
    branch.rebase(game);
    const Position played = game.position();
    EXPECT(branch.position() == played);

    // A game goes before its branches in each way, and the sanitizer sees any that is then leaked or used.
    const Game other = VALUE(Game::make(atari(), rowbits_go_rules{}));
    game = other;
    EXPECT(game.position() == atari() && branch.position() == played);
    OK(game.play(south));
    copy = VALUE(Branch::make_with_encore(game, 4));
    game = Game();
    copy = branch;
    branch = VALUE(Branch::make(Game(other), 4));
    EXPECT(copy.position() == played && branch.legal_moves() == other.legal_moves());
    copy.rebase(Game(other));
    copy = *&copy;
    EXPECT(copy.position() == atari());
}

static void tracked_boards() {
    Tracked board = VALUE(Tracked::make(atari()));
    EXPECT(board.to_move() == ROWBITS_BLACK && board.color(east) == ROWBITS_BLACK && board.liberty_count(east) == 2);
    EXPECT(board.chains().size() == 2 && board.empty_points().size() == 23 && board.in_atari() == set_of({corner}));
    EXPECT(board.liberty_classes() == atari().liberty_classes() && board.is_self_atari(ROWBITS_WHITE, south) == false);
    EXPECT(VALUE(board.stones(corner)) == set_of({corner}) && VALUE(board.liberties(corner)) == set_of({south}));
    EXPECT(VALUE(board.chain_info(corner)).last_liberty == south && VALUE(board.chains_beside(south))[0] == corner);
    EXPECT(VALUE(board.adjacent_enemies(corner))[0] == east && VALUE(board.capture_count(ROWBITS_BLACK, south)) == 1);

    Tracked copy = board;
    OK(board.play(south));
    EXPECT(copy.position() == atari() && board.last_play() == south && !board.is_legal(ROWBITS_WHITE, corner));
    const rowbits_go_tracked *const memory = copy.handle();
    copy = board;
    copy = *&copy;
    EXPECT(copy.handle() == memory && TrackedView(copy).is_eye(ROWBITS_BLACK, corner));
    OK(copy.restore(atari()));
    EXPECT(copy.check(ROWBITS_BLACK, corner).code() == ROWBITS_ERROR_OCCUPIED);

    EXPECT(board.color(board.pick_empty(1)) == ROWBITS_EMPTY);
    EXPECT(board.pick_empty(1, [](TrackedView view, Point at) { return view.is_eye(ROWBITS_BLACK, at); }) == corner);
    EXPECT(board.pick_empty(1, [](TrackedView, Point) noexcept { return false; }) == ROWBITS_NONE);
}

static uint16_t no_own_eyes(uint32_t pattern) { return VALUE(pattern_is_eye(pattern, ROWBITS_BLACK)) ? 0 : 3; }

static void playouts_and_samplers() {
    const Position start = atari();
    Weights weights = VALUE(Weights::make(no_own_eyes));
    Playout games[3], again[2];
    OK(playouts({&start, 1}, 5, 0, games));
    OK(playouts({&start, 1}, 5, 1, again));
    EXPECT(games[2].moves == again[1].moves && Set(games[2].owned[0]) == again[1].owned[0]);
    OK(weighted_playouts(weights, {&start, 1}, 5, 0, games, true));
    EXPECT(!Set(games[0].first_plays[0]).empty() && VALUE(playout_one(start, 5)).moves > 2);

    REFUSED(POINTER, Sampler::make(start, Weights()));
    Sampler sampler = VALUE(Sampler::make(start, weights));
    weights = Weights();
    Sampler copy = sampler;
    OK(sampler.play(south));
    EXPECT(copy.board().position() == start && VALUE(copy.weight(centre)) == 3 && start.check(copy.pick(9)));
    copy = sampler;
    EXPECT(copy.board().last_play() == south);
}

#if ROWBITS_EXCEPTIONS
static void throwing_callbacks() {
    Tracked board = VALUE(Tracked::make(atari()));
    int calls = 0, caught = 0;
    const auto third_throws = [&](auto...) { return ++calls == 3 ? throw 42 : false; };
    try {
        board.pick_empty(1, third_throws);
    } catch (int thrown) {
        caught += thrown;
    }
    EXPECT(calls == 3 && caught == 42 && board.position() == atari() && board.empty_points().size() == 23);
    try {
        calls = 0;
        Weights::make(third_throws);
    } catch (int thrown) {
        caught += thrown;
    }
    EXPECT(calls == 3 && caught == 84);
    REFUSED(POINTER, Game().position());
}
#endif

int main() {
    sets();
    positions();
    setters_and_tactics();
    games();
    branches();
    tracked_boards();
    playouts_and_samplers();
#if ROWBITS_EXCEPTIONS
    throwing_callbacks();
    return report();
#else
    // Reading the value of a refusal aborts.
    std::signal(SIGABRT, [](int) { std::exit(report()); });
    static_cast<void>(*Position::make({0, 0}));
    return EXIT_FAILURE;
#endif
}
