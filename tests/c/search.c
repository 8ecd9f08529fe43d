/* Priors and the searches of both games on every back end, rightly and wrongly. */

#include <math.h>

#include "expect.h"

#define COUNT(array) (sizeof array / sizeof *array)
#define BUFFER(array) {array, COUNT(array)}

/* Programs compiled against any release rely on these. */
_Static_assert(sizeof(rowbits_search_options) == 240 + 2 * sizeof(void *), "size");
_Static_assert(sizeof(rowbits_search_result) == 64 && sizeof(rowbits_search_candidate) == 48, "size");

/* Go's games are on 3x3. */
enum { GAMES = 2, ACTIONS = 10, PLANES = 17 * 9, MOST_ROWS = 4 * GAMES };
enum { F16_ONE = 0x3C00, F16_INFINITY = 0x7C00, BF16_ONE = 0x3F80 };

static const rowbits_outputs nothing;

static void test_go_priors(void) {
    rowbits_go_layout layout = {3, 3, ROWBITS_U8};
    rowbits_go_position position;
    rowbits_go_set legal;
    OK(go_position_init(&position, 2, 2, false));
    OK(go_play(&position, AT(0, 0), NULL));
    OK(go_legal_moves(&position, &legal));

    /* In the mirror, the stone is at index 1 and its right neighbour at 0. The last column is spare. */
    float logits[10] = {1, NAN, NAN, 0, 0, NAN, NAN, NAN, NAN, -INFINITY}, priors[5], same[5];
    uint16_t halves[10] = {F16_ONE, [9] = 0xFC00}, brains[10] = {BF16_ONE, [9] = 0xFF80};
    size_t index = 99;
    OK(go_priors(&layout, 2, 2, ROWBITS_MIRROR_X, &legal, ROWBITS_F32, logits, 10, priors, 5, NULL));
    EXPECT(priors[0] == 0 && priors[4] == 0 && priors[2] == priors[3]);
    EXPECT(fabsf(priors[1] - expf(1) / (expf(1) + 2)) < 1e-6f && fabsf(priors[1] + 2 * priors[2] - 1) < 1e-6f);
    OK(go_priors(&layout, 2, 2, ROWBITS_MIRROR_X, &legal, ROWBITS_F16, halves, 10, same, 5, NULL));
    EXPECT(memcmp(priors, same, sizeof same) == 0);
    OK(go_priors(&layout, 2, 2, ROWBITS_MIRROR_X, &legal, ROWBITS_BF16, brains, 10, same, 5, &index));
    EXPECT(index == 99);

    REFUSED(LOGIT, go_priors(&layout, 2, 2, 0, &legal, ROWBITS_F32, logits, 10, same, 5, &index));
    EXPECT(index == 1);
    REFUSED(SIZE, go_priors(&layout, 4, 1, 0, &legal, ROWBITS_F32, logits, 10, same, 5, NULL));
    REFUSED(LENGTH, go_priors(&layout, 2, 2, 0, &legal, ROWBITS_F32, logits, 9, same, 5, NULL));
    REFUSED(LENGTH, go_priors(&layout, 2, 2, 0, &legal, ROWBITS_F32, logits, 10, same, 4, NULL));
    REFUSED(ARGUMENT, go_priors(&layout, 2, 2, 8, &legal, ROWBITS_F32, logits, 10, same, 5, NULL));
    REFUSED(ARGUMENT, go_priors(&layout, 2, 2, 0, &legal, ROWBITS_U8, logits, 10, same, 5, NULL));
    REFUSED(POINTER, go_priors(&layout, 2, 2, 0, NULL, ROWBITS_F32, logits, 10, same, 5, NULL));
    REFUSED(ALIASED, go_priors(&layout, 2, 2, 0, &legal, ROWBITS_F32, logits, 10, logits + 5, 5, NULL));
    EXPECT(memcmp(priors, same, sizeof same) == 0);
}

