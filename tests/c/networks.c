/* Rule sets, network inputs and batches of games on every back end, rightly and wrongly. */

#include <math.h>
#include <pthread.h>

#include "expect.h"

#define BUFFER(array) {array, sizeof array / sizeof *array}

/* Programs compiled against any release rely on these. */
_Static_assert(sizeof(rowbits_go_rules) == 64, "size");
_Static_assert(sizeof(rowbits_outputs) == 96 + 20 * sizeof(void *), "size");

/* AddressSanitizer stands in for a machine with little memory. */
const char *__asan_default_options(void) {
    return "allocator_may_return_null=1:max_allocation_size_mb=256";
}

static rowbits_go_rules rules_of(const char *name) {
    rowbits_go_rules rules;
    OK(go_rules_parse(name, &rules));
    return rules;
}

static rowbits_go_position empty_3x2(void) {
    rowbits_go_position position;
    OK(go_position_init(&position, 3, 2, false));
    return position;
}

/* Black has played in the top left corner. */
static rowbits_go_game *opened(const char *name) {
    rowbits_go_position start = empty_3x2();
    rowbits_go_rules rules = rules_of(name);
    rowbits_go_game *game;
    OK(go_game_new_with_rules(&start, &rules, &game));
    OK(go_game_play(game, AT(0, 0), NULL));
    return game;
}

static bool blames(const char *description, const char *start) {
    char why[512];
    OK(go_rules_parse_error(description, why, sizeof why));
    return strncmp(why, start, strlen(start)) == 0;
}

static void test_rule_errors(void) {
    char why[1], longest[4 * 100 + 1] = "";
    OK(go_rules_parse_error("chinese,komi=7", why, 1)), EXPECT(why[0] == 0);
    REFUSED(LENGTH, go_rules_parse_error("chess", why, 1));
    REFUSED(POINTER, go_rules_parse_error(NULL, why, 1));
    EXPECT(blames("chess,komi=x", "\"chess\": unknown rules") && blames("", "\"\": unknown rules"));
    EXPECT(blames("aga,komi=7, ko=super,tax=some", "\"ko=super\": invalid ko"));
    EXPECT(blames("aga,japanese", "\"japanese\": expected key=value") && blames("kimo=7", "\"kimo=7\": expected key=value"));
    EXPECT(blames("aga,komi=inf", "\"komi=inf\": komi must") && blames("\xFF", "\"\xEF\xBF\xBD\": unknown rules"));
    for (int i = 0; i < 100; i++) strcat(longest, "\xF0\x9F\x8E\xB2");
    EXPECT(blames(longest, "\"\xF0\x9F\x8E\xB2"));
}

static void test_rules(void) {
    rowbits_go_rules rules = rules_of("Japanese,komi=0.5"), bad = rules;
    char text[256];
    EXPECT(rules.ko == ROWBITS_GO_KO_SIMPLE && rules.scoring == ROWBITS_GO_SCORING_TERRITORY);
    EXPECT(rules.tax == ROWBITS_GO_TAX_SEKI && rules.komi == 0.5f);
    rules = rules_of("aga");
    EXPECT(rules.ko == ROWBITS_GO_KO_SITUATIONAL && rules.handicap_bonus == ROWBITS_GO_COMPENSATION_N_MINUS_ONE);
    OK(go_rules_text(&rules, text, sizeof text));
    EXPECT(strcmp(text, "aga") == 0);
    REFUSED(LENGTH, go_rules_text(&rules, text, 3));
    REFUSED(ARGUMENT, go_rules_parse("chess", &rules));
    test_rule_errors();
    bad.komi = NAN;
    REFUSED(ARGUMENT, go_rules_text(&bad, text, sizeof text));
    rules.reserved[5] = 1;
    REFUSED(ARGUMENT, go_rules_text(&rules, text, sizeof text));
}

