// Planes, batches and the search through rowbits.hpp.

#include <numeric>

#include "expect.hpp"

template <class T>
constexpr bool only_moves = std::is_nothrow_move_constructible_v<T> && !std::is_copy_constructible_v<T>;
static_assert(only_moves<go::Batch> && only_moves<go::Search> && only_moves<go::KataGo> && only_moves<othello::Search>);
static_assert(!std::is_constructible_v<Buffer, const std::vector<float> &>);
static_assert(!std::is_constructible_v<Span<float>, std::vector<double> &>);

constexpr go::Size shape{4, 3};
constexpr go::Layout floats{4, 3, ROWBITS_F32};

template <class Range>
static double sum(const Range &range) {
    return std::accumulate(std::begin(range), std::end(range), 0.0);
}

static void go_planes() {
    go::Game game = VALUE(go::Game::make(VALUE(go::Position::make(shape)), go::Rules()));
    OK(game.play(go::point(1, 0)));
    const go::Position position = game.position();
    const go::Set sets[] = {VALUE(position.points(ROWBITS_BLACK)), position.legal_moves(), {}};
    const Symmetry symmetries[] = {ROWBITS_MIRROR_X, 0};
    std::vector<float> planes(24);
    OK(go::planes(floats, shape, {sets, 2}, symmetries, planes));
    EXPECT(planes[2] == 1 && planes[13] == 0 && sum(planes) == 12);
    REFUSED(LENGTH, go::planes(floats, shape, sets, symmetries, planes));

    // As many elements as floats would need, in too few bytes.
    std::vector<uint8_t> bytes(17 * 12);
    std::vector<uint16_t> halves(17 * 12);
    REFUSED(LENGTH, go::encode(floats, ROWBITS_GO_ALPHAGO_ZERO, {&position, 1}, 0, bytes));
    OK(go::encode({4, 3, ROWBITS_U8 | ROWBITS_CHANNELS_LAST}, ROWBITS_GO_ALPHAGO_ZERO, {&position, 1}, 0, bytes));
    OK(go::encode({4, 3, ROWBITS_BF16}, ROWBITS_GO_ALPHAGO_ZERO, {&position, 1}, 0, halves));
    EXPECT(bytes[17 + 1] == 1 && halves[12 + 1] == 0x3F80);

    std::array<float, 13> mask, turned, back, logits{};
    OK(go::legal_mask(floats, shape, 0, sets[1], mask));
    OK(go::policy_to_network(floats, shape, ROWBITS_MIRROR_X, mask, turned));
    OK(go::policy_from_network(floats, shape, ROWBITS_MIRROR_X, turned, back));
    EXPECT(mask[1] == 0 && turned[2] == 0 && back == mask);
    OK(go::priors(floats, shape, 0, sets[1], ROWBITS_F32, logits, back));
    EXPECT(back[1] == 0 && back[12] > 0.083f && back[12] < 0.084f);

    go::KataGo katago = VALUE(go::KataGo::make());
    std::vector<float> of_game(22 * 12), of_branch(22 * 12), features(19);
    go::Set legal;
    OK(katago.encode(game, floats, 0, of_game, features, &legal));
    OK(katago.encode(VALUE(go::Branch::make(game, 1)), floats, 0, of_branch, features));
    EXPECT(of_game == of_branch && of_game[0] == 1 && legal == sets[1]);
}

static void othello_planes() {
    const othello::Board board = othello::Board::start();
    std::array<float, 192> planes;
    std::array<float, 65> mask, turned, back, logits{};
    OK(othello::planes({&board, 1}, ROWBITS_F32, planes));
    OK(othello::legal_mask(board, 0, ROWBITS_F32, mask));
    OK(othello::policy_to_network(ROWBITS_MIRROR_X, mask, turned));
    OK(othello::policy_from_network(ROWBITS_MIRROR_X, turned, back));
    EXPECT(sum(planes) == 8 && turned != mask && back == mask);
    OK(othello::priors(0, board.legal_moves(), ROWBITS_F32, logits, back));
    EXPECT(back[19] == 0.25f);
    REFUSED(LENGTH, othello::priors(0, 1, ROWBITS_F32, Span<float>(logits.data(), 64), back));
    REFUSED(LENGTH, othello::policy_to_network(0, {mask.data(), 64}, turned));
    REFUSED(LENGTH, othello::policy_from_network(0, {mask.data(), 64}, turned));
}