static void test_othello_priors(void) {
    float logits[65] = {[7] = -INFINITY}, priors[65];
    uint16_t halves[65] = {[1] = F16_INFINITY};
    size_t index;
    OK(othello_priors(ROWBITS_MIRROR_X, 7, ROWBITS_F32, logits, priors, 65, NULL));
    EXPECT(priors[0] == 0 && priors[1] == 0.5f && priors[2] == 0.5f && priors[64] == 0);
    OK(othello_priors(0, 0, ROWBITS_F16, halves, priors, 65, NULL));
    EXPECT(priors[1] == 0 && priors[64] == 1);
    REFUSED(LOGIT, othello_priors(0, 7, ROWBITS_F16, halves, priors, 65, &index));
    EXPECT(index == 1);
    /* As a bfloat16, the same bits are only large. */
    OK(othello_priors(0, 7, ROWBITS_BF16, halves, priors, 65, NULL));
    EXPECT(priors[1] == 1);
    REFUSED(NO_ACTION, othello_priors(0, 1 << 7, ROWBITS_F32, logits, priors, 65, NULL));
    REFUSED(LENGTH, othello_priors(0, 7, ROWBITS_F32, logits, priors, 64, NULL));
}

static rowbits_go_batch *go_batch(size_t games, rowbits_go_encoder encoder, rowbits_format order) {
    rowbits_go_position start;
    rowbits_go_rules rules;
    rowbits_go_batch *batch;
    OK(go_position_init(&start, 3, 3, false));
    OK(go_rules_parse("chinese", &rules));
    OK(go_batch_new(games, &start, &rules, encoder, order, 0, &batch));
    return batch;
}

static rowbits_search_options defaults(uint32_t simulations) {
    rowbits_search_options options;
    OK(search_options_init(&options, simulations));
    return options;
}

/* The network likes the centre, and takes its values from the planes. */
static void finish_go(rowbits_go_search *search, rowbits_go_batch *batch) {
    float planes[MOST_ROWS * PLANES], logits[MOST_ROWS][ACTIONS] = {{0}}, values[MOST_ROWS];
    size_t rows = 0;
    OK(go_search_most_rows(search, &rows));
    rowbits_outputs outputs = {.planes = {planes, rows * PLANES}};
    while (OK(go_search_leaves(search, batch, &outputs, &rows)), rows > 0 && !failed) {
        for (size_t row = 0; row < rows; row++) {
            logits[row][4] = 3;
            values[row] = (planes[row * PLANES + 4] - planes[row * PLANES + 9 + 4]) / 2;
        }
        OK(go_search_update(search, ROWBITS_F32, logits, rows * ACTIONS, values, rows, NULL));
    }
}

