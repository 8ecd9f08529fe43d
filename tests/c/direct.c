/* The direct calls, Othello's patterns, and the header's macros. */

#include "expect.h"

_Static_assert(sizeof(rowbits_othello_list) == 48 && sizeof(rowbits_othello_indices) == 128, "sizes");
_Static_assert(ROWBITS_GO_CONSTANT_POINT(3, 2) == 67 && ROWBITS_GO_CONSTANT_POINT(21, 0) == INT32_MIN, "points");

static uint64_t next(uint64_t *state) { return *state = *state * 6364136223846793005u + 1442695040888963407u; }

static void test_othello_game(void) {
    rowbits_othello_board board = rowbits_othello_start();
    rowbits_othello_patterns *patterns;
    rowbits_othello_indices blacks, fresh;
    uint64_t random = 1, legal, word;
    size_t count;
    OK(othello_patterns_standard(&patterns)), OK(othello_patterns_indices(patterns, board, &blacks));
    for (int turn = 0; turn < 70; turn++) {
        OK(othello_legal_moves(board, &legal)), EXPECT(rowbits_othello_direct_legal_moves(board) == legal);
        OK(othello_mobility(board, &count)), EXPECT(rowbits_othello_direct_mobility(board) == (int)count);
        OK(othello_stable(board, &word)), EXPECT(rowbits_othello_direct_own_stable(board) == (word & board.own));
        int square = ROWBITS_PASS;
        while (legal && (square < 0 || !(legal >> square & 1))) square = (int)(next(&random) >> 58);
        uint64_t flips = rowbits_othello_direct_flips(board, square);
        OK(othello_play_unchecked(&board, square, &word));
        if (!legal) continue;
        EXPECT(flips == word), OK(othello_patterns_after(patterns, &blacks, turn % 2 == 0, square, flips, &blacks));
        OK(othello_patterns_indices(patterns, turn % 2 ? board : (rowbits_othello_board){board.opponent, board.own}, &fresh));
        EXPECT(memcmp(&blacks, &fresh, sizeof fresh) == 0);
    }
    OK(othello_patterns_free(patterns));
    EXPECT(rowbits_othello_direct_last_flip_count(1, 7) == 6 && rowbits_othello_direct_last_flip_count(1, -57) == 0);
    /* A move on h8 would flip g8, and a pass flips nothing. */
    const rowbits_othello_board corner = {1ull << 61, 1ull << 62};
    EXPECT(rowbits_othello_direct_flips(corner, 63) == 1ull << 62 && rowbits_othello_direct_flips(corner, ROWBITS_PASS) == 0);
    EXPECT(rowbits_othello_direct_last_flip_count(corner.own, ROWBITS_PASS) == 0);
    EXPECT(rowbits_othello_direct_odd_quadrants((rowbits_othello_board){~(uint64_t)0x31, 0}) == 1);
}

static void test_patterns(void) {
    rowbits_othello_list lists[2] = {{2, {27, 28}, 0}, {1, {27}, 1}}, list;
    rowbits_othello_board boards[2] = {rowbits_othello_start(), {0, 0}};
    rowbits_othello_patterns *patterns;
    rowbits_othello_indices indices;
    const int16_t weights[12] = {0, 0, 0, 0, 0, 100, 0, 0, 1000, 0, 1, 10};
    uint16_t each[10];
    size_t count, weight_count, offset;
    int32_t sum;
    OK(othello_patterns_new(lists, 2, &patterns));
    OK(othello_patterns_counts(patterns, &count, &weight_count)), EXPECT(count == 5 && weight_count == 12);
    OK(othello_patterns_list(patterns, 2, &list, &offset)), EXPECT(list.len == 1 && list.squares[0] == 28 && offset == 9);
    OK(othello_patterns_indices(patterns, boards[0], &indices));
    OK(othello_patterns_evaluate(patterns, &indices, weights, 12, &sum)), EXPECT(sum == 122);
    OK(othello_patterns_indices_each(patterns, boards, 2, each, 10)), EXPECT(each[0] == 5 && each[4] == 2 && each[5] == 0);
    memset(&indices, 255, sizeof indices);
    OK(othello_patterns_evaluate(patterns, &indices, weights, 12, &sum)), EXPECT(sum == 1040);
    rowbits_othello_weights *checked;
    REFUSED(LENGTH, othello_weights_new(patterns, weights, 11, &checked));
    OK(othello_weights_new(patterns, weights, 12, &checked));
    EXPECT(rowbits_othello_direct_value(checked, &indices) == 1040);
    rowbits_othello_board start = rowbits_othello_start();
    rowbits_othello_indices both[2];
    OK(othello_patterns_indices(patterns, start, &both[0]));
    OK(othello_patterns_indices(patterns, (rowbits_othello_board){start.opponent, start.own}, &both[1]));
    uint64_t flips = rowbits_othello_direct_flips(start, 19);
    rowbits_othello_board child = {start.opponent ^ flips, start.own | flips | 1 << 19};
    OK(othello_patterns_indices(patterns, child, &indices));
    OK(othello_patterns_evaluate(patterns, &indices, weights, 12, &sum));
    EXPECT(sum != 0 && rowbits_othello_direct_child_value(patterns, &both[1], false, 19, flips, checked) == sum);
    EXPECT(rowbits_othello_direct_child_value(patterns, &both[0], true, 19, flips, checked) != sum);
    EXPECT(rowbits_othello_direct_child_value(patterns, &both[1], false, 64, flips, checked) == 0);
    EXPECT(rowbits_othello_direct_value(NULL, &indices) == 0);
    REFUSED(POINT, othello_patterns_after_both(patterns, both, ROWBITS_PASS, 0, both));
    OK(othello_patterns_after_both(patterns, both, 19, flips, both)), EXPECT(!memcmp(&both[0], &indices, sizeof indices));
    OK(othello_weights_free(checked));
    REFUSED(LENGTH, othello_patterns_evaluate(patterns, &indices, weights, 11, &sum));
    REFUSED(ALIASED, othello_patterns_indices_each(patterns, boards, 2, (uint16_t *)boards, 10));
    REFUSED(ALIASED, othello_legal_moves_each(boards, &boards[1].own, 2));
    REFUSED(ARGUMENT, othello_patterns_list(patterns, 5, &list, &offset));
    OK(othello_patterns_free(patterns));
    lists[0].len = 11;
    REFUSED(ARGUMENT, othello_patterns_new(lists, 2, &patterns));
}

