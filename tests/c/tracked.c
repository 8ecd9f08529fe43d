/* The tracked board, the sampler and what goes with them, on every back end. */

#include "expect.h"

_Static_assert(sizeof(rowbits_go_chain_info) == 32, "sizes");

/* . X O . .
 * X . X O .    White can take the ko at (1, 1).
 * . X O . .  */
static rowbits_go_position ko_position(void) {
    const uint8_t cells[15] = {0, 1, 2, 0, 0, 1, 0, 1, 2, 0, 0, 1, 2, 0, 0};
    rowbits_go_position position;
    OK(go_from_cells(&position, 5, 3, false, cells, 15, ROWBITS_WHITE));
    return position;
}

/* Whether a set is just these points. */
static bool is(const rowbits_go_set *set, size_t len, const rowbits_go_point *points) {
    rowbits_go_set expected;
    OK(go_set_from_points(points, len, &expected));
    return memcmp(set, &expected, sizeof expected) == 0;
}

static bool is_blacks_eye(const rowbits_go_tracked *board, rowbits_go_point point, void *asked) {
    bool is_eye;
    ++*(int *)asked;
    OK(go_tracked_is_eye(board, ROWBITS_BLACK, point, &is_eye));
    return is_eye && ROWBITS_GO_Y(point) == 0;
}

static void test_tracked(void) {
    rowbits_go_position start = ko_position(), now;
    rowbits_go_tracked *board, *copy;
    rowbits_go_chain_info info;
    rowbits_go_set stones, liberties;
    rowbits_go_point point, ids[4];
    rowbits_color color;
    uint32_t code, codes[15];
    size_t count;
    bool truth;
    int asked = 0;
    OK(go_tracked_new(&start, &board)), OK(go_tracked_new(&start, &copy));

    OK(go_tracked_chain(board, AT(2, 1), &info, &stones, &liberties));
    EXPECT(info.id == AT(2, 1) && info.color == ROWBITS_BLACK && info.last_liberty == AT(1, 1));
    EXPECT(info.stone_count == 1 && info.liberty_count == 1 && is(&stones, 1, &info.id) && is(&liberties, 1, &info.last_liberty));
    OK(go_tracked_chain(board, AT(4, 1), &info, NULL, NULL)), EXPECT(info.id == ROWBITS_NONE && info.color == ROWBITS_EMPTY);
    OK(go_tracked_liberty_count(board, AT(3, 1), &count)), EXPECT(count == 3);
    OK(go_tracked_chains_beside(board, AT(0, 0), ids, 4, &count)), EXPECT(count == 2 && ids[0] + ids[1] == AT(1, 0) + AT(0, 1));
    OK(go_tracked_adjacent_enemies(board, AT(3, 1), ids, 1, &count)), EXPECT(count == 1 && ids[0] == AT(2, 1));
    REFUSED(LENGTH, go_tracked_adjacent_enemies(board, AT(2, 1), ids, 2, &count));
    OK(go_tracked_liberties_after(board, ROWBITS_BLACK, AT(1, 1), &count)), EXPECT(count == 2);
    OK(go_tracked_capture_count(board, ROWBITS_WHITE, AT(1, 1), &count)), EXPECT(count == 1);
    OK(go_tracked_is_self_atari(board, ROWBITS_WHITE, AT(1, 1), &truth)), EXPECT(truth);
    REFUSED(SUICIDE, go_tracked_check(board, ROWBITS_WHITE, AT(0, 0)));
    OK(go_tracked_pick_empty(board, 5, is_blacks_eye, &asked, &point)), EXPECT(point == AT(0, 0) && asked <= 8);
    OK(go_tracked_pick_empty(board, 5, NULL, NULL, &point)), OK(go_tracked_check(board, ROWBITS_BLACK, point));

    OK(go_tracked_pattern(board, AT(1, 1), &code)), EXPECT(code >> 16 == 1u << ROWBITS_GO_EAST);
    OK(go_patterns(&start, codes, 15)), EXPECT(codes[6] == code), REFUSED(LENGTH, go_patterns(&start, codes, 14));
    OK(go_pattern_transform(code, ROWBITS_MIRROR_X, true, &code)), EXPECT(code >> 16 == 1u << ROWBITS_GO_WEST && (code & 15) == 9);
    OK(go_pattern_is_eye(codes[0], ROWBITS_BLACK, &truth)), EXPECT(truth);
    REFUSED(ARGUMENT, go_pattern_is_eye(1 << 16, ROWBITS_BLACK, &truth));

    OK(go_tracked_play(board, AT(1, 1), &stones)), EXPECT(is(&stones, 1, (rowbits_go_point[]){AT(2, 1)}));
    OK(go_tracked_turn(board, &color, &point)), EXPECT(color == ROWBITS_BLACK && point == AT(1, 1));
    OK(go_tracked_changed_patterns(board, &stones));
    EXPECT(is(&stones, 5, (rowbits_go_point[]){AT(0, 0), AT(0, 2), AT(2, 1), AT(3, 0), AT(3, 2)}));
    OK(go_tracked_copy(copy, board)), OK(go_tracked_copy(copy, copy));
    REFUSED(KO, go_tracked_play_as(copy, ROWBITS_BLACK, AT(2, 1), NULL));
    OK(go_tracked_set_to_move(copy, ROWBITS_WHITE)), OK(go_tracked_play_as(copy, ROWBITS_BLACK, AT(2, 1), NULL));
    OK(go_tracked_restore(board, &start)), OK(go_tracked_position(board, &now));
    OK(go_equal(&now, &start, &truth)), EXPECT(truth);
    OK(go_tracked_set_last_play(board, AT(2, 1))), REFUSED(POINT, go_tracked_set_last_play(board, AT(5, 0)));
    OK(go_tracked_turn(board, NULL, &point)), EXPECT(point == AT(2, 1));
    REFUSED(POINT, go_tracked_liberty_count(board, AT(5, 0), &count));
    REFUSED(POINTER, go_tracked_play(NULL, AT(0, 0), NULL));
    OK(go_tracked_free(board)), OK(go_tracked_free(copy)), OK(go_tracked_free(NULL));
}

