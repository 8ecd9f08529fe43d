/* Times the conversions, and the calls around a search, on 19x19 boards after 150 random moves. A line has the
 * job and its nanoseconds a call in the fastest round.
 *
 *     cc -O2 benches/c/calls.c $(pkg-config --cflags --libs rowbits) -o calls && ./calls */

#define _POSIX_C_SOURCE 199309L

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <rowbits.h>

enum { BOARDS = 32, MOVES = 150, ROUNDS = 200, PASSES = 10, AREA = 361 };

static struct board {
    rowbits_go_game *game;
    rowbits_go_position position;
    rowbits_go_set legal, black;
    rowbits_go_point points[AREA];
    size_t count;
    rowbits_go_tracked *tracked;
    rowbits_go_branch *branch;
} boards[BOARDS];

static void check(rowbits_status status) {
    if (status != ROWBITS_OK) {
        fprintf(stderr, "%s\n", rowbits_status_message(status));
        exit(EXIT_FAILURE);
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

/* The call may use `board`. */
#define TIME(name, call)                                                                      \
    do {                                                                                      \
        double best = 1e18;                                                                   \
        for (int round = 0; round < ROUNDS; round++) {                                        \
            double start = now();                                                             \
            for (int pass = 0; pass < PASSES; pass++)                                         \
                for (struct board *board = boards; board < boards + BOARDS; board++)          \
                    check(rowbits_go_##call);                                                 \
            double taken = now() - start;                                                     \
            if (taken < best) best = taken;                                                   \
        }                                                                                     \
        printf("%s\t%.1f\n", name, best / (PASSES * BOARDS));                                 \
    } while (0)

static void play_games(void) {
    uint64_t random = 1;
    const rowbits_go_rules rules = {.ko = ROWBITS_GO_KO_POSITIONAL};
    for (struct board *board = boards; board < boards + BOARDS; board++) {
        uint8_t cells[AREA];
        check(rowbits_go_position_init(&board->position, 19, 19, false));
        check(rowbits_go_game_new_with_rules(&board->position, &rules, &board->game));
        for (int move = 0;; move++) {
            check(rowbits_go_game_legal_moves(board->game, &board->legal));
            check(rowbits_go_set_to_points(&board->legal, board->points, AREA, &board->count));
            if (move == MOVES) break;
            random = random * 6364136223846793005u + 1442695040888963407u;
            check(rowbits_go_game_play(board->game, board->points[(random >> 33) % board->count], NULL));
        }
        check(rowbits_go_game_position(board->game, &board->position));
        check(rowbits_go_to_cells(&board->position, cells, AREA));
        check(rowbits_go_set_from_cells(19, 19, cells, AREA, ROWBITS_BLACK, &board->black));
    }
}

static void time_conversions(void) {
    static float network[AREA + 1], policy[AREA + 1];
    const rowbits_go_layout layout = {19, 19, ROWBITS_F32};
    rowbits_go_point points[AREA];
    rowbits_go_set set;
    size_t count;
    TIME("set-to-points", set_to_points(&board->legal, points, AREA, &count));
    TIME("set-to-points-black", set_to_points(&board->black, points, AREA, &count));
    TIME("set-from-points", set_from_points(board->points, board->count, &set));
    for (int i = 0; i <= AREA; i++) network[i] = policy[i] = (float)i;
    for (int symmetry = 0; symmetry < 8; symmetry++) {
        char name[32];
        snprintf(name, sizeof name, "policy-from-network-%d", symmetry);
        TIME(name, policy_from_network(&layout, 19, 19, symmetry, network, AREA + 1, policy, AREA + 1));
        snprintf(name, sizeof name, "policy-to-network-%d", symmetry);
        TIME(name, policy_to_network(&layout, 19, 19, symmetry, policy, AREA + 1, network, AREA + 1));
    }
}

static void time_search_calls(void) {
    static rowbits_go_set sets[AREA];
    const rowbits_go_set nothing = {{0}};
    rowbits_go_point points[AREA];
    rowbits_go_move moves[MOVES];
    rowbits_go_position position;
    rowbits_go_game *game;
    rowbits_go_branch *branch;
    size_t count;
    uint64_t key;
    float score;
    bool is_subset;
    for (struct board *board = boards; board < boards + BOARDS; board++) {
        check(rowbits_go_tracked_new(&board->position, &board->tracked));
        check(rowbits_go_branch_new(board->game, 400, &board->branch));
    }
    check(rowbits_go_game_new_copy(boards->game, &game));
    check(rowbits_go_branch_new_copy(boards->branch, &branch));
    TIME("set-to-indices", set_to_indices(&board->legal, 19, 19, points, AREA, &count));
    TIME("set-first", set_first(&board->black, points));
    TIME("set-is-subset", set_is_subset(&board->black, &board->legal, &is_subset));
    TIME("set-components", set_components(&board->black, sets, AREA, &count));
    TIME("colors-reversed", colors_reversed(&board->position, &position));
    TIME("game-moves", game_moves(board->game, moves, MOVES, &count));
    TIME("game-final-score", game_final_score(board->game, &nothing, &score));
    TIME("game-copy", game_copy(game, board->game));
    TIME("game-cache-key", game_cache_key(board->game, 0, &key));
    TIME("branch-cache-key-7", branch_cache_key(board->branch, 7, &key));
    TIME("branch-copy", branch_copy(branch, board->branch));
    TIME("branch-rebase", branch_rebase(branch, board->game));
    TIME("tracked-chains", tracked_chains(board->tracked, points, AREA, &count));
    TIME("tracked-in-atari", tracked_in_atari(board->tracked, sets));
    TIME("tracked-liberty-classes", tracked_liberty_classes(board->tracked, sets));
    TIME("tracked-empty-points", tracked_empty_points(board->tracked, points, AREA, &count));
}

int main(void) {
    play_games();
    time_conversions();
    time_search_calls();
    return EXIT_SUCCESS;
}
