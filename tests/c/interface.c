/* Sets, positions, games and Othello on every back end, rightly and wrongly. */

#include "expect.h"

/* Programs compiled against any release rely on these. */
_Static_assert(sizeof(rowbits_go_position) == 320 && sizeof(rowbits_go_set) == 64, "sizes");
_Static_assert(sizeof(rowbits_go_info) == 80 && sizeof(rowbits_go_playout) == 288, "sizes");
_Static_assert(sizeof(rowbits_othello_child) == 40 && sizeof(rowbits_othello_playout) == 32, "sizes");

/* . X O . .
 * X . X O .    White can take the ko at (1, 1).
 * . X O . .  */
static const uint8_t ko_cells[15] = {0, 1, 2, 0, 0, 1, 0, 1, 2, 0, 0, 1, 2, 0, 0};

static rowbits_go_position ko_position(void) {
    rowbits_go_position position;
    OK(go_from_cells(&position, 5, 3, false, ko_cells, 15, ROWBITS_WHITE));
    return position;
}

/* Whether a set on the 5x3 board is the one drawn, row after row. */
static bool is(const rowbits_go_set *set, const char *drawing) {
    uint8_t cells[15];
    size_t count, drawn = 0;
    OK(go_set_to_cells(set, 5, 3, cells, 15));
    OK(go_set_count(set, &count));
    for (int i = 0; i < 15; i++) {
        if (cells[i] != (drawing[i + i / 5] == '#')) return false;
        drawn += cells[i];
    }
    return count == drawn;
}

static void test_sets(void) {
    rowbits_go_set a = {{0}}, b, out;
    rowbits_go_point points[2] = {AT(0, 0), AT(4, 2)}, point;
    uint32_t rows[3];
    size_t count;
    bool contains;
    char name[5], drawn[21];
    OK(go_set_pick(&a, 1, &point)), EXPECT(point == ROWBITS_NONE);
    OK(go_set_insert(&a, AT(0, 0))), OK(go_set_from_points(points, 2, &b));
    OK(go_set_pick(&a, 1, &point)), EXPECT(point == AT(0, 0));
    OK(go_set_contains(&b, AT(4, 2), &contains)), EXPECT(contains);
    OK(go_set_and(&a, &b, &out)), EXPECT(is(&out, "#.... ..... ....."));
    OK(go_set_or(&a, &b, &out)), EXPECT(is(&out, "#.... ..... ....#"));
    OK(go_set_xor(&a, &b, &out)), EXPECT(is(&out, "..... ..... ....#"));
    OK(go_set_minus(&a, &b, &out)), EXPECT(is(&out, "..... ..... ....."));
    OK(go_set_shift(&b, 5, 3, ROWBITS_GO_SOUTH, &out)), EXPECT(is(&out, "..... #.... ....."));
    OK(go_set_shift_by(&b, 5, 3, -3, -2, &out)), EXPECT(is(&out, ".#... ..... ....."));
    OK(go_set_shift_by(&b, 5, 3, INT32_MIN, INT32_MAX, &out)), EXPECT(is(&out, "..... ..... ....."));
    OK(go_set_complement(&b, 5, 3, &out)), OK(go_set_erode(&out, 5, 3, &out)), EXPECT(is(&out, "..### .###. ###.."));
    OK(go_set_print(&b, 2, 2, drawn, sizeof drawn)), EXPECT(strcmp(drawn, "   A B\n 2 X .\n 1 . .") == 0);
    REFUSED(LENGTH, go_set_print(&b, 2, 2, drawn, 20));
    REFUSED(SIZE, go_set_erode(&b, 5, 0, &out)), REFUSED(SIZE, go_set_shift_by(&b, 22, 3, 1, 1, &out));
    OK(go_set_transform(&a, 5, 3, ROWBITS_MIRROR_X, &out)), EXPECT(is(&out, "....# ..... ....."));
    OK(go_set_dilate(&b, 5, 3, &b)), OK(go_set_flood(&b, &a, &out)), EXPECT(is(&out, "##... #.... ....."));
    OK(go_set_complement(&b, 5, 3, &b)), OK(go_set_remove(&b, AT(2, 0))), EXPECT(is(&b, "...## .###. ###.."));
    OK(go_set_to_rows(&b, rows, 3)), EXPECT(rows[0] == 24 && rows[2] == 7);
    OK(go_set_from_rows(rows, 2, &out)), EXPECT(is(&out, "...## .###. ....."));
    OK(go_set_from_cells(5, 3, ko_cells, 15, 2, &out)), EXPECT(is(&out, "..#.. ...#. ..#.."));
    OK(go_set_to_points(&a, points, 2, &count)), EXPECT(count == 1 && points[0] == AT(0, 0));
    OK(go_parse_move(19, 19, "q16", &point)), EXPECT(ROWBITS_GO_X(point) == 15 && ROWBITS_GO_Y(point) == 3);
    OK(go_move_name(19, 19, ROWBITS_PASS, name, 5)), EXPECT(strcmp(name, "pass") == 0);

    REFUSED(LENGTH, go_move_name(19, 19, ROWBITS_PASS, name, 4));
    REFUSED(POINT, go_parse_move(9, 9, "Q16", &point));
    REFUSED(POINT, go_set_insert(&a, AT(21, 0)));
    REFUSED(POINT, go_set_insert(&a, ROWBITS_PASS));
    REFUSED(LENGTH, go_set_to_rows(&b, rows, 2));
    REFUSED(LENGTH, go_set_to_points(&b, points, 2, &count));
    REFUSED(LENGTH, go_set_from_points(points, (size_t)-1, &out));
    REFUSED(ARGUMENT, go_set_shift(&b, 5, 3, 4, &out));
    REFUSED(SIZE, go_set_dilate(&b, -5, 3, &out));
    REFUSED(POINTER, go_set_and(&a, NULL, &out));
    memset(&a, 0xFF, sizeof a);
    OK(go_set_count(&a, &count)), EXPECT(count == ROWBITS_GO_MAX_POINTS);
}

