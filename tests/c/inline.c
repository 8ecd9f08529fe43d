/* Each direct call that the header inlines, against the library's own. For Othello, CI builds it with AVX2 and AVX-512. */

#include "expect.h"

#if !defined(rowbits_go_direct_set_contains) || defined(ROWBITS_INLINE_OTHELLO) != defined(rowbits_othello_direct_flips)
#error "a call is not inlined, so it would be compared with itself"
#endif

#define SAME(name, ...) EXPECT(rowbits_##name(__VA_ARGS__) == (rowbits_##name)(__VA_ARGS__))

static uint64_t next(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return state ^ state >> 32;
}

static void compare_point(const rowbits_go_tracked *board, const rowbits_go_set *set, rowbits_go_point point) {
    SAME(go_direct_tracked_color, board, point), SAME(go_direct_tracked_liberty_count, board, point);
    SAME(go_direct_set_contains, set, point);
    for (rowbits_color color = -1; color <= 3; color++) {
        SAME(go_direct_tracked_is_legal, board, color, point), SAME(go_direct_tracked_is_eye, board, color, point);
    }
}

static void test_go(int width, int height, bool suicide) {
    rowbits_go_position position;
    rowbits_go_tracked *board;
    rowbits_go_set set;
    OK(go_position_init(&position, width, height, suicide)), OK(go_tracked_new(&position, &board));
    for (int turn = 0; turn < 3 * width * height; turn++) {
        rowbits_go_point move;
        OK(go_tracked_position(board, &position)), OK(go_legal_moves(&position, &set));
        OK(go_set_pick(&set, next(), &move)), OK(go_tracked_play(board, move == ROWBITS_NONE ? ROWBITS_PASS : move, NULL));
        if (turn % (1 + width * height / 20) != 0) continue;
        /* Any bytes are a set. */
        for (int word = 0; word < 8; word++) set.opaque[word] = next();
        for (rowbits_go_point point = -3; point < 22 * 32; point++) compare_point(board, &set, point);
    }
    compare_point(board, &set, INT32_MIN), compare_point(board, &set, INT32_MAX), compare_point(NULL, NULL, 0);
    OK(go_tracked_free(board));
}

#ifdef ROWBITS_INLINE_OTHELLO
static void test_othello(void) {
    for (int round = 0; round < 4000; round++) {
        /* From a few own discs among long runs of the opponent's, to the reverse. */
        uint64_t own = next(), occupied = round % 3 ? next() | next() | next() : next();
        for (int thinning = 0; thinning < round % 4; thinning++) own &= next();
        if (round % 8 == 7) own = ~own;
        const rowbits_othello_board board = {own & occupied, ~own & occupied};
        SAME(othello_direct_legal_moves, board), SAME(othello_direct_mobility, board);
        for (int square = -2; square < 66; square++) {
            SAME(othello_direct_flips, board, square);
            if (occupied >> (square & 63) & 1) continue;
            const uint64_t flips = rowbits_othello_direct_flips(board, square);
            const rowbits_othello_board inlined = rowbits_othello_direct_after_flips(board, square, flips);
            const rowbits_othello_board called = (rowbits_othello_direct_after_flips)(board, square, flips);
            EXPECT(inlined.own == called.own && inlined.opponent == called.opponent);
        }
    }
    /* A compound literal's comma must not split the arguments. */
    EXPECT(rowbits_othello_direct_flips((rowbits_othello_board){1, 2}, 2) == 2);
}
#endif

int main(void) {
    test_go(1, 1, false), test_go(4, 3, true), test_go(5, 5, false), test_go(19, 19, false), test_go(21, 21, true);
#ifdef ROWBITS_INLINE_OTHELLO
    test_othello();
#endif
    return report();
}