static uint16_t no_eyes(uint32_t pattern, void *weight) {
    bool is_eye = true;
    return rowbits_go_pattern_is_eye(pattern, ROWBITS_BLACK, &is_eye) != ROWBITS_OK || is_eye ? 0 : *(uint16_t *)weight;
}

static void test_weights(void) {
    rowbits_go_position start = ko_position(), end = start;
    rowbits_go_weights *weights;
    rowbits_go_sampler *sampler, *copy;
    const rowbits_go_tracked *board;
    rowbits_go_playout games[3], game;
    rowbits_go_point mv, moves[45];
    uint32_t weight;
    int32_t area;
    OK(go_weights_new(no_eyes, &(uint16_t){3}, 10, &weights));
    REFUSED(POINTER, go_weights_new(NULL, NULL, 1, &weights));

    OK(go_weighted_playouts(weights, &start, 1, 7, 0, true, games, 3));
    OK(go_weighted_playout_listed(weights, &start, 7, 2, true, &game, moves, 45));
    EXPECT(memcmp(&game, &games[2], sizeof game) == 0);
    for (uint32_t i = 0; i < game.moves; i++) OK(go_play(&end, moves[i], NULL));
    OK(go_area(&end, &area)), EXPECT(area == game.score);
    REFUSED(LENGTH, go_weighted_playout_listed(weights, &start, 7, 2, true, &game, moves, 44));

    OK(go_sampler_new(&start, weights, &sampler)), OK(go_sampler_new(&end, weights, &copy));
    OK(go_weights_free(weights)), OK(go_sampler_board(copy, &board));
    OK(go_sampler_play(sampler, AT(4, 0))), REFUSED(OCCUPIED, go_sampler_play(sampler, AT(4, 0)));
    OK(go_sampler_copy(copy, sampler)), OK(go_sampler_free(sampler));
    OK(go_sampler_weight(copy, AT(4, 1), &weight)), EXPECT(weight == 30);
    OK(go_sampler_pick(copy, UINT64_MAX / 3, &mv)), OK(go_tracked_check(board, ROWBITS_BLACK, mv));
    OK(go_sampler_restore(copy, &start)), OK(go_sampler_weight(copy, AT(4, 1), &weight)), EXPECT(weight == 3);
    OK(go_sampler_set_last_play(copy, AT(3, 1))), OK(go_sampler_weight(copy, AT(4, 1), &weight)), EXPECT(weight == 30);
    OK(go_sampler_set_to_move(copy, ROWBITS_BLACK)), OK(go_sampler_weight(copy, AT(0, 0), &weight)), EXPECT(weight == 0);
    OK(go_sampler_free(copy));
}

static void test_whole_board(void) {
    const uint8_t cells[12] = {0, 2, 0, 1, 0, 1, 1, 1, 1, 1, 1, 0};
    rowbits_go_position position = ko_position();
    rowbits_go_set sets[4], dead;
    int32_t area;
    OK(go_moves_by_captures(&position, ROWBITS_WHITE, sets)), EXPECT(is(&sets[0], 1, (rowbits_go_point[]){AT(1, 1)}));
    OK(go_moves_by_liberties(&position, ROWBITS_WHITE, sets)), EXPECT(is(&sets[0], 1, (rowbits_go_point[]){AT(1, 1)}));
    OK(go_from_cells(&position, 6, 2, false, cells, 12, ROWBITS_BLACK));
    OK(go_dead_stones(&position, 1, &dead)), EXPECT(is(&dead, 1, (rowbits_go_point[]){AT(1, 0)}));
    OK(go_without_dead(&position, &dead, &position)), OK(go_area(&position, &area)), EXPECT(area == 12);
    REFUSED(DEAD_STONES, go_without_dead(&position, &dead, &position));
}

int main(void) {
    FOR_EACH_BACKEND(test_tracked(), test_weights(), test_whole_board());
    return report();
}
