/* What an engine needs around its search: copies, branches that outlive a move, cache keys and lists. */

#include <math.h>

#include "expect.h"

static rowbits_go_game *game_of(int width, int height, const char *description) {
    rowbits_go_position start;
    rowbits_go_rules rules;
    rowbits_go_game *game;
    OK(go_position_init(&start, width, height, false));
    OK(go_rules_parse(description, &rules));
    OK(go_game_new_with_rules(&start, &rules, &game));
    return game;
}

static uint64_t game_key(const rowbits_go_game *game, size_t recent_moves) {
    uint64_t key = 0;
    OK(go_game_cache_key(game, recent_moves, &key));
    return key;
}

static uint64_t branch_key(const rowbits_go_branch *branch, size_t recent_moves) {
    uint64_t key = 0;
    OK(go_branch_cache_key(branch, recent_moves, &key));
    return key;
}

static bool same(const rowbits_go_set *a, const rowbits_go_set *b) {
    bool within = false, around = false;
    OK(go_set_is_subset(a, b, &within)), OK(go_set_is_subset(b, a, &around));
    return within && around;
}

static void test_copies_of_games(void) {
    rowbits_go_game *game = game_of(9, 9, "chinese"), *other = game_of(5, 5, "aga"), *copy;
    rowbits_go_branch *branch;
    rowbits_go_move moves[2] = {{7, 7}, {7, 7}};
    size_t count = 9;
    OK(go_game_play(game, AT(8, 8), NULL)), OK(go_game_play(game, ROWBITS_PASS, NULL));
    OK(go_branch_new(game, 4, &branch));
    OK(go_game_new_copy(game, &copy)), EXPECT(game_key(copy, 9) == game_key(game, 9));
    OK(go_game_undo(copy)), EXPECT(game_key(copy, 0) != game_key(game, 0));
    OK(go_game_copy(other, game)), OK(go_game_copy(other, other));
    REFUSED(IN_USE, go_game_copy(game, copy));
    REFUSED(POINTER, go_game_copy(other, NULL)), REFUSED(POINTER, go_game_copy(NULL, NULL));
    REFUSED(LENGTH, go_game_moves(other, moves, 1, &count)), EXPECT(count == 9 && moves[0].color == 7);
    OK(go_game_moves(other, NULL, 0, &count)), EXPECT(count == 2);
    OK(go_game_moves(other, moves, 2, &count));
    EXPECT(moves[0].color == ROWBITS_BLACK && moves[0].point == AT(8, 8));
    EXPECT(moves[1].color == ROWBITS_WHITE && moves[1].point == ROWBITS_PASS);
    OK(go_branch_free(branch)), OK(go_game_free(game)), OK(go_game_free(other)), OK(go_game_free(copy));
}

static void test_a_branch_outlives_a_move(void) {
    rowbits_go_game *game = game_of(9, 9, "chinese"), *other = game_of(5, 5, "japanese");
    rowbits_go_branch *branch, *copy;
    rowbits_go_rules rules;
    rowbits_go_move move;
    size_t count;
    float score;
    OK(go_branch_new_with_encore(game, 1, &branch));
    OK(go_branch_play_as(branch, ROWBITS_WHITE, AT(1, 1), NULL));
    OK(go_branch_new_copy(branch, &copy)), REFUSED(BRANCH_FULL, go_branch_play(copy, AT(2, 2), NULL));
    OK(go_branch_moves(copy, &move, 1, &count));
    EXPECT(count == 1 && move.color == ROWBITS_WHITE && move.point == AT(1, 1));

    OK(go_branch_detach(branch)), OK(go_branch_detach(branch));
    REFUSED(IN_USE, go_game_play(game, AT(0, 0), NULL)), REFUSED(IN_USE, go_game_set_komi(game, 1));
    OK(go_branch_detach(copy)), OK(go_game_play(game, AT(0, 0), NULL));
    REFUSED(DETACHED, go_branch_check(branch, AT(0, 0))), REFUSED(DETACHED, go_branch_undo(branch));
    REFUSED(DETACHED, go_branch_score(branch, &score)), REFUSED(DETACHED, go_branch_copy(copy, branch));
    REFUSED(DETACHED, go_branch_new_copy(branch, &copy)), REFUSED(POINTER, go_branch_rebase(branch, NULL));

    OK(go_branch_rebase(branch, game)), REFUSED(IN_USE, go_game_undo(game));
    REFUSED(OCCUPIED, go_branch_check(branch, AT(0, 0))), OK(go_branch_play(branch, AT(1, 1), NULL));
    OK(go_branch_copy(copy, branch)), OK(go_branch_copy(copy, copy));
    EXPECT(branch_key(copy, 9) == branch_key(branch, 9));

    OK(go_branch_rebase(branch, other)), REFUSED(NO_MOVE, go_branch_undo(branch));
    OK(go_branch_rules(branch, &rules)), EXPECT(rules.komi == 6.5f && rules.encore == 1);
    REFUSED(IN_USE, go_game_free(game));
    OK(go_branch_copy(copy, branch)), OK(go_game_free(game));
    OK(go_branch_free(copy)), OK(go_branch_detach(branch)), OK(go_game_free(other));
    REFUSED(DETACHED, go_branch_rules(branch, &rules)), OK(go_branch_free(branch));
}