static void test_go_results(void) {
    rowbits_go_batch *batch = go_batch(GAMES, ROWBITS_GO_ALPHAGO_ZERO, 0);
    rowbits_search_options options = defaults(40);
    rowbits_go_search *search;
    rowbits_search_result result;
    rowbits_search_candidate candidates[ACTIONS];
    float policy[ACTIONS];
    int32_t line[40];
    char text[256];
    size_t len, needed, game;
    uint32_t visits = 0, of_centre = 0, counts[GAMES];
    OK(go_search_new(batch, &options, &search));
    REFUSED(NOT_SEARCHED, go_search_result(search, batch, 0, &result));
    finish_go(search, batch);

    OK(go_search_result(search, batch, 1, &result));
    EXPECT(result.action == 4 && result.simulations == 40 && result.value > 0);
    OK(go_search_target(search, batch, 1, policy, ACTIONS));
    OK(go_search_candidates(search, batch, 1, candidates, ACTIONS, &len));
    float priors[ACTIONS];
    OK(go_search_priors(search, batch, 1, priors, ACTIONS));
    REFUSED(LENGTH, go_search_priors(search, batch, 1, priors, ACTIONS - 1));
    for (const rowbits_search_candidate *each = candidates; each < candidates + len; each++) {
        EXPECT(fabsf(policy[each->action] - each->visits / 40.0f) < 1e-6f);
        EXPECT(fabsf(each->prior - (each->action == 4 ? expf(3) : 1) / (expf(3) + 9)) < 1e-6f);
        EXPECT(each->prior == priors[each->action] && isnan(each->score));
        visits += each->visits;
        if (each->action == 4) of_centre = each->visits;
    }
    EXPECT(visits == 40 && isnan(result.score) && !result.is_proved);
    OK(go_search_principal_variation(search, batch, 1, line, COUNT(line), &len));
    EXPECT(len > 1 && line[0] == 4 && line[1] != 4);
    OK(go_search_variation(search, batch, 1, 4, NULL, 0, &needed));
    EXPECT(needed == len);
    REFUSED(ARGUMENT, go_search_variation(search, batch, 1, -1, NULL, 0, &needed));
    OK(go_search_table(search, batch, 1, 1, NULL, 0, &needed));
    OK(go_search_table(search, batch, 1, 1, text, needed, &len));
    EXPECT(len == needed && strlen(text) + 1 == len && strstr(text, "line\nB2 ") != NULL);
    REFUSED(LENGTH, go_search_table(search, batch, 1, 1, text, needed - 1, &len));
    REFUSED(LENGTH, go_search_principal_variation(search, batch, 1, line, 1, &len));
    REFUSED(POINTER, go_search_candidates(search, batch, 1, NULL, ACTIONS, &len));
    REFUSED(LENGTH, go_search_target(search, batch, 1, policy, ACTIONS - 1));
    REFUSED(ARGUMENT, go_search_result(search, batch, GAMES, &result));

    REFUSED(POINT, go_search_step(search, batch, (int32_t[]){4, ACTIONS}, GAMES, &nothing, &game));
    EXPECT(game == 1);
    REFUSED(LENGTH, go_search_step(search, batch, (int32_t[]){4}, 1, &nothing, NULL));
    uint8_t white[GAMES];
    rowbits_outputs outputs = {.white_to_move = BUFFER(white)};
    OK(go_search_step(search, batch, (int32_t[]){4, 4}, GAMES, &outputs, NULL));
    OK(go_search_result(search, batch, 1, &result));
    EXPECT(result.simulations == of_centre - 1 && white[0] == 1 && white[1] == 1);

    OK(go_search_set_simulations(search, (uint32_t[]){50, 60}, GAMES));
    REFUSED(ARGUMENT, go_search_set_simulations(search, (uint32_t[]){0}, 1));
    REFUSED(LENGTH, go_search_simulations(search, counts, 1));
    OK(go_search_simulations(search, counts, GAMES));
    EXPECT(counts[0] == 50 && counts[1] == 60);
    finish_go(search, batch);
    OK(go_search_result(search, batch, 1, &result));
    EXPECT(result.simulations == 60);

    /* Game 1 moves on and game 0 starts again, both behind the search's back. */
    OK(go_batch_step(batch, 1, 1, &result.action, &nothing, NULL));
    OK(go_batch_reset(batch, 0, 1));
    REFUSED(NOT_SEARCHED, go_search_result(search, batch, 1, &result));
    OK(go_search_follow(search, batch));
    OK(go_search_result(search, batch, 1, &result));
    REFUSED(NOT_SEARCHED, go_search_result(search, batch, 0, &result));
    OK(go_search_clear(search));
    REFUSED(NOT_SEARCHED, go_search_result(search, batch, 1, &result));
    OK(go_search_free(search));
    OK(go_batch_free(batch));
}