static void test_positions(void) {
    rowbits_go_position start = ko_position(), other, *position = malloc(sizeof *position);
    rowbits_go_set set;
    rowbits_go_info info;
    uint8_t bytes[ROWBITS_GO_MAX_PACKED], cells[15];
    size_t len;
    uint64_t keys[2];
    char text[2048];
    memcpy(position, &start, sizeof start);
    OK(go_to_cells(position, cells, 15)), EXPECT(memcmp(cells, ko_cells, 15) == 0);
    OK(go_play(position, AT(1, 1), &set)), EXPECT(is(&set, "..... ..#.. ....."));
    OK(go_position_set_prisoners(position, ROWBITS_BLACK, 258)), OK(go_position_info(position, &info));
    EXPECT(info.width == 5 && info.height == 3 && info.to_move == ROWBITS_BLACK && info.ko == AT(2, 1));
    EXPECT(info.prisoners[0] == 258 && info.prisoners[1] == 1 && info.key == 18441010015171068593u);
    OK(go_print(position, text, sizeof text)), EXPECT(strstr(text, "ko at C2") != NULL);
    OK(go_position_pack(position, bytes, sizeof bytes, &len)), EXPECT(len == 18);
    OK(go_position_unpack(&other, bytes, len)), REFUSED(KO, go_check(&other, AT(2, 1)));
    OK(go_transform(&other, ROWBITS_TRANSPOSE, &other));
    OK(go_canonical_key(position, &keys[0], NULL)), OK(go_canonical_key(&other, &keys[1], NULL));
    EXPECT(keys[0] == keys[1]);
    bool answer;
    OK(go_key(position, keys)), EXPECT(keys[0] == info.key);
    OK(go_equal(position, &other, &answer)), EXPECT(!answer);
    OK(go_transform(&other, ROWBITS_TRANSPOSE, &other)), OK(go_equal(position, &other, &answer)), EXPECT(answer);
    OK(go_play(&other, ROWBITS_PASS, NULL)), OK(go_play(&other, ROWBITS_PASS, NULL));
    OK(go_is_over(&other, &answer)), EXPECT(answer);

    memcpy(&other, position, sizeof other);
    REFUSED(KO, go_play(position, AT(2, 1), NULL));
    REFUSED(OCCUPIED, go_play_unchecked(position, AT(1, 1), NULL));
    REFUSED(POINT, go_play(position, AT(5, 0), NULL));
    REFUSED(POINT, go_play(position, AT(-1, 0), NULL));
    REFUSED(POINT, go_play(position, AT(36, 0), NULL));
    REFUSED(ARGUMENT, go_play_as(position, ROWBITS_EMPTY, AT(4, 0), NULL));
    REFUSED(NOT_A_KO, go_position_set_ko(position, AT(4, 0)));
    REFUSED(SIZE, go_position_init(position, 22, 9, false));
    REFUSED(LENGTH, go_from_cells(position, 5, 3, false, ko_cells, 14, ROWBITS_BLACK));
    REFUSED(NO_LIBERTIES, go_from_cells(position, 2, 1, false, ko_cells + 1, 2, ROWBITS_BLACK));
    REFUSED(LENGTH, go_position_unpack(position, bytes, len - 1));
    REFUSED(PACKED, go_position_unpack(position, bytes + 1, len));
    REFUSED(LENGTH, go_position_pack(position, bytes, 17, &len));
    REFUSED(LENGTH, go_print(position, text, 10));
    EXPECT(memcmp(&other, position, sizeof other) == 0);

    OK(go_play_unchecked(position, AT(2, 1), NULL)), OK(go_position_set_ko(position, ROWBITS_NONE));
    OK(go_check(position, AT(1, 1))), REFUSED(SUICIDE, go_play_as(position, ROWBITS_WHITE, AT(0, 0), NULL));
    OK(go_position_set_to_move(position, ROWBITS_BLACK)), OK(go_check(position, AT(0, 0)));
    OK(go_position_init(position, 21, 21, true)), OK(go_print(position, text, sizeof text));
    memset(position, 0, sizeof *position);
    REFUSED(UNINITIALIZED, go_play(position, ROWBITS_PASS, NULL));
    REFUSED(POINTER, go_play(NULL, ROWBITS_PASS, NULL));
    free(position);
}