static void test_keys_and_rules(void) {
    rowbits_go_game *game = game_of(9, 9, "chinese");
    rowbits_go_branch *branch;
    rowbits_go_rules rules;
    rowbits_go_set dead = {{0}};
    int32_t phase;
    float score;
    uint64_t before = game_key(game, 0);
    OK(go_branch_new(game, 2, &branch)), EXPECT(branch_key(branch, 0) == before);
    OK(go_branch_play(branch, ROWBITS_PASS, NULL)), OK(go_branch_play(branch, ROWBITS_PASS, NULL));
    EXPECT(branch_key(branch, 0) != before), OK(go_branch_free(branch));

    REFUSED(ARGUMENT, go_game_set_komi(game, NAN)), EXPECT(game_key(game, 0) == before);
    OK(go_game_set_komi(game, 0.5f)), EXPECT(game_key(game, 0) != before);
    OK(go_game_play(game, AT(0, 0), NULL)), OK(go_game_play(game, AT(5, 5), NULL));
    OK(go_set_insert(&dead, AT(5, 5)));
    OK(go_game_final_score(game, &dead, &score)), EXPECT(score == 80.5f);
    OK(go_set_insert(&dead, AT(6, 6))), REFUSED(DEAD_STONES, go_game_final_score(game, &dead, &score));
    OK(go_game_free(game));

    /* Black takes a ko in the encore, and White's move on that stone is a pass for ko. */
    const rowbits_go_point moves[] = {AT(2, 0), AT(1, 0), ROWBITS_PASS, ROWBITS_PASS, AT(0, 0)};
    game = game_of(5, 1, "chinese");
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) OK(go_game_play(game, moves[i], NULL));
    OK(go_rules_parse("japanese", &rules));
    rules.encore = 1;
    OK(go_game_set_rules(game, &rules)), OK(go_game_phase(game, &phase)), EXPECT(phase == 1);
    OK(go_game_play(game, AT(0, 0), NULL));
    before = game_key(game, 9);
    rules.encore = 0;
    REFUSED(PASS_FOR_KO, go_game_set_rules(game, &rules)), EXPECT(game_key(game, 9) == before);
    OK(go_game_free(game));
}