static void test_go_leaves(void) {
    rowbits_go_batch *batch = go_batch(GAMES, ROWBITS_GO_KATAGO, ROWBITS_CHANNELS_LAST);
    rowbits_go_batch *other = go_batch(1, ROWBITS_GO_KATAGO, 0);
    rowbits_search_options options = defaults(8);
    rowbits_go_search *search;
    options.fixed_rows = 1, options.leaves_per_game = 2;
    OK(go_search_new(batch, &options, &search));
    uint16_t planes[4][22 * 9], observed[GAMES][22 * 9], zeros[2][22 * 9] = {{0}}, logits[4][ACTIONS] = {{0}};
    float features[4 * 19], values[4] = {0, NAN, NAN, NAN};
    uint8_t legal[4 * ACTIONS];
    int32_t games[4];
    size_t rows, row;
    rowbits_outputs roots = {.planes_format = ROWBITS_BF16, .planes = {observed, GAMES * 22 * 9}};
    rowbits_outputs leaves = {.planes_format = ROWBITS_BF16, .planes = {planes, 4 * 22 * 9},
                              .legal_format = ROWBITS_U8, .legal = BUFFER(legal), .features = BUFFER(features)};
    REFUSED(NO_LEAVES, go_search_update(search, ROWBITS_F16, logits, 4 * ACTIONS, values, 4, NULL));
    REFUSED(LENGTH, go_search_leaves(search, batch, &roots, &rows));
    REFUSED(SIZE, go_search_leaves(search, other, &leaves, &rows));
    REFUSED(POINTER, go_search_leaves(search, batch, &leaves, NULL));
    OK(go_search_leaves(search, batch, &leaves, &rows));
    OK(go_batch_observe(batch, 0, GAMES, &roots));
    EXPECT(rows == GAMES && memcmp(planes, observed, sizeof observed) == 0);
    EXPECT(memcmp(planes + GAMES, zeros, sizeof zeros) == 0 && legal[19] == 1 && legal[20] == 0);
    REFUSED(LENGTH, go_search_games(search, games, 1));
    OK(go_search_games(search, games, 4));
    EXPECT(memcmp(games, (int32_t[]){0, 1, -1, -1}, sizeof games) == 0);

    REFUSED(VALUE, go_search_update(search, ROWBITS_F16, logits, 4 * ACTIONS, values, 4, &row));
    EXPECT(row == 1);
    values[1] = 0, logits[0][3] = F16_INFINITY;
    REFUSED(LOGIT, go_search_update(search, ROWBITS_F16, logits, 4 * ACTIONS, values, 4, &row));
    EXPECT(row == 0);
    REFUSED(LENGTH, go_search_update(search, ROWBITS_BF16, logits, 2 * ACTIONS, values, 2, NULL));
    REFUSED(ARGUMENT, go_search_update(search, ROWBITS_BITS, logits, 4 * ACTIONS, values, 4, NULL));
    REFUSED(POINTER, go_search_update(search, ROWBITS_BF16, NULL, 4 * ACTIONS, values, 4, NULL));
    OK(go_search_update(search, ROWBITS_BF16, logits, 4 * ACTIONS, values, 4, NULL));
    rowbits_search_result result;
    OK(go_search_result(search, batch, 0, &result));
    EXPECT(result.action == 3 && result.simulations == 0);
    OK(go_search_free(search));
    OK(go_batch_free(batch));
    OK(go_batch_free(other));
}

/* The candidates of each game after a search with all kinds of chance. */
static void search_with_chance(rowbits_search_options options, rowbits_search_candidate found[GAMES][ACTIONS]) {
    rowbits_go_batch *batch = go_batch(GAMES, ROWBITS_GO_ALPHAGO_ZERO, 0);
    rowbits_go_search *search;
    size_t len;
    options.symmetries = 1;
    OK(go_search_new(batch, &options, &search));
    finish_go(search, batch);
    memset(found, 0, GAMES * sizeof *found);
    for (size_t game = 0; game < GAMES; game++) OK(go_search_candidates(search, batch, game, found[game], ACTIONS, &len));
    OK(go_search_free(search));
    OK(go_batch_free(batch));
}

static void test_options_count(rowbits_search_policy policy) {
    rowbits_search_candidate first[GAMES][ACTIONS], second[GAMES][ACTIONS];
    rowbits_search_options usual = defaults(30), options;
    usual.policy = policy;
    if (policy == ROWBITS_SEARCH_PUCT) usual.dirichlet_alpha = 0.5, usual.dirichlet_weight = 0.25;
    if (policy == ROWBITS_SEARCH_GUMBEL) usual.gumbel_scale = 1;
    search_with_chance(usual, first);
#define CHANGES(changes, setting) \
    (options = usual, options.setting, search_with_chance(options, second), EXPECT((memcmp(first, second, sizeof first) != 0) == (changes)))
    CHANGES(false, threads = 3);
    CHANGES(true, seed = 1);
    if (policy == ROWBITS_SEARCH_PUCT) {
        CHANGES(true, c_puct = 9);
        CHANGES(true, fpu_reduction = 9);
        CHANGES(true, leaves_per_game = 4);
    } else {
        CHANGES(true, considered = 2);
        CHANGES(true, gumbel_scale = 0);
    }
}