static void test_queries(void) {
    const rowbits_go_position position = ko_position(), *p = &position;
    rowbits_go_set a, b, sets[4];
    size_t count;
    uint16_t pattern;
    int32_t area;
    double score;
    OK(go_points(p, ROWBITS_EMPTY, &a)), EXPECT(is(&a, "#..## .#..# #..##"));
    OK(go_legal_moves(p, &a)), EXPECT(is(&a, "...## .#..# ...##"));
    OK(go_chain(p, AT(1, 0), &a, &b)), EXPECT(is(&a, ".#... ..... .....") && is(&b, "#.... .#... ....."));
    OK(go_liberty_count(p, AT(3, 1), 2, &count)), EXPECT(count == 2);
    OK(go_liberties_after(p, AT(4, 1), &count)), EXPECT(count == 4);
    OK(go_adjacent_enemies(p, AT(2, 0), &a)), EXPECT(is(&a, ".#... ..#.. ....."));
    OK(go_pattern(p, AT(1, 1), &pattern)), EXPECT(pattern == 0x9164);
    OK(go_eyes(p, ROWBITS_BLACK, &a)), EXPECT(is(&a, "#.... ..... #...."));
    OK(go_in_atari(p, &a)), EXPECT(is(&a, "..#.. ..#.. ..#.."));
    OK(go_liberty_classes(p, sets)), EXPECT(is(&sets[2], "..... #..#. ....."));
    OK(go_reach(p, &a, &b)), EXPECT(is(&a, "#.... .#... #....") && is(&b, "...## ....# ...##"));
    OK(go_area(p, &area)), EXPECT(area == -1);
    OK(go_area_score(p, 0.5, 2, ROWBITS_GO_COMPENSATION_N, &score)), EXPECT(score == -3.5);
    REFUSED(POINT, go_chain(p, AT(5, 0), &a, &b));

    /* . X . X O
     * X X X X O
     * O O O . .  */
    const uint8_t cells[15] = {0, 1, 0, 1, 2, 1, 1, 1, 1, 2, 2, 2, 2, 0, 0};
    rowbits_go_position alive;
    OK(go_from_cells(&alive, 5, 3, false, cells, 15, ROWBITS_BLACK));
    OK(go_pass_alive(&alive, sets, sets + 2));
    EXPECT(is(&sets[0], ".#.#. ####. .....") && is(&sets[3], "..... ..... ....."));
    OK(go_ladder(&alive, AT(0, 2), &a, NULL)), EXPECT(is(&a, "..... ..... ###.."));
    OK(go_ladders(&alive, &a, &b)), EXPECT(is(&a, "....# ....# ###..") && is(&b, "..... ..... ....."));
}

