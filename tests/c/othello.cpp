// Othello through rowbits.hpp.

#include "expect.hpp"

using namespace othello;

constexpr Square d3 = 19, c4 = 26, d4 = 27, f5 = 37, e6 = 44;

static_assert((Set(6) & 3) == 2 && (Set(6) | 3) == 7 && (Set(6) ^ 3) == 5 && Set(6) - 3 == 4 && ~Set() == UINT64_MAX);
static_assert((Set(6) &= 3) == 2 && (Set(6) |= 3) == 7 && (Set(6) ^= 3) == 5 && (Set(6) -= 3) == 4);
static_assert((~Set()).contains(63) && !(~Set()).contains(ROWBITS_PASS) && !(~Set()).contains(64));

static uint64_t perft(Board board, int depth) {
    uint64_t lines = depth == 0;
    for (Square square : depth == 0 ? Set() : board.legal_moves()) {
        const Set flips = VALUE(board.play(square));
        lines += perft(board, depth - 1);
        OK(board.undo(square, flips));
    }
    return lines;
}

static void boards() {
    Board board = Board::start();
    const Set legal = board.legal_moves();
    EXPECT(std::vector<Square>(legal.begin(), legal.end()) == std::vector<Square>{d3, c4, f5, e6});
    EXPECT(legal.size() == 4 && board.mobility() == 4 && *Set(1ull << 63).begin() == 63);
    EXPECT(perft(board, 4) == 244 && VALUE(board.perft(4)) == 244);
    EXPECT(VALUE(board.flips(d3)) == 1ull << d4 && board.direct_flips(d3) == 1ull << d4);
    EXPECT(Board(1, ~5ull).direct_last_flip_count(2) == 1 && Board(1, 128).own_stable() == 1);
    EXPECT(VALUE(Board(1, 128).stable()) == 129 && VALUE(Board(1, 0).final_score()) == 64 && !VALUE(board.is_over()));
    REFUSED(POINT, board.flips(ROWBITS_PASS));
    REFUSED(NO_FLIPS, board.play(0));
    REFUSED(OVERLAP, Board(1, 1).key());
    EXPECT(board == Board::start() && board.check(d3) && !board.check(ROWBITS_PASS));
    EXPECT(VALUE(parse_move("f5")) == f5 && VALUE(move_name(f5)) == "f5");

    size_t children = 0;
    for (const Child &child : VALUE(board.children())) {
        Board after = board;
        OK(after.play_unchecked(child.square));
        children += after == child.board && VALUE(after.canonical_key()) == VALUE(Board(child.board).canonical_key());
    }
    EXPECT(children == 4);
    uint8_t cells[64];
    OK(board.to_cells(ROWBITS_BLACK, cells));
    EXPECT(VALUE(Board::from_cells(cells, ROWBITS_WHITE)) == Board(board.opponent, board.own));

    Board both[] = {board, board};
    const Square moves[] = {d3, f5};
    uint64_t replies[2];
    REFUSED(LENGTH, play_each(both, {moves, 1}));
    OK(play_each(both, moves));
    REFUSED(LENGTH, legal_moves_each(both, {replies, 1}));
    OK(legal_moves_each(both, replies));
    EXPECT(both[1].legal_moves() == replies[1] && both[0] != both[1]);
    Playout games[2];
    OK(playouts(both, 1, 0, games));
    EXPECT(VALUE(Board(games[1].board).is_over()) && VALUE(Board(VALUE(playout_one(board, 1)).board).is_over()));
}

static void patterns() {
    const PatternList lists[] = {{2, {d3, d4}, 0}};
    Patterns patterns = VALUE(Patterns::make(lists));
    const Patterns copy = patterns;
    patterns = Patterns::standard();
    EXPECT(patterns.list_count() == 46 && copy.list_count() == 1 && copy.weight_count() == 9);

    const int16_t weights[] = {0, 10, 20, 30, 40, 50, 60, 70, 80};
    const Board board = Board::start();
    const Indices before = VALUE(copy.indices(board));
    EXPECT(VALUE(copy.evaluate(before, weights)) == 60);
    EXPECT(VALUE(copy.evaluate(VALUE(copy.after(before, true, d3, board.direct_flips(d3))), weights)) == 40);
    REFUSED(LENGTH, patterns.evaluate(before, weights));
    REFUSED(LENGTH, Weights::make(patterns, weights));
    const Weights table = VALUE(Weights::make(copy, weights));
    EXPECT(table.value(before) == 60 && table.child_value(copy, before, true, d3, board.direct_flips(d3)) == 40);
    const Indices theirs = VALUE(copy.indices({board.opponent, board.own}));
    const auto both = VALUE(copy.after_both({before, theirs}, d3, board.direct_flips(d3)));
    EXPECT(table.value(both[0]) == 80 && table.value(both[1]) == 40);
    uint16_t each[1];
    OK(copy.indices_each({&board, 1}, each));
    EXPECT(each[0] == 6);
}

static void solver() {
    Solver solver = VALUE(Solver::make(1 << 16));
    // c1 takes the last disc.
    const Board won(1, 2);
    const Solution solution = VALUE(solver.solve(won));
    EXPECT(solution.value == 64 && solution.best == 2 && VALUE(solver.solve_outcome(won)).value == 1);
    const auto moves = VALUE(solver.solve_moves(won));
    EXPECT(moves.size() == 1 && moves[0].square == 2 && moves[0].value == 64);

    REFUSED(NODE_LIMIT, solver.solve(Board::start(), Limits(100)));
    EXPECT(solver.nodes() >= 100);
    solver.clear();
    StopFlag flag = StopFlag::make();
    flag.set();
    REFUSED(STOPPED, solver.solve(Board::start(), Limits(0, &flag)));
    flag.set(false);
    REFUSED(NODE_LIMIT, solver.solve_outcome(Board::start(), Limits(100, &flag)));

    const auto line = VALUE(solver.solve_line(won));
    EXPECT(line.size() == 1 && line[0] == 2 && VALUE(solver.solve_bounds(won, 10, 11)).least > 10);
    REFUSED(ARGUMENT, solver.solve_bounds(won, 4, 4));
    REFUSED(ARGUMENT, solver.set_threads(0));
    OK(solver.set_threads(2));
    OK(solver.set_deadline(0.01));
    const Bounds bounds = VALUE(solver.solve_bounds(Board::start()));
    EXPECT(bounds.limit == ROWBITS_ERROR_TIME_LIMIT && Board::start().check(bounds.best).ok());
}

static void flips_and_mirrors() {
    const auto children = VALUE(Board::start().children());
    for (const Child &child : children) EXPECT(Board::start().direct_after_flips(child.square, child.flips) == child.board);

    const Patterns standard = Patterns::standard();
    std::vector<uint32_t> mirrors(standard.weight_count());
    OK(standard.mirrors(mirrors));
    // The first table is a row, whose first and last squares change places.
    EXPECT(mirrors[1] == 2187 && mirrors[2187] == 1);
}

int main() {
    boards();
    patterns();
    solver();
    flips_and_mirrors();
    return report();
}
