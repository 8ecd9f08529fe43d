/* The C side of benches/c_overhead.rs. It reads games, then times one job for each letter it is sent. */

#define _POSIX_C_SOURCE 199309L

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <rowbits.h>

enum { MAX_GAMES = 1000, MAX_MOVES = 1000, BATCH = 1024, MAX_TURNS = 10000, PASSES = 100 };

static struct game {
    rowbits_go_position start;
    int length;
    struct { rowbits_color color; rowbits_go_point point; } moves[MAX_MOVES];
} games[MAX_GAMES];
static struct turn {
    rowbits_othello_board board;
    int square;
} turns[MAX_TURNS];
static int game_count, turn_count;

static void check(rowbits_status status) {
    if (status != ROWBITS_OK) {
        fprintf(stderr, "%s\n", rowbits_status_message(status));
        exit(EXIT_FAILURE);
    }
}

static int read_below(int limit) {
    int number;
    if (scanf("%d", &number) != 1 || number >= limit) exit(EXIT_FAILURE);
    return number;
}

static void read_games(void) {
    game_count = read_below(MAX_GAMES);
    for (struct game *game = games; game < games + game_count; game++) {
        uint8_t bytes[ROWBITS_GO_MAX_PACKED];
        int len = read_below(sizeof bytes + 1);
        for (int i = 0; i < len; i++) bytes[i] = read_below(256);
        check(rowbits_go_position_unpack(&game->start, bytes, len));
        game->length = read_below(MAX_MOVES);
        for (int i = 0; i < game->length; i++) {
            game->moves[i].color = read_below(3);
            game->moves[i].point = read_below(1024);
        }
    }
}

/* Each job returns a sum that the Rust side must match. */
static uint64_t replay(void) {
    uint64_t sum = 0;
    for (const struct game *game = games; game < games + game_count; game++) {
        rowbits_go_position position = game->start;
        rowbits_go_info info;
        for (int i = 0; i < game->length; i++) {
            check(rowbits_go_play_as(&position, game->moves[i].color, game->moves[i].point, NULL));
        }
        check(rowbits_go_position_info(&position, &info));
        sum += info.key;
    }
    return sum;
}

/* What an engine asks after each move of the first few games. */
enum { ASKED_GAMES = 20, STONES = 16, AREA = 361 };
static rowbits_go_point stones[ASKED_GAMES * MAX_MOVES * STONES], points[AREA];
static rowbits_go_tracked *tracked;

static void choose_questions(void) {
    rowbits_go_point *stone = stones;
    uint64_t random = 1;
    for (const struct game *game = games; game < games + game_count && game < games + ASKED_GAMES; game++) {
        rowbits_go_position position = game->start;
        for (int i = 0; i < game->length; i++) {
            rowbits_go_set occupied;
            check(rowbits_go_play_as(&position, game->moves[i].color, game->moves[i].point, NULL));
            check(rowbits_go_points(&position, ROWBITS_EMPTY, &occupied));
            check(rowbits_go_set_complement(&occupied, 19, 19, &occupied));
            for (int n = 0; n < STONES; n++) {
                random = random * 6364136223846793005u + 1442695040888963407u;
                check(rowbits_go_set_pick(&occupied, random, stone++));
            }
        }
    }
    for (int i = 0; i < AREA; i++) points[i] = ROWBITS_GO_POINT(i % 19, i / 19);
    check(rowbits_go_tracked_new(&games->start, &tracked));
}

/* The question may use `board`, the `next` player and a `point`. `list` moves on by `stride` after each move. */
#define SUM_AFTER_MOVES(name, list, count, stride, question)                                                   \
    static uint64_t name(void) {                                                                               \
        rowbits_go_tracked *board = tracked;                                                                   \
        const rowbits_go_point *asked = list;                                                                  \
        uint64_t sum = 0;                                                                                      \
        for (const struct game *game = games; game < games + game_count && game < games + ASKED_GAMES; game++) { \
            check(rowbits_go_tracked_restore(board, &game->start));                                            \
            for (int i = 0; i < game->length; i++, asked += stride) {                                          \
                const rowbits_color next = ROWBITS_BLACK + ROWBITS_WHITE - game->moves[i].color;               \
                check(rowbits_go_tracked_play_as(board, game->moves[i].color, game->moves[i].point, NULL));    \
                for (const rowbits_go_point *point = asked; point < asked + count; point++) sum += question;   \
                (void)next;                                                                                    \
            }                                                                                                  \
        }                                                                                                      \
        return sum;                                                                                            \
    }
SUM_AFTER_MOVES(liberties, stones, STONES, STONES, rowbits_go_direct_tracked_liberty_count(board, *point))
SUM_AFTER_MOVES(legality, points, AREA, 0, rowbits_go_direct_tracked_is_legal(board, next, *point))
SUM_AFTER_MOVES(eyes, points, AREA, 0, rowbits_go_direct_tracked_is_eye(board, next, *point))

static uint64_t members(void) {
    uint64_t sum = 0;
    for (const struct game *game = games; game < games + game_count && game < games + ASKED_GAMES; game++) {
        rowbits_go_position position = game->start;
        for (int i = 0; i < game->length; i++) {
            rowbits_go_set legal;
            check(rowbits_go_play_as(&position, game->moves[i].color, game->moves[i].point, NULL));
            check(rowbits_go_legal_moves(&position, &legal));
            for (int n = 0; n < AREA; n++) sum += rowbits_go_direct_set_contains(&legal, points[n]);
        }
    }
    return sum;
}