static void test_go_leaf_games(void) {
    rowbits_go_batch *batch = go_batch(GAMES, ROWBITS_GO_KATAGO, 0);
    rowbits_search_options options = defaults(3);
    rowbits_go_search *search;
    const rowbits_go_game *leaves[GAMES];
    rowbits_go_branch *branch;
    float logits[GAMES * ACTIONS] = {0}, values[GAMES] = {0}, scores[GAMES] = {2, NAN};
    uint64_t keys[GAMES + 1], key;
    size_t rows, row, depth, moves;
    options.score_weight = 0.5;
    OK(go_search_new(batch, &options, &search));
    REFUSED(ARGUMENT, go_search_leaf(search, batch, 0, leaves));
    REFUSED(ARGUMENT, go_search_request_visits(search, batch, 0, ACTIONS, 5));
    OK(go_search_request_visits(search, batch, 0, 8, 5));
    OK(go_search_leaves(search, batch, &nothing, &rows));
    REFUSED(SCORE, go_search_update(search, ROWBITS_F32, logits, rows * ACTIONS, values, rows, NULL));
    REFUSED(SCORE, go_search_update_with_scores(search, ROWBITS_F32, logits, rows * ACTIONS, values, scores, rows, &row));
    REFUSED(POINTER, go_search_update_with_scores(search, ROWBITS_F32, logits, rows * ACTIONS, values, NULL, rows, NULL));
    EXPECT(row == 1);
    scores[1] = 2;

    /* A branch keeps its leaf from moving on. */
    OK(go_search_leaf(search, batch, 0, leaves));
    OK(go_branch_new(leaves[0], 4, &branch));
    OK(go_search_update_with_scores(search, ROWBITS_F32, logits, rows * ACTIONS, values, scores, rows, NULL));
    OK(go_search_leaves(search, batch, &nothing, &rows));
    REFUSED(IN_USE, go_search_leaf(search, batch, 0, leaves));
    REFUSED(IN_USE, go_search_free(search));
    OK(go_branch_free(branch));

    while (OK(go_search_leaves_until(search, batch, &nothing, NULL, NULL, &rows)), rows > 0 && !failed) {
        for (row = 0; row < rows; row++) OK(go_search_leaf(search, batch, row, leaves + row));
        OK(go_search_keys(search, batch, keys, COUNT(keys)));
        REFUSED(LENGTH, go_search_keys(search, batch, keys, rows - 1));
        for (row = 0; row < rows; row++) {
            OK(go_game_cache_key(leaves[row], 7, &key));
            OK(go_game_moves(leaves[row], NULL, 0, &moves));
            OK(go_search_leaf_actions(search, row, NULL, 0, &depth));
            EXPECT(key == keys[row] && keys[rows] == 0 && moves == depth && depth > 0);
        }
        OK(go_search_update_with_scores(search, ROWBITS_F32, logits, rows * ACTIONS, values, scores, rows, NULL));
    }
    rowbits_search_candidate candidates[ACTIONS];
    rowbits_search_result result;
    OK(go_search_candidates(search, batch, 0, candidates, ACTIONS, &rows));
    OK(go_search_result(search, batch, 0, &result));
    EXPECT(candidates[rows - 1].action == 8 && candidates[rows - 1].visits == 5);
    EXPECT(result.simulations == 3 && result.action != 8 && fabs(result.score) <= 2);
    OK(go_search_free(search));
    OK(go_batch_free(batch));
}

static bool count_and_stop(void *calls) {
    return ++*(int *)calls > 0;
}

