/* Captures a Go stone, and makes the first move of an Othello game. */

#include <stdio.h>
#include <stdlib.h>

#include <rowbits.h>

static void check(rowbits_status status) {
    if (status != ROWBITS_OK) {
        fprintf(stderr, "rowbits: %s\n", rowbits_status_message(status));
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    const char *moves[] = {"A2", "A1", "B1"};
    rowbits_go_position position;
    rowbits_go_set captured;
    check(rowbits_go_position_init(&position, 9, 9, false));
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        rowbits_go_point point;
        check(rowbits_go_parse_move(9, 9, moves[i], &point));
        check(rowbits_go_play(&position, point, &captured));
    }

    char diagram[2048];
    size_t count;
    check(rowbits_go_print(&position, diagram, sizeof diagram));
    check(rowbits_go_set_count(&captured, &count));
    printf("%s\nB1 captured %zu stone, on the %s back end.\n", diagram, count, rowbits_backend());
    printf("White A1: %s.\n", rowbits_status_message(rowbits_go_check(&position, ROWBITS_GO_POINT(0, 8))));

    rowbits_othello_board board = rowbits_othello_start();
    uint64_t replies;
    check(rowbits_othello_play(&board, 37, NULL));
    check(rowbits_othello_legal_moves(board, &replies));
    printf("Othello replies to f5: %#llx\n", (unsigned long long)replies);
    return count == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