static void test_games(void) {
    rowbits_go_position start = ko_position(), recent[8];
    rowbits_go_game *game;
    rowbits_go_branch *branch;
    rowbits_go_set set;
    size_t count;
    const rowbits_go_rules positional = {.ko = ROWBITS_GO_KO_POSITIONAL}, unknown = {.ko = 3};
    REFUSED(ARGUMENT, go_game_new_with_rules(&start, &unknown, &game));
    OK(go_game_new_with_rules(&start, &positional, &game)), REFUSED(NO_MOVE, go_game_undo(game));
    OK(go_game_play(game, AT(1, 1), NULL)), OK(go_game_play_as(game, ROWBITS_WHITE, ROWBITS_PASS, NULL));
    REFUSED(SUPERKO, go_game_check(game, AT(2, 1)));
    OK(go_game_legal_moves(game, &set)), EXPECT(is(&set, "#..## ....# #..##"));
    uint64_t nodes;
    OK(go_game_perft(game, 1, &nodes)), EXPECT(nodes == 8);
    OK(go_game_position(game, &start)), OK(go_check(&start, AT(2, 1)));
    OK(go_game_play_unchecked(game, AT(2, 1), NULL)), OK(go_game_undo(game));
    OK(go_game_set_to_move(game, ROWBITS_BLACK));
    OK(go_game_recent(game, recent, 8, &count)), EXPECT(count == 3);

    REFUSED(ARGUMENT, go_branch_new(game, 65536, &branch));
    OK(go_branch_new(game, 1, &branch)), REFUSED(SUPERKO, go_branch_check(branch, AT(2, 1)));
    REFUSED(IN_USE, go_game_undo(game)), REFUSED(IN_USE, go_game_free(game));
    OK(go_branch_play(branch, AT(4, 1), NULL)), REFUSED(BRANCH_FULL, go_branch_play(branch, ROWBITS_PASS, NULL));
    OK(go_branch_recent(branch, recent, 2, &count)), EXPECT(count == 2);
    OK(go_branch_position(branch, &start)), REFUSED(OCCUPIED, go_check(&start, AT(4, 1)));
    OK(go_check(&recent[0], AT(4, 1))), OK(go_branch_clear(branch)), REFUSED(NO_MOVE, go_branch_undo(branch));
    OK(go_branch_legal_moves(branch, &set)), EXPECT(is(&set, "#..## ....# #..##"));
    OK(go_branch_free(branch)), OK(go_game_free(game)), OK(go_game_free(NULL)), OK(go_branch_free(NULL));
}