static uint64_t playouts(int side) {
    static rowbits_go_playout batch[BATCH];
    rowbits_go_position start;
    uint64_t sum = 0;
    check(rowbits_go_position_init(&start, side, side, false));
    check(rowbits_go_playouts(&start, 1, 1, 0, false, batch, BATCH));
    for (int i = 0; i < BATCH; i++) sum += batch[i].moves;
    return sum;
}

static void read_turns(void) {
    turn_count = read_below(MAX_TURNS);
    for (struct turn *turn = turns; turn < turns + turn_count; turn++) {
        if (scanf("%" SCNu64 " %" SCNu64, &turn->board.own, &turn->board.opponent) != 2) exit(EXIT_FAILURE);
        turn->square = read_below(64);
    }
}

/* The empty assembly does what `black_box` does on the Rust side: each turn is read anew, through memory. */
#define SUM_OVER_TURNS(name, call)                                                                 \
    static uint64_t name(void) {                                                                   \
        uint64_t sum = 0;                                                                          \
        for (int pass = 0; pass < PASSES; pass++) {                                                \
            for (const struct turn *next = turns, *end = turns + turn_count; next < end; next++) { \
                const struct turn *turn = next;                                                    \
                __asm__ volatile("" : : "r"(&turn) : "memory");                                    \
                sum += call;                                                                       \
            }                                                                                      \
        }                                                                                          \
        return sum;                                                                                \
    }
SUM_OVER_TURNS(moves, rowbits_othello_direct_legal_moves(turn->board))
SUM_OVER_TURNS(flips, rowbits_othello_direct_flips(turn->board, turn->square))
SUM_OVER_TURNS(last_flips, rowbits_othello_direct_last_flip_count(turn->board.own, turn->square))

/* No game ends within this depth, so a pass needs no test for that. */
static uint64_t perft(rowbits_othello_board board, int depth) {
    if (depth == 1) {
        int count = rowbits_othello_direct_mobility(board);
        return count ? count : 1;
    }
    uint64_t legal = rowbits_othello_direct_legal_moves(board), sum = 0;
    if (!legal) return perft((rowbits_othello_board){board.opponent, board.own}, depth - 1);
    for (; legal; legal &= legal - 1) {
        uint64_t flipped = rowbits_othello_direct_flips(board, __builtin_ctzll(legal));
        sum += perft((rowbits_othello_board){board.opponent ^ flipped, board.own | flipped | (legal & -legal)}, depth - 1);
    }
    return sum;
}

enum { SEARCH_GAMES = 64, SIMULATIONS = 200, ACTIONS = 82, ANSWERS = 1024 };
static float logits[ANSWERS * ACTIONS], values[ANSWERS];
static rowbits_go_batch *searched;
static rowbits_go_search *search;

static void prepare_search(void) {
    rowbits_go_position start;
    rowbits_go_rules rules;
    rowbits_search_options options;
    for (int i = 0; i < ANSWERS * ACTIONS; i++) logits[i] = (float)(i * 7919 % 1021) / 128;
    for (int i = 0; i < ANSWERS; i++) values[i] = (float)(i * 7919 % 1021) / 1024 - 0.5f;
    check(rowbits_go_position_init(&start, 9, 9, false));
    check(rowbits_go_rules_parse("chinese", &rules));
    check(rowbits_go_batch_new(SEARCH_GAMES, &start, &rules, ROWBITS_GO_ALPHAGO_ZERO, 0, 0, &searched));
    check(rowbits_search_options_init(&options, SIMULATIONS));
    check(rowbits_go_search_new(searched, &options, &search));
}

static uint64_t search_afresh(void) {
    static uint8_t planes[SEARCH_GAMES * 17 * 81];
    rowbits_outputs outputs = {.planes_format = ROWBITS_U8, .planes = {planes, sizeof planes}};
    uint64_t sum = 0;
    check(rowbits_go_search_clear(search));
    for (size_t rows, first = 0;; first = (first + 61) % (ANSWERS - SEARCH_GAMES)) {
        check(rowbits_go_search_leaves(search, searched, &outputs, &rows));
        if (rows == 0) break;
        check(rowbits_go_search_update(search, ROWBITS_F32, logits + first * ACTIONS, rows * ACTIONS, values + first, rows, NULL));
    }
    for (size_t game = 0; game < SEARCH_GAMES; game++) {
        rowbits_search_result result;
        check(rowbits_go_search_result(search, searched, game, &result));
        sum += result.action;
    }
    return sum;
}

static uint64_t run(char job) {
    switch (job) {
    case 'r': return replay();
    case 'c': return liberties();
    case 'g': return legality();
    case 'y': return eyes();
    case 'k': return members();
    case 's': return playouts(9);
    case 'l': return playouts(19);
    case 't': return search_afresh();
    case 'm': return moves();
    case 'f': return flips();
    case 'e': return last_flips();
    default: return perft(rowbits_othello_start(), 9);
    }
}

int main(void) {
    char job;
    read_games();
    read_turns();
    choose_questions();
    prepare_search();
    while (scanf(" %c", &job) == 1) {
        struct timespec start, end;
        clock_gettime(CLOCK_MONOTONIC, &start);
        uint64_t sum = run(job);
        clock_gettime(CLOCK_MONOTONIC, &end);
        long long nanoseconds = (end.tv_sec - start.tv_sec) * 1000000000LL + end.tv_nsec - start.tv_nsec;
        printf("%llu %lld\n", (unsigned long long)sum, nanoseconds);
        fflush(stdout);
    }
    return EXIT_SUCCESS;
}