static void test_games(void) {
    rowbits_go_game *game = opened("chinese"), *copy;
    rowbits_go_branch *branch;
    rowbits_go_rules rules;
    rowbits_go_ending ending;
    uint8_t bytes[64];
    size_t len, needed;
    float score;
    OK(go_game_play(game, ROWBITS_PASS, NULL));
    OK(go_game_ending(game, &ending));
    OK(go_game_score(game, &score));
    EXPECT(ending == ROWBITS_GO_NOT_ENDED && score == -1.5f);
    OK(go_game_pack(game, NULL, 0, &needed));
    REFUSED(LENGTH, go_game_pack(game, bytes, needed - 1, &len));
    OK(go_game_pack(game, bytes, sizeof bytes, &len));
    REFUSED(PACKED, go_game_unpack(bytes, len - 1, &copy));
    OK(go_game_unpack(bytes, needed, &copy));
    OK(go_game_rules(copy, &rules));
    OK(go_branch_new(copy, 1, &branch));
    OK(go_branch_play(branch, ROWBITS_PASS, NULL));
    OK(go_branch_ending(branch, &ending));
    OK(go_branch_score(branch, &score));
    EXPECT(rules.friendly_pass == 1 && ending == ROWBITS_GO_TWO_PASSES && score == -1.5f);
    OK(go_branch_free(branch));
    OK(go_game_free(copy));
    OK(go_game_free(game));
}

static void test_katago(void) {
    rowbits_go_game *game = opened("tromp-taylor");
    rowbits_go_branch *branch;
    rowbits_go_katago *katago;
    rowbits_go_layout layout = {3, 3, ROWBITS_F16 | ROWBITS_CHANNELS_LAST};
    rowbits_go_set legal;
    uint16_t *planes = malloc(22 * 9 * sizeof *planes), mask[10];
    float features[19], floats[22 * 9];
    REFUSED(ARGUMENT, go_katago_new(SIZE_MAX, &katago));
    OK(go_katago_new(16, &katago));
    OK(go_katago_encode(katago, game, &layout, ROWBITS_MIRROR_X, planes, 22 * 9, features, 19, &legal));
    EXPECT(planes[2 * 22 + 2] == 0x3C00 && planes[2] == 0 && planes[6 * 22] == 0 && features[5] == 0.375f);
    layout.format = ROWBITS_BF16;
    OK(go_legal_mask(&layout, 3, 2, ROWBITS_MIRROR_X, &legal, mask, 10));
    EXPECT(mask[0] == 0x3F80 && mask[2] == 0 && mask[6] == 0 && mask[9] == 0x3F80);
    REFUSED(LENGTH, go_legal_mask(&layout, 3, 2, 0, &legal, mask, 9));

    layout.format = ROWBITS_F32;
    OK(go_branch_new(game, 1, &branch));
    OK(go_branch_play(branch, ROWBITS_PASS, NULL));
    OK(go_katago_encode_branch(katago, branch, &layout, 0, floats, 22 * 9, features, 19, NULL));
    EXPECT(floats[9] == 1 && features[0] == 1 && features[14] == 1);
    REFUSED(ALIASED, go_katago_encode(katago, game, &layout, 0, floats, 22 * 9, floats + 9, 19, NULL));
    REFUSED(LENGTH, go_katago_encode(katago, game, &layout, 0, floats, 22 * 9, features, 18, NULL));
    REFUSED(LENGTH, go_katago_encode(katago, game, &layout, 0, floats, 21 * 9, features, 19, NULL));
    EXPECT(floats[9] == 1 && features[0] == 1);
    OK(go_branch_free(branch));
    OK(go_katago_free(katago));
    OK(go_game_free(game));
    free(planes);
}

static void test_overlaps(void) {
    rowbits_go_layout layout = {3, 2, ROWBITS_U8};
    rowbits_go_set set = {{0}};
    rowbits_othello_board boards[12] = {{1, 2}};
    rowbits_symmetry identity = 0;
    float policy[130] = {1};
    REFUSED(ALIASED, go_policy_to_network(&layout, 3, 2, 0, policy, 7, policy, 7));
    REFUSED(ALIASED, go_policy_from_network(&layout, 3, 2, 0, policy + 6, 7, policy, 7));
    REFUSED(ALIASED, othello_policy_to_network(0, policy + 64, policy, 65));
    REFUSED(ALIASED, othello_policy_from_network(0, policy, policy, 65));
    REFUSED(ALIASED, go_planes(&layout, 3, 2, &set, 1, &identity, 1, &set, 6));
    REFUSED(ALIASED, othello_planes(boards, 1, ROWBITS_U8, boards, 192));
    REFUSED(ALIASED, othello_legal_moves_each(boards, &boards[0].opponent, 2));
    OK(othello_policy_to_network(0, policy, policy + 65, 65));
    EXPECT(policy[0] == 1 && policy[65] == 1);
}