static void test_lists(void) {
    rowbits_go_point points[ROWBITS_GO_MAX_POINTS + 1], first;
    int32_t indices[ROWBITS_GO_MAX_POINTS];
    uint32_t rows[21];
    rowbits_go_set set, back;
    size_t count, len;
    srand(1);
    for (int density = 0; density <= 64; density++) {
        for (int y = 0; y < 21; y++) {
            rows[y] = 0;
            for (int x = 0; x < 21; x++) rows[y] |= (uint32_t)(rand() % 64 < density) << x;
        }
        OK(go_set_from_rows(rows, 21, &set)), OK(go_set_count(&set, &len));
        points[len] = -7;
        OK(go_set_to_points(&set, points, len + 1, &count)), EXPECT(count == len && points[len] == -7);
        OK(go_set_from_points(points, count, &back)), EXPECT(same(&set, &back));
        /* The list has the order in which the first points go. */
        for (size_t i = 0; i < len; i++) {
            OK(go_set_first(&back, &first)), EXPECT(first == points[i]), OK(go_set_remove(&back, first));
        }
        OK(go_set_first(&back, &first)), EXPECT(first == ROWBITS_NONE && same(&set, &back) == (len == 0));

        OK(go_set_to_indices(&set, 19, 13, indices, 19 * 13, &count));
        size_t expected = 0;
        for (int i = 0; i < 19 * 13; i++)
            if (rows[i / 19] >> i % 19 & 1) EXPECT(indices[expected++] == i);
        EXPECT(count == expected);
        if (len == 0) continue;
        REFUSED(LENGTH, go_set_to_points(&set, points, len - 1, &count));
        REFUSED(LENGTH, go_set_to_indices(&set, 21, 21, indices, len - 1, &count));
        const rowbits_go_point bad[] = {ROWBITS_PASS, AT(21, 0), AT(31, 20), AT(0, 21), INT32_MAX, INT32_MIN};
        points[rand() % len] = bad[density % 6];
        REFUSED(POINT, go_set_from_points(points, len, &back));
    }
}

static void test_components(void) {
    static rowbits_go_set parts[221];
    uint32_t rows[21] = {0x3b};
    rowbits_go_set set, joined;
    size_t count = 0;
    OK(go_set_from_rows(rows, 21, &set));
    REFUSED(LENGTH, go_set_components(&set, parts, 1, &count)), EXPECT(count == 0);
    OK(go_set_components(&set, parts, 2, &count)), EXPECT(count == 2 && !same(&parts[0], &set));
    OK(go_set_xor(&parts[0], &parts[1], &joined)), EXPECT(same(&joined, &set));
    for (int y = 0; y < 21; y++) rows[y] = y % 2 ? 0x0aaaaa : 0x155555;
    OK(go_set_from_rows(rows, 21, &set));
    OK(go_set_components(&set, parts, 221, &count)), EXPECT(count == 221);
}

static void test_positions_and_chains(void) {
    const uint8_t cells[] = {1, 0, 2, 0, 0, 2, 2, 2, 0, 1};
    rowbits_go_position position, reversed;
    rowbits_go_tracked *board;
    rowbits_go_info info;
    rowbits_go_set found[4], expected[4];
    rowbits_go_point points[4];
    uint8_t other[10];
    size_t count;
    OK(go_from_cells(&position, 5, 2, false, cells, 10, ROWBITS_BLACK));
    OK(go_colors_reversed(&position, &reversed)), OK(go_to_cells(&reversed, other, 10));
    OK(go_position_info(&reversed, &info)), EXPECT(info.to_move == ROWBITS_WHITE && other[0] == 2 && other[2] == 1);
    REFUSED(SUICIDE, go_check(&position, AT(1, 0)));
    OK(go_position_set_suicide(&position, true)), OK(go_check(&position, AT(1, 0)));

    OK(go_tracked_new(&position, &board));
    REFUSED(LENGTH, go_tracked_chains(board, points, 2, &count));
    OK(go_tracked_chains(board, points, 3, &count)), EXPECT(count == 3);
    REFUSED(LENGTH, go_tracked_empty_points(board, points, 3, &count));
    OK(go_tracked_empty_points(board, points, 4, &count)), OK(go_set_from_points(points, count, found));
    OK(go_set_from_cells(5, 2, cells, 10, 0, expected)), EXPECT(same(found, expected));
    OK(go_tracked_in_atari(board, found)), OK(go_set_to_points(found, points, 4, &count));
    EXPECT(count == 1 && points[0] == AT(0, 0));
    OK(go_tracked_liberty_classes(board, found)), OK(go_liberty_classes(&position, expected));
    for (int i = 0; i < 4; i++) EXPECT(same(&found[i], &expected[i]));
    OK(go_tracked_free(board));
}

int main(void) {
    FOR_EACH_BACKEND(test_copies_of_games(), test_a_branch_outlives_a_move(), test_keys_and_rules(), test_lists(),
                     test_components(), test_positions_and_chains());
    return report();
}