/// Plays a move in each of two games, with a network that likes only the action `liked`.
template <class Search, class Batch>
static void search_a_move(Batch &batch, size_t inputs, size_t actions, int32_t liked) {
    SearchOptions options = VALUE(search_options(4));
    options.threads = 0;
    REFUSED(ARGUMENT, Search::make(batch, options));
    options.threads = 1;
    Search search = VALUE(Search::make(batch, options));
    REFUSED(NOT_SEARCHED, search.result(batch, 0));
    uint32_t simulations[2];
    OK(search.set_simulations(8));
    OK(search.simulations(simulations));
    EXPECT(search.most_rows() == 2 && simulations[1] == 8);

    std::vector<float> planes(2 * inputs), logits(2 * actions), values(2), target(actions), rewards{9, 9};
    logits[size_t(liked)] = logits[actions + size_t(liked)] = 20;
    while (const size_t rows = VALUE(search.leaves(batch, Outputs().planes(ROWBITS_F32, planes)))) {
        int32_t games[2];
        OK(search.games(games));
        EXPECT(rows == 2 && games[1] == 1);
        REFUSED(LENGTH, search.update(ROWBITS_F16, logits, values));
        OK(search.update(ROWBITS_F32, logits, values));
    }
    OK(search.priors(batch, 1, target));
    EXPECT(target[size_t(liked)] > 0.99f);
    EXPECT(VALUE(search.variation(batch, 0, liked)) == VALUE(search.principal_variation(batch, 0)));
    OK(search.target(batch, 1, target));
    EXPECT(VALUE(search.result(batch, 1)).action == liked && target[size_t(liked)] == 1);
    EXPECT(VALUE(search.candidates(batch, 0)).at(0).visits == 8);
    EXPECT(VALUE(search.principal_variation(batch, 0)).at(0) == liked);
    const std::string table = VALUE(search.table(batch, 0, 1));
    EXPECT(!table.empty() && table.size() == std::strlen(table.c_str()));

    const int32_t chosen[] = {liked, liked};
    std::vector<uint8_t> white(2), legal(2 * actions);
    OK(search.step(batch, chosen, Outputs().white_to_move(white).rewards(rewards).legal(ROWBITS_U8, legal)));
    EXPECT(white[1] == 1 && rewards[1] == 0 && legal[size_t(liked)] == 0 && sum(legal) > 0);
    size_t refused = 9;
    REFUSED(OCCUPIED, batch.step(1, {chosen, 1}, {}, &refused));
    OK(batch.reset(0, 1));
    OK(batch.observe(0, 2, Outputs().white_to_move(white)));
    EXPECT(refused == 1 && white[0] == 0 && white[1] == 1);
    OK(search.follow(batch));
    search.clear();
}

/// Gives one move a requested visit, with scores, and returns the search while that leaf waits.
template <class Search, class Batch>
static Search request_a_leaf(Batch &batch, size_t actions, int32_t action) {
    Search search = VALUE(Search::make(batch, VALUE(search_options(1))));
    const std::vector<float> logits(actions), values{0}, scores{3};
    OK(search.request_visits(batch, 0, action, 1));
    REFUSED(ARGUMENT, search.leaf(batch, 0));
    for (int round = 0; round < 2; round++) {
        EXPECT(VALUE(search.leaves(batch, Outputs())) == 1);
        REFUSED(LENGTH, search.update_with_scores(ROWBITS_F32, logits, values, logits));
        OK(search.update_with_scores(ROWBITS_F32, logits, values, scores));
    }
    EXPECT(VALUE(search.candidates(batch, 0)).at(0).score == -3);
    EXPECT(VALUE(search.leaves_until(batch, Outputs(), [] { return true; })) == 1);
    EXPECT(VALUE(search.leaf_actions(0)) == std::vector<int32_t>{action});
    return search;
}

