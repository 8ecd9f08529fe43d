/* The C side of benches/c_overhead.rs. It reads games, then times one job for each letter it is sent. */

#define _POSIX_C_SOURCE 199309L

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <rowbits.h>

enum { MAX_GAMES = 1000, MAX_MOVES = 1000, BATCH = 1024 };

static struct game {
    rowbits_go_position start;
    int length;
    struct { rowbits_color color; rowbits_go_point point; } moves[MAX_MOVES];
} games[MAX_GAMES];
static int game_count;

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

static uint64_t playouts(int side) {
    static rowbits_go_playout batch[BATCH];
    rowbits_go_position start;
    uint64_t sum = 0;
    check(rowbits_go_position_init(&start, side, side, false));
    check(rowbits_go_playouts(&start, 1, 1, 0, false, batch, BATCH));
    for (int i = 0; i < BATCH; i++) sum += batch[i].moves;
    return sum;
}

int main(void) {
    char job;
    read_games();
    while (scanf(" %c", &job) == 1) {
        struct timespec start, end;
        clock_gettime(CLOCK_MONOTONIC, &start);
        uint64_t sum = job == 'r' ? replay() : playouts(job == 's' ? 9 : 19);
        clock_gettime(CLOCK_MONOTONIC, &end);
        long long nanoseconds = (end.tv_sec - start.tv_sec) * 1000000000LL + end.tv_nsec - start.tv_nsec;
        printf("%llu %lld\n", (unsigned long long)sum, nanoseconds);
        fflush(stdout);
    }
    return EXIT_SUCCESS;
}