static void *pass_in_last_game(void *batch) {
    const int32_t pass = 6;
    const rowbits_outputs nothing = {0};
    return rowbits_go_batch_step(batch, 2, 1, &pass, &nothing, NULL) == ROWBITS_OK ? batch : NULL;
}

static void test_go_batches(void) {
    rowbits_go_position start = empty_3x2(), position, expected;
    rowbits_go_rules rules = rules_of("tromp-taylor");
    rowbits_go_game *game = opened("new-zealand"), *copy;
    rowbits_go_batch *batch, *other;
    uint8_t planes[2 * 22 * 6], last[2 * 22 * 6], legal[2 * 7], white[2], terminated[2], truncated[2];
    float features[2 * 19], last_features[2 * 19], rewards[2], scores[2];
    rowbits_outputs out = {ROWBITS_U8, ROWBITS_U8, BUFFER(planes), BUFFER(features), BUFFER(legal),
                           BUFFER(white), BUFFER(rewards), BUFFER(terminated), BUFFER(truncated),
                           BUFFER(scores), BUFFER(last), BUFFER(last_features), {0}}, bad = out;
    size_t refused = 9;
    pthread_t thread;
    void *result;
    bool equal;
    REFUSED(ARGUMENT, go_batch_new(3, &start, &rules, 3, 0, 0, &batch));
    OK(go_batch_new(3, &start, &rules, ROWBITS_GO_KATAGO, 0, 2, &batch));
    OK(go_batch_new(1, &start, &rules, ROWBITS_GO_LEELA_ZERO, ROWBITS_CHANNELS_LAST, 0, &other));
    EXPECT(pthread_create(&thread, NULL, pass_in_last_game, batch) == 0);
    OK(go_batch_step(batch, 0, 2, (int32_t[]){6, 4}, &out, NULL));
    EXPECT(pthread_join(thread, &result) == 0 && result == batch);
    EXPECT(legal[4] && !legal[7 + 4] && white[1] && planes[22 * 6 + 2 * 6 + 4] && features[0] == 1);

    REFUSED(OCCUPIED, go_batch_step(batch, 1, 2, (int32_t[]){4, 6}, &out, &refused));
    EXPECT(refused == 1);
    REFUSED(POINT, go_batch_step(batch, 1, 2, (int32_t[]){0, ROWBITS_PASS}, &out, &refused));
    EXPECT(refused == 2);
    REFUSED(ARGUMENT, go_batch_step(batch, 2, 2, (int32_t[]){0, 0}, &out, NULL));
    REFUSED(LENGTH, go_batch_step(batch, 0, 1, (int32_t[]){0}, &out, NULL));
    bad.scores = bad.rewards;
    REFUSED(ALIASED, go_batch_observe(batch, 0, 2, &bad));
    bad = out, bad.legal_format = ROWBITS_BITS;
    REFUSED(ARGUMENT, go_batch_observe(batch, 0, 2, &bad));
    bad = out, bad.planes.data = NULL;
    REFUSED(POINTER, go_batch_observe(batch, 0, 2, &bad));

    OK(go_batch_step(batch, 1, 2, (int32_t[]){6, 6}, &out, NULL));
    EXPECT(truncated[0] && !terminated[0] && terminated[1] && !truncated[1] && !white[0]);
    EXPECT(scores[0] == -1.5f && scores[1] == -7.5f && rewards[1] == 1 && last[6 + 4] && !planes[6 + 4]);

    OK(go_batch_set_game(other, 0, game));
    OK(go_batch_copy(batch, 0, other, 0));
    OK(go_batch_copy(batch, 1, batch, 0));
    REFUSED(ARGUMENT, go_batch_copy(batch, 3, batch, 0));
    OK(go_batch_reset(batch, 0, 1));
    OK(go_batch_observe(batch, 0, 2, &out));
    EXPECT(legal[0] && !legal[7]);
    OK(go_batch_game(batch, 1, &copy));
    OK(go_game_position(copy, &expected));
    OK(go_batch_set_position(batch, 2, &expected));
    OK(go_batch_position(batch, 2, &position));
    OK(go_equal(&position, &expected, &equal));
    EXPECT(equal);
    OK(go_position_init(&position, 9, 9, false));
    REFUSED(SIZE, go_batch_set_position(batch, 2, &position));
    OK(go_game_free(copy));
    OK(go_game_free(game));
    OK(go_batch_free(other));
    OK(go_batch_free(batch));
}