static void leaves() {
    go::Batch batch = VALUE(go::Batch::make(1, VALUE(go::Position::make(shape)), VALUE(go::Rules::parse("chinese")),
                                            ROWBITS_GO_ALPHAGO_ZERO));
    go::Search search = request_a_leaf<go::Search>(batch, 13, 5);
    const go::Leaf leaf = VALUE(search.leaf(batch, 0));
    uint64_t keys[1];
    OK(search.keys(batch, keys));
    EXPECT(leaf->position().color(go::point(1, 1)) == ROWBITS_BLACK && leaf->cache_key(7) == keys[0]);
    go::Branch branch = VALUE(go::Branch::make(*leaf, 1));
    OK(branch.play(go::point(0, 0)));
    go::Game copy = *leaf;
    OK(copy.undo());
    EXPECT(leaf->moves().size() == 1);

    othello::Batch others = VALUE(othello::Batch::make(1));
    EXPECT(VALUE(request_a_leaf<othello::Search>(others, 65, 37).leaf(others, 0)).to_move == ROWBITS_WHITE);
}

static void go_batch() {
    const go::Position start = VALUE(go::Position::make(shape));
    go::Batch batch =
        VALUE(go::Batch::make(2, start, VALUE(go::Rules::parse("chinese,komi=2")), ROWBITS_GO_ALPHAGO_ZERO));
    search_a_move<go::Search>(batch, 17 * 12, 13, 5);
    OK(batch.copy(0, batch, 1));
    EXPECT(VALUE(batch.position(0)).color(go::point(1, 1)) == ROWBITS_BLACK);
    OK(batch.set_position(0, start));
    OK(batch.set_game(1, VALUE(batch.game(0))));

    const int32_t pass[] = {12};
    float score[1], now[17 * 12], last[17 * 12] = {9};
    uint8_t ended[1], stopped[1];
    const auto outputs = Outputs().planes(ROWBITS_F32, now, last).scores(score).terminated(ended).truncated(stopped);
    // A length in bytes must not outlive its format.
    EXPECT(Outputs().planes(ROWBITS_U8, ended, stopped).planes(ROWBITS_F32, now).handle()->final_planes.len == 0);
    OK(batch.step(1, pass));
    OK(batch.step(1, pass, outputs));
    EXPECT(score[0] == -2 && ended[0] == 1 && stopped[0] == 0 && last[0] == 0);
}

static void othello_batch() {
    othello::Batch batch = VALUE(othello::Batch::make(2));
    search_a_move<othello::Search>(batch, 192, 65, 37);
    const othello::Position played = VALUE(batch.position(1));
    OK(batch.set_position(0, played.board, played.to_move));
    EXPECT(played.to_move == ROWBITS_WHITE && VALUE(batch.position(0)).board == played.board);
}

/// Plays the batch's one game to its end.
template <class SelfPlay, class Batch, class Start>
static Episode play_from(Batch &batch, const Start &start, size_t actions) {
    SelfPlay play = VALUE(SelfPlay::make(batch, VALUE(self_play_options(2, 7))));
    OK(play.set_starts(batch, {&start, 1}));
    const std::vector<float> logits(actions), values{0};
    for (;;) {
        EXPECT(VALUE(play.leaves(batch, Outputs())) == 1 && play.resignations().resigned == 0);
        OK(play.update(ROWBITS_F32, logits, values));
        if (const Episode episode = play.next_episode()) return VALUE(Episode::unpack(episode.pack()));
    }
}

static void self_play() {
    go::Batch batch = VALUE(go::Batch::make(1, VALUE(go::Position::make(shape)), VALUE(go::Rules::parse("chinese")),
                                            ROWBITS_GO_ALPHAGO_ZERO));
    go::Game start = VALUE(batch.game(0));
    OK(start.play(go::point(1, 1)));
    const Episode episode = play_from<go::SelfPlay>(batch, start, 13);
    EXPECT(episode.info().actions[0] == 5 && VALUE(go::game_of(episode)).moves().size() == episode.info().rows + 1);
    REFUSED(ARGUMENT, othello::position_of(episode, 0));

    othello::Batch others = VALUE(othello::Batch::make(1));
    othello::Position first = VALUE(others.position(0));
    first.to_move = ROWBITS_WHITE;
    EXPECT(VALUE(othello::position_of(play_from<othello::SelfPlay>(others, first, 65), 0)).to_move == ROWBITS_WHITE);
}

int main() {
    go_planes();
    othello_planes();
    go_batch();
    othello_batch();
    leaves();
    self_play();
    return report();
}