static void test_go(void) {
    const uint8_t cells[6] = {0, 1, 2, 1, 1, 0};
    rowbits_go_position position;
    rowbits_go_tracked *board;
    rowbits_go_set white;
    OK(go_from_cells(&position, 3, 2, false, cells, 6, ROWBITS_BLACK)), OK(go_tracked_new(&position, &board));
    OK(go_points(&position, ROWBITS_WHITE, &white));
    for (int i = 0; i < 6; i++) {
        rowbits_go_point point = rowbits_go_direct_from_index(3, 2, i);
        uint32_t code;
        EXPECT(point == AT(i % 3, i / 3) && rowbits_go_direct_index(3, 2, point) == i);
        EXPECT(rowbits_go_direct_color(&position, point) == cells[i] && rowbits_go_direct_tracked_color(board, point) == cells[i]);
        EXPECT(rowbits_go_direct_set_contains(&white, point) == (i == 2));
        EXPECT(rowbits_go_direct_tracked_liberty_count(board, point) == (3 - cells[i]) % 3);
        EXPECT(rowbits_go_direct_tracked_is_legal(board, ROWBITS_BLACK, point) == (cells[i] == 0));
        EXPECT(rowbits_go_direct_tracked_is_eye(board, ROWBITS_BLACK, point) == (i == 0));
        EXPECT(rowbits_go_direct_tracked_is_self_atari(board, ROWBITS_BLACK, point) == (i == 0));
        OK(go_tracked_pattern(board, point, &code)), EXPECT(rowbits_go_direct_tracked_pattern(board, point) == code);
        EXPECT(rowbits_go_direct_pattern(&position, point) == (code & 0xFFFF));
    }
    const rowbits_go_point bad[] = {AT(3, 0), AT(20, 20), 21, ROWBITS_NONE, INT32_MIN, INT32_MAX};
    for (int i = 0; i < 6; i++) {
        EXPECT(rowbits_go_direct_color(&position, bad[i]) == ROWBITS_EMPTY && rowbits_go_direct_index(3, 2, bad[i]) == -1);
        EXPECT(rowbits_go_direct_tracked_liberty_count(board, bad[i]) == 0 && rowbits_go_direct_pattern(&position, bad[i]) == 0xFFFF);
        EXPECT(!rowbits_go_direct_tracked_is_legal(board, ROWBITS_BLACK, bad[i]) && !rowbits_go_direct_set_contains(&white, bad[i]));
    }
    EXPECT(!rowbits_go_direct_tracked_is_legal(NULL, ROWBITS_BLACK, 0) && !rowbits_go_direct_tracked_is_legal(board, 7, 0));
    EXPECT(rowbits_go_direct_from_index(3, 2, 6) == ROWBITS_PASS && rowbits_go_direct_from_index(3, 2, -1) == ROWBITS_NONE);
    OK(go_tracked_free(board));
}

int main(void) {
    char version[40];
    /* Before any back end is chosen. */
    EXPECT(rowbits_othello_direct_mobility(rowbits_othello_start()) == 4);
    FOR_EACH_BACKEND(test_othello_game(), test_patterns(), test_go());
    snprintf(version, sizeof version, "%d.%d.%d", ROWBITS_VERSION_MAJOR, ROWBITS_VERSION_MINOR, ROWBITS_VERSION_PATCH);
    EXPECT(strcmp(version, rowbits_version()) == 0 && rowbits_version_number() == ROWBITS_VERSION_NUMBER);
    return report();
}