static void test_othello_batches(void) {
    rowbits_othello_batch *batch;
    rowbits_othello_board board = {1, 2};
    rowbits_color to_move;
    uint8_t legal[2 * 65], mask[9];
    float planes[2 * 192], scores[2];
    rowbits_outputs out = {.legal_format = ROWBITS_U8, .planes = BUFFER(planes), .legal = BUFFER(legal),
                           .scores = BUFFER(scores)};
    size_t refused;
    OK(othello_legal_mask(board, ROWBITS_MIRROR_X, ROWBITS_BITS, mask, 9));
    EXPECT(mask[0] == 1 << 5 && mask[8] == 0);
    OK(othello_batch_new(2, ROWBITS_CHANNELS_LAST, &batch));
    OK(othello_batch_set_position(batch, 0, board, ROWBITS_WHITE));
    REFUSED(PASS, othello_batch_set_position(batch, 0, (rowbits_othello_board){1, 0}, ROWBITS_WHITE));
    OK(othello_batch_copy(batch, 1, batch, 0));
    OK(othello_batch_reset(batch, 0, 1));
    OK(othello_batch_observe(batch, 0, 2, &out));
    EXPECT(legal[19] && legal[65 + 2] && planes[192] == 1 && planes[192 + 3 + 1] == 1);
    REFUSED(PASS, othello_batch_step(batch, 0, 2, (int32_t[]){19, 64}, &out, &refused));
    OK(othello_batch_step(batch, 0, 2, (int32_t[]){19, 2}, &out, NULL));
    OK(othello_batch_position(batch, 0, &board, &to_move));
    EXPECT(refused == 1 && scores[0] == 0 && scores[1] == -64 && to_move == ROWBITS_WHITE);
    OK(othello_batch_free(batch));
}

static void too_much_for_memory(void) {
    rowbits_go_position start;
    rowbits_go_rules rules = rules_of("chinese");
    rowbits_go_batch *go = NULL;
    rowbits_othello_batch *othello = NULL;
    rowbits_go_katago *katago = NULL;
    OK(go_position_init(&start, 19, 19, false));
    REFUSED(ARGUMENT, go_batch_new(SIZE_MAX, &start, &rules, ROWBITS_GO_KATAGO, 0, 0, &go));
    REFUSED(ARGUMENT, othello_batch_new(SIZE_MAX, 0, &othello));
    REFUSED(MEMORY, go_batch_new(1 << 24, &start, &rules, ROWBITS_GO_KATAGO, 0, 0, &go));
#ifdef __SANITIZE_ADDRESS__
    /* Each allocation would be granted, but their total would not. */
    REFUSED(MEMORY, go_batch_new(10000, &start, &rules, ROWBITS_GO_KATAGO, 0, 0, &go));
    REFUSED(MEMORY, othello_batch_new(1 << 24, 0, &othello));
    REFUSED(MEMORY, go_katago_new(1 << 24, &katago));
#endif
    EXPECT(go == NULL && othello == NULL && katago == NULL);
    EXPECT(strstr(rowbits_status_message(ROWBITS_ERROR_MEMORY), "memory") != NULL);
}

int main(void) {
    FOR_EACH_BACKEND(test_rules(), test_games(), test_katago(), test_overlaps(), test_go_batches(), test_othello_batches());
    too_much_for_memory();
    return report();
}