static void test_othello_leaves(void) {
    rowbits_othello_batch *batch;
    rowbits_othello_search *search;
    rowbits_search_options options = defaults(9);
    rowbits_search_result result;
    rowbits_othello_board board;
    rowbits_color to_move;
    float logits[65] = {0}, zero = 0, priors[65];
    uint64_t key = 0;
    int32_t line[2];
    size_t rows, len;
    int calls = 0;
    OK(othello_batch_new(1, 0, &batch));
    OK(othello_batch_set_position(batch, 0, (rowbits_othello_board){1, 2}, ROWBITS_WHITE));
    options.solve_empty = 17;
    REFUSED(ARGUMENT, othello_search_new(batch, &options, &search));
    options.solve_empty = 4;
    OK(othello_search_new(batch, &options, &search));
    REFUSED(ARGUMENT, othello_search_request_visits(search, batch, 0, 64, 1));
    OK(othello_search_leaves_until(search, batch, &nothing, count_and_stop, &calls, &rows));
    OK(othello_search_leaf(search, batch, 0, &board, &to_move));
    OK(othello_search_leaf_actions(search, 0, NULL, 0, &len));
    OK(othello_search_keys(search, batch, &key, 1));
    EXPECT(board.own == 1 && board.opponent == 2 && to_move == ROWBITS_WHITE && len == 0 && key != 0 && calls == 0);
    OK(othello_search_update_with_scores(search, ROWBITS_F32, logits, 65, &zero, &zero, 1, NULL));
    REFUSED(STOPPED, othello_search_leaves_until(search, batch, &nothing, count_and_stop, &calls, &rows));
    OK(othello_search_leaves(search, batch, &nothing, &rows));
    OK(othello_search_result(search, batch, 0, &result));
    EXPECT(calls == 1 && rows == 0 && result.is_proved && result.score == 64 && result.simulations == 9);
    OK(othello_search_priors(search, batch, 0, priors, 65));
    OK(othello_search_variation(search, batch, 0, 2, line, COUNT(line), &len));
    EXPECT(priors[2] == 1 && len == 1 && line[0] == 2);
    OK(othello_search_free(search));
    OK(othello_batch_free(batch));
}

static void test_bad_options(void) {
    rowbits_go_batch *batch = go_batch(GAMES, ROWBITS_GO_ALPHAGO_ZERO, 0);
    rowbits_search_options options;
    rowbits_go_search *search = NULL;
#define REFUSES(error, ...) (options = defaults(1), __VA_ARGS__, REFUSED(error, go_search_new(batch, &options, &search)))
    REFUSES(ARGUMENT, options.simulations = 0);
    REFUSES(ARGUMENT, options.policy = 2);
    REFUSES(ARGUMENT, options.threads = 1025);
    REFUSES(ARGUMENT, options.reuse = 2);
    REFUSES(ARGUMENT, options.c_puct = NAN);
    REFUSES(ARGUMENT, options.dirichlet_weight = 0.25);
    REFUSES(ARGUMENT, options.reserved[16] = 1);
    REFUSES(ARGUMENT, options.score_weight = -1);
    REFUSES(OTHELLO_OPTION, options.solve_empty = 1);
    REFUSES(GUMBEL_OPTION, options.considered = 4);
    REFUSES(GUMBEL_OPTION, options.rescale_values = 1);
    REFUSES(PUCT_OPTION, options.policy = ROWBITS_SEARCH_GUMBEL, options.c_puct = 2);
    REFUSES(ARGUMENT, options.temperature = (double[]){1, -1}, options.temperature_len = 2);
    REFUSES(ARGUMENT, options.temperature_len = SIZE_MAX);
    REFUSES(POINTER, options.temperature_len = 1);
    REFUSED(POINTER, go_search_new(batch, NULL, &search));
    REFUSED(POINTER, search_options_init(NULL, 1));
    REFUSED(POINTER, go_search_clear(NULL));
    EXPECT(search == NULL);
    OK(go_search_free(NULL));
    OK(go_batch_free(batch));
}