static void test_playouts_and_planes(void) {
    rowbits_go_position leaves[2] = {ko_position(), ko_position()};
    rowbits_go_playout games[20], pair[2];
    size_t black, white;
    OK(go_playouts(leaves, 1, 7, 0, true, games, 20)), OK(go_playouts(leaves, 2, 7, 18, true, pair, 2));
    EXPECT(memcmp(games + 18, pair, sizeof pair) == 0);
    OK(go_playout_one(leaves, 7, false, pair));
    OK(go_set_count(&pair->owned[0], &black)), OK(go_set_count(&pair->owned[1], &white));
    EXPECT(pair->moves > 2 && pair->score == (int)black - (int)white);
    REFUSED(LENGTH, go_playouts(leaves, 2, 7, 0, false, games, 20));
    REFUSED(POINTER, go_playouts(NULL, 1, 7, 0, false, games, 20));

    rowbits_go_layout layout = {5, 5, ROWBITS_F32};
    rowbits_symmetry symmetries[2] = {0, ROWBITS_TRANSPOSE};
    rowbits_go_set sets[2] = {{{0}}, {{0}}};
    float input[18 * 25], policy[16] = {0, 1, [15] = 2}, network[26];
    uint8_t bits[8];
    OK(go_encode(&layout, ROWBITS_GO_LEELA_ZERO, leaves, 2, 0, input, 18 * 25));
    EXPECT(input[2] == 1 && input[25 + 2] == 1 && input[50 + 2] == 0 && input[8 * 25 + 1] == 1 && input[17 * 25] == 1);
    REFUSED(POINTER, go_encode(&layout, ROWBITS_GO_LEELA_ZERO, NULL, 2, 0, input, 18 * 25));
    REFUSED(POINTER, go_playouts(NULL, 2, 7, 0, false, pair, 2));
    REFUSED(LENGTH, go_encode(&layout, ROWBITS_GO_ALPHAGO_ZERO, leaves, 2, 0, input, 18 * 25));
    OK(go_policy_to_network(&layout, 5, 3, ROWBITS_TRANSPOSE, policy, 16, network, 26));
    EXPECT(network[5] == 1 && network[25] == 2);
    OK(go_policy_from_network(&layout, 5, 3, 0, network, 26, policy, 16)), EXPECT(policy[5] == 1 && policy[1] == 0);
    layout.format = ROWBITS_BITS | ROWBITS_CHANNELS_LAST;
    OK(go_set_insert(&sets[0], AT(1, 0))), sets[1] = sets[0];
    OK(go_planes(&layout, 5, 3, sets, 1, symmetries, 2, bits, 8)), EXPECT(bits[0] == 2 && bits[4] == 32);
    REFUSED(SIZE, go_planes(&layout, 6, 3, sets, 1, symmetries, 2, bits, 8));
    layout.format = 3;
    REFUSED(ARGUMENT, go_planes(&layout, 5, 3, sets, 1, symmetries, 2, bits, 8));
}

