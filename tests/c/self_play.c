/* Self-play of both games and its episodes, rightly and wrongly. */

#include <math.h>

#include "expect.h"

_Static_assert(sizeof(rowbits_self_play_options) == sizeof(rowbits_search_options) + 96, "size");

enum { GAMES = 2 };

static const float logits[GAMES * 65];
static uint8_t is_whites[GAMES];
static const rowbits_outputs players = {.white_to_move = {is_whites, GAMES}};

/* Each row is a distribution, and the bytes read back as the same episode. */
static rowbits_episode_info checked(const rowbits_episode *episode) {
    rowbits_episode_info info, again;
    OK(episode_get_info(episode, &info));
    for (size_t row = 0; row < info.rows; row++) {
        float sum = 0;
        for (size_t action = 0; action < info.action_count; action++) sum += info.policy[row * info.action_count + action];
        EXPECT(fabsf(sum - 1) < 1e-4f && fabsf(info.values[row]) <= 1);
    }
    size_t len;
    rowbits_episode *copy;
    OK(episode_pack(episode, NULL, 0, &len));
    uint8_t *bytes = malloc(len);
    REFUSED(LENGTH, episode_pack(episode, bytes, len - 1, &len));
    OK(episode_pack(episode, bytes, len, &len));
    REFUSED(PACKED, episode_unpack(bytes, len - 1, &copy));
    OK(episode_unpack(bytes, len, &copy));
    OK(episode_get_info(copy, &again));
    EXPECT(again.rows == info.rows && again.winner == info.winner && again.resigned == info.resigned);
    EXPECT(memcmp(again.actions, info.actions, info.moves * sizeof *info.actions) == 0);
    EXPECT(memcmp(again.trained, info.trained, info.rows) == 0);
    OK(episode_free(copy));
    free(bytes);
    return info;
}

static void test_go(void) {
    rowbits_go_position empty;
    rowbits_go_rules rules;
    rowbits_go_batch *batch;
    rowbits_go_game *start, *game;
    OK(go_position_init(&empty, 5, 5, false));
    OK(go_rules_parse("chinese", &rules));
    OK(go_batch_new(GAMES, &empty, &rules, 0, 0, 0, &batch));
    OK(go_batch_game(batch, 0, &start));
    OK(go_game_play(start, AT(2, 2), NULL));

    rowbits_self_play_options options;
    rowbits_go_search *play, *search;
    rowbits_episode *episode = NULL;
    OK(self_play_options_init(&options, 2, 7));
    options.resign = 0.9;
    REFUSED(ARGUMENT, go_self_play_new(batch, &options, &play));
    options.resign = -0.9, options.play_out_share = 0, options.search.policy = ROWBITS_SEARCH_PUCT;
    OK(go_self_play_new(batch, &options, &play));
    const rowbits_go_game *starts[] = {start, NULL};
    REFUSED(POINTER, go_self_play_set_starts(play, batch, starts, 2));
    OK(go_self_play_set_starts(play, batch, starts, 1));
    REFUSED(ARGUMENT, go_search_follow(play, batch));
    while (!episode && !failed) {
        size_t rows;
        OK(go_search_leaves(play, batch, &players, &rows));
        const float values[GAMES] = {is_whites[0] ? -1 : 1, is_whites[1] ? -1 : 1};
        OK(go_search_update(play, ROWBITS_F32, logits, rows * 26, values, GAMES, NULL));
        OK(go_self_play_next_episode(play, &episode));
    }
    /* White resigns at its third turn. */
    const rowbits_episode_info info = checked(episode);
    EXPECT(info.resigned && info.has_result && info.winner == ROWBITS_BLACK);
    EXPECT(info.moves == 5 && info.rows == 4 && info.actions[0] == 12 && info.action_count == 26);
    rowbits_resignations counts;
    OK(go_self_play_resignations(play, &counts));
    EXPECT(counts.resigned >= 1 && counts.played_out == 0);
    OK(go_episode_game(episode, &game));
    rowbits_othello_board board;
    rowbits_color to_move;
    REFUSED(ARGUMENT, othello_episode_position(episode, 0, &board, &to_move));

    OK(search_options_init(&options.search, 1));
    OK(go_search_new(batch, &options.search, &search));
    REFUSED(ARGUMENT, go_self_play_resignations(search, &counts));
    OK(go_search_free(search));
    OK(episode_free(episode));
    OK(go_game_free(game));
    OK(go_game_free(start));
    OK(go_search_free(play));
    OK(go_batch_free(batch));
}

static void test_othello(void) {
    rowbits_othello_batch *batch;
    rowbits_self_play_options options;
    rowbits_othello_search *play;
    rowbits_episode *episode = NULL;
    OK(othello_batch_new(GAMES, 0, &batch));
    OK(self_play_options_init(&options, 4, 7));
    options.fast_simulations = 1;
    OK(othello_self_play_new(batch, &options, &play));

    /* The usual start with White to move, and a board where nobody can. */
    const rowbits_othello_board boards[] = {{0x1008000000, 0x810000000}, {1, 0}};
    const rowbits_color turns[] = {ROWBITS_WHITE, ROWBITS_WHITE};
    REFUSED(ARGUMENT, othello_self_play_set_starts(play, batch, boards, turns, 2));
    OK(othello_self_play_set_starts(play, batch, boards, turns, 1));
    while (!episode && !failed) {
        size_t rows;
        OK(othello_search_leaves(play, batch, &players, &rows));
        OK(othello_search_update(play, ROWBITS_F32, logits, GAMES * 65, logits, rows, NULL));
        OK(othello_self_play_next_episode(play, &episode));
    }
    const rowbits_episode_info info = checked(episode);
    size_t trained = 0;
    for (size_t row = 0; row < info.rows; row++) trained += info.trained[row];
    EXPECT(!info.resigned && info.rows == info.moves && trained > 0 && trained < info.rows / 2);

    rowbits_othello_board board;
    rowbits_color to_move;
    rowbits_go_game *game;
    rowbits_resignations counts;
    OK(othello_episode_position(episode, 0, &board, &to_move));
    EXPECT(board.own == boards[0].own && to_move == ROWBITS_WHITE);
    REFUSED(ARGUMENT, othello_episode_position(episode, info.moves + 1, &board, &to_move));
    REFUSED(ARGUMENT, go_episode_game(episode, &game));
    OK(othello_self_play_resignations(play, &counts));
    EXPECT(counts.resigned == 0 && counts.played_out == 0);
    OK(episode_free(episode));
    OK(othello_search_free(play));
    OK(othello_batch_free(batch));
}

/* Whether the first root of PUCT's self-play has even priors, given even logits. */
static bool is_calm(double weight) {
    rowbits_othello_batch *batch;
    rowbits_self_play_options options;
    rowbits_othello_search *play;
    size_t rows;
    float priors[65];
    OK(othello_batch_new(GAMES, 0, &batch));
    OK(self_play_options_init(&options, 4, 7));
    options.search.policy = ROWBITS_SEARCH_PUCT, options.search.dirichlet_weight *= weight;
    OK(othello_self_play_new(batch, &options, &play));
    OK(othello_search_leaves(play, batch, &players, &rows));
    OK(othello_search_update(play, ROWBITS_F32, logits, GAMES * 65, logits, rows, NULL));
    OK(othello_search_priors(play, batch, 0, priors, 65));
    OK(othello_search_free(play));
    OK(othello_batch_free(batch));
    return priors[19] == priors[37];
}

int main(void) {
    EXPECT(is_calm(0) && !is_calm(1));
    test_go();
    test_othello();
    return report();
}