static void test_othello_search(void) {
    rowbits_othello_batch *batch;
    rowbits_othello_search *search;
    rowbits_search_options options = defaults(1);
    rowbits_search_result result;
    rowbits_search_candidate candidates[4];
    uint8_t planes[GAMES * 3 * 64];
    rowbits_outputs outputs = {.planes_format = ROWBITS_U8, .planes = BUFFER(planes)};
    float logits[GAMES * 65] = {[19] = 5}, values[GAMES] = {0}, policy[65];
    int32_t games[GAMES], line[20];
    uint32_t counts[GAMES];
    char text[256];
    size_t rows, len;
    OK(othello_batch_new(GAMES, 0, &batch));
    /* Black's only move, c1, takes White's only disc. */
    OK(othello_batch_set_position(batch, 1, (rowbits_othello_board){1, 2}, ROWBITS_BLACK));
    OK(othello_search_new(batch, &options, &search));
    OK(othello_search_most_rows(search, &rows));
    OK(othello_search_set_simulations(search, (uint32_t[]){19}, 1));
    OK(othello_search_simulations(search, counts, GAMES));
    EXPECT(rows == GAMES && counts[0] == 19 && counts[1] == 19);
    for (int round = 0; OK(othello_search_leaves(search, batch, &outputs, &rows)), rows > 0 && !failed; round++) {
        OK(othello_search_games(search, games, GAMES));
        EXPECT(games[0] == 0 && games[1] == (round == 0 ? 1 : -1));
        OK(othello_search_update(search, ROWBITS_F32, logits, rows * 65, values, rows, NULL));
    }
    OK(othello_search_result(search, batch, 1, &result));
    EXPECT(result.action == 2 && result.simulations == 19 && result.value == 1);
    OK(othello_search_target(search, batch, 1, policy, 65));
    OK(othello_search_candidates(search, batch, 1, candidates, 4, &len));
    EXPECT(len == 1 && candidates[0].visits == 19 && candidates[0].q == 1 && policy[2] == 1 && policy[64] == 0);
    OK(othello_search_table(search, batch, 1, 5, text, sizeof text, &len));
    EXPECT(strstr(text, "\nc1         19  +1.000   1.000  c1") != NULL);
    OK(othello_search_principal_variation(search, batch, 0, line, COUNT(line), &len));
    EXPECT(len > 1 && line[0] == 19);

    outputs.rewards = (rowbits_buffer)BUFFER(values);
    REFUSED(NO_FLIPS, othello_search_step(search, batch, (int32_t[]){0, 2}, GAMES, &outputs, NULL));
    OK(othello_search_step(search, batch, (int32_t[]){19, 2}, GAMES, &outputs, NULL));
    EXPECT(values[0] == 0 && values[1] == 1);
    REFUSED(NOT_SEARCHED, othello_search_result(search, batch, 1, &result));
    OK(othello_batch_step(batch, 0, 1, line + 1, &nothing, NULL));
    OK(othello_search_follow(search, batch));
    OK(othello_search_result(search, batch, 0, &result));
    OK(othello_search_clear(search));
    REFUSED(NOT_SEARCHED, othello_search_result(search, batch, 0, &result));
    OK(othello_search_free(search));
    OK(othello_batch_free(batch));
}

/* AddressSanitizer stands in for a machine with little memory. */
const char *__asan_default_options(void) {
    return "allocator_may_return_null=1:max_allocation_size_mb=256";
}

static void test_memory(void) {
    rowbits_othello_batch *batch;
    rowbits_othello_search *search;
    rowbits_search_options options = defaults(60000);
    OK(othello_batch_new(1000, 0, &batch));
    REFUSED(MEMORY, othello_search_new(batch, &options, &search));
    OK(othello_batch_free(batch));
}

int main(void) {
    FOR_EACH_BACKEND(test_go_priors(), test_othello_priors(), test_go_results(), test_go_leaves(), test_othello_search());
    test_options_count(ROWBITS_SEARCH_PUCT);
    test_options_count(ROWBITS_SEARCH_GUMBEL);
    test_go_leaf_games();
    test_othello_leaves();
    test_bad_options();
    test_memory();
    for (rowbits_status status = ROWBITS_ERROR_LOGIT; status <= ROWBITS_ERROR_OTHELLO_OPTION; status++) {
        EXPECT(strcmp(rowbits_status_message(status), rowbits_status_message(-1)) != 0);
    }
    return report();
}