static void test_othello(void) {
    const rowbits_othello_board start = rowbits_othello_start(), overlap = {1, 1}, corner = {1, 0};
    rowbits_othello_board board = start, boards[5] = {start, start, start, start, start};
    rowbits_othello_child children[4];
    rowbits_othello_playout games[20], last;
    uint64_t word, other, words[5];
    int32_t score, moves[5] = {19, 26, 37, 44, 0};
    uint8_t cells[64], planes[192];
    float policy[65] = {1}, network[65];
    size_t count;
    bool is_over;
    OK(othello_flips(start, 19, &other)), OK(othello_play(&board, 19, &word)), EXPECT(word == 1 << 27 && other == word);
    REFUSED(NO_MOVE, othello_undo(&board, 19, 0));
    OK(othello_undo(&board, 19, word)), EXPECT(board.own == start.own && board.opponent == start.opponent);
    OK(othello_to_cells(start, ROWBITS_BLACK, cells, 64)), EXPECT(cells[27] == ROWBITS_WHITE);
    OK(othello_from_cells(cells, 64, ROWBITS_WHITE, &board)), EXPECT(board.own == start.opponent);
    OK(othello_is_over(corner, &is_over)), OK(othello_final_score(corner, &score)), EXPECT(is_over && score == 64);
    OK(othello_stable(corner, &word)), OK(othello_frontier(corner, &other)), EXPECT(word == 1 && other == 1);
    OK(othello_potential_mobility(start, &count)), EXPECT(count == 10);
    OK(othello_transform(corner, ROWBITS_MIRROR_Y, &board)), EXPECT(board.own == 1ull << 56);
    OK(othello_key(corner, &word)), OK(othello_canonical_key(board, &other, NULL)), EXPECT(word == other);
    OK(othello_children(start, children, 4, &count)), EXPECT(count == 4 && children[3].square == 44 && children[3].mobility == 3);
    OK(othello_perft(start, 7, &word)), EXPECT(word == 55092);
    REFUSED(NO_FLIPS, othello_play_each(boards, moves, 5)), EXPECT(boards[0].own == start.own);
    OK(othello_play_each(boards, moves, 4)), OK(othello_legal_moves_each(boards, words, 5));
    OK(othello_legal_moves(start, &word)), EXPECT(words[3] == children[3].legal_moves && words[4] == word);
    OK(othello_playouts(&start, 1, 7, 0, games, 20)), OK(othello_playouts(&start, 1, 7, 19, &last, 1));
    EXPECT(memcmp(&last, games + 19, sizeof last) == 0 && last.moves > 50);
    OK(othello_planes(&start, 1, ROWBITS_U8, planes, 192)), EXPECT(planes[28] && planes[64 + 27] && planes[128 + 19]);
    OK(othello_policy_to_network(ROWBITS_MIRROR_X, policy, network, 65)), EXPECT(network[7] == 1);
    OK(othello_policy_from_network(0, network, policy, 65)), EXPECT(policy[7] == 1);

    char text[256];
    board = start;
    OK(othello_parse_move("F5", moves)), OK(othello_move_name(moves[0], text, 5)), EXPECT(strcmp(text, "f5") == 0);
    OK(othello_check(start, moves[0])), REFUSED(OCCUPIED, othello_check(start, 27));
    OK(othello_flip_count(start, moves[0], &count)), EXPECT(count == 1);
    OK(othello_play_unchecked(&board, moves[0], NULL)), OK(othello_mobility(board, &count)), EXPECT(count == 3);
    OK(othello_print(board, ROWBITS_WHITE, text, sizeof text)), EXPECT(strstr(text, "5 . . . X X X . .") != NULL);
    OK(othello_playout_one(corner, 7, &last)), EXPECT(last.score == 64 && last.moves == 0);

    board = start;
    REFUSED(OVERLAP, othello_legal_moves(overlap, &word));
    REFUSED(POINT, othello_play(&board, 64, NULL));
    REFUSED(PASS, othello_play(&board, ROWBITS_PASS, NULL));
    REFUSED(LENGTH, othello_children(start, children, 3, &count));
    REFUSED(POINTER, othello_legal_moves(start, NULL));
}

int main(void) {
    FOR_EACH_BACKEND(test_sets(), test_positions(), test_queries(), test_games(), test_playouts_and_planes(), test_othello());
    OK(force_backend("auto")), REFUSED(BACKEND, force_backend("mmx")), REFUSED(POINTER, force_backend(NULL));
    for (rowbits_status status = 0; status <= ROWBITS_ERROR_INTERNAL; status++) {
        EXPECT(strcmp(rowbits_status_message(status), rowbits_status_message(-1)) != 0);
    }
    EXPECT(strchr(rowbits_version(), '.') != NULL);
    return report();
}
