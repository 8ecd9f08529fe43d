/* The exact solver of Othello. */

#define _XOPEN_SOURCE 700

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <sys/time.h>
#include <time.h>

#include "expect.h"

_Static_assert(sizeof(rowbits_othello_solve_limits) == 32, "size");
_Static_assert(sizeof(rowbits_othello_solution) == 8 && sizeof(rowbits_othello_move_value) == 8, "sizes");

/* So that AddressSanitizer refuses a huge table as malloc does. */
const char *__asan_default_options(void) { return "allocator_may_return_null=1"; }

static rowbits_othello_board after(rowbits_othello_board board, int square) {
    if (rowbits_othello_play(&board, square, NULL) != ROWBITS_OK) abort();
    return board;
}

static int minimax(rowbits_othello_board board) {
    rowbits_othello_board passed = {board.opponent, board.own};
    uint64_t legal = rowbits_othello_direct_legal_moves(board);
    int32_t best = -64;
    if (!legal && rowbits_othello_direct_legal_moves(passed)) return -minimax(passed);
    if (!legal && rowbits_othello_final_score(board, &best) != ROWBITS_OK) abort();
    for (int square = 0; square < 64; square++) {
        int value = legal >> square & 1 ? -minimax(after(board, square)) : -64;
        if (value > best) best = value;
    }
    return best;
}

static int sign(int value) { return (value > 0) - (value < 0); }

static void test_values(void) {
    rowbits_othello_solver *solver;
    rowbits_othello_solution solution;
    rowbits_othello_move_value moves[64];
    size_t count;
    uint64_t random = 1;
    int passes = 0;
    OK(othello_solver_new(1 << 16, &solver));
    for (int game = 0; game < 8; game++) {
        rowbits_othello_board board = rowbits_othello_start();
        for (int empty = 60;;) {
            uint64_t legal = rowbits_othello_direct_legal_moves(board);
            bool is_over = !legal && !rowbits_othello_direct_legal_moves((rowbits_othello_board){board.opponent, board.own});
            if (empty <= 7) {
                int value = minimax(board);
                OK(othello_solve(solver, board, NULL, &solution)), EXPECT(solution.value == value);
                EXPECT(is_over ? solution.best == ROWBITS_NONE : -minimax(after(board, solution.best)) == value);
                passes += solution.best == ROWBITS_PASS;
                OK(othello_solve_outcome(solver, board, NULL, &solution)), EXPECT(solution.value == sign(value));
                EXPECT(is_over ? solution.best == ROWBITS_NONE : sign(-minimax(after(board, solution.best))) == sign(value));
                OK(othello_solve_moves(solver, board, NULL, moves, 64, &count));
                EXPECT((int)count == (legal ? rowbits_othello_direct_mobility(board) : !is_over));
                for (size_t i = 0; i < count; i++)
                    EXPECT(moves[i].value == -minimax(after(board, moves[i].square)) && (i == 0 || moves[i].value <= moves[i - 1].value));
            }
            if (is_over) break;
            int square = ROWBITS_PASS;
            while (legal && (square < 0 || !(legal >> square & 1)))
                square = (int)((random = random * 6364136223846793005u + 1442695040888963407u) >> 58);
            board = after(board, square), empty -= legal != 0;
        }
    }
    EXPECT(passes > 0);
    OK(othello_solver_free(solver));
}

static rowbits_othello_board with_empty_squares(int empty) {
    rowbits_othello_board board = rowbits_othello_start();
    for (int left = 60; left > empty;) {
        uint64_t legal = rowbits_othello_direct_legal_moves(board);
        int square = legal ? 0 : ROWBITS_PASS;
        while (legal && !(legal >> square & 1)) square++;
        board = after(board, square), left -= legal != 0;
    }
    return board;
}

static void test_nodes_and_refusals(void) {
    rowbits_othello_board start = rowbits_othello_start(), late = with_empty_squares(14);
    rowbits_othello_solve_limits limits = {.nodes = 10000};
    rowbits_othello_solution solution = {99, 99};
    rowbits_othello_move_value moves[4];
    rowbits_othello_solver *solver = NULL;
    uint64_t first, nodes;
    size_t count = 99;
    REFUSED(MEMORY, othello_solver_new(SIZE_MAX / 4, &solver)), EXPECT(solver == NULL);
    OK(othello_solver_new(ROWBITS_OTHELLO_DEFAULT_TABLE_BYTES, &solver));
    REFUSED(NODE_LIMIT, othello_solve(solver, start, &limits, &solution));
    OK(othello_solver_nodes(solver, &nodes)), EXPECT(nodes >= 10000 && nodes < 100000);
    REFUSED(NODE_LIMIT, othello_solve_outcome(solver, start, &limits, &solution));
    REFUSED(NODE_LIMIT, othello_solve_moves(solver, start, &limits, moves, 4, &count));
    REFUSED(LENGTH, othello_solve_moves(solver, start, NULL, moves, 3, &count));
    REFUSED(POINTER, othello_solve_moves(solver, start, NULL, NULL, 4, &count));
    REFUSED(POINTER, othello_solve(solver, start, NULL, NULL));
    REFUSED(POINTER, othello_solve(NULL, start, NULL, &solution));
    REFUSED(OVERLAP, othello_solve(solver, (rowbits_othello_board){1, 1}, NULL, &solution));
    REFUSED(ARGUMENT, othello_solve(solver, late, &(rowbits_othello_solve_limits){.reserved = {0, 1}}, &solution));
    EXPECT(solution.value == 99 && solution.best == 99 && count == 99);

    limits.nodes = 0;
    OK(othello_solver_clear(solver)), OK(othello_solve(solver, late, &limits, &solution)), OK(othello_solver_nodes(solver, &first));
    OK(othello_solve(solver, late, NULL, &solution)), OK(othello_solver_nodes(solver, &nodes)), EXPECT(nodes < first);
    OK(othello_solver_clear(solver)), OK(othello_solve(solver, late, NULL, &solution));
    OK(othello_solver_nodes(solver, &nodes)), EXPECT(nodes == first);
    OK(othello_solver_free(solver)), OK(othello_solver_free(NULL));
}

static void test_windows_and_lines(void) {
    rowbits_othello_solver *solver;
    rowbits_othello_bounds bounds;
    int32_t line[128], score;
    size_t count;
    OK(othello_solver_new(1 << 16, &solver));
    for (int empty = 1; empty <= 7; empty++) {
        rowbits_othello_board board = with_empty_squares(empty);
        int value = minimax(board);
        OK(othello_solve_bounds(solver, board, -64, 64, NULL, &bounds));
        EXPECT(bounds.least == value && bounds.most == value && bounds.limit == ROWBITS_OK);
        OK(othello_solve_line(solver, board, NULL, line, 2 * (size_t)empty, &count)), EXPECT(line[0] == bounds.best);
        OK(othello_solve_bounds(solver, board, value - 1, value, NULL, &bounds)), EXPECT(bounds.least == value);
        OK(othello_solve_bounds(solver, board, value, value + 1, NULL, &bounds)), EXPECT(bounds.most == value);
        for (size_t turn = 0; turn < count; turn++) board = after(board, line[turn]);
        OK(othello_final_score(board, &score)), EXPECT(score == (count % 2 ? -value : value));
    }
    rowbits_othello_board late = with_empty_squares(7);
    REFUSED(ARGUMENT, othello_solve_bounds(solver, late, 2, 2, NULL, &bounds));
    REFUSED(POINTER, othello_solve_bounds(solver, late, 0, 2, NULL, NULL));
    REFUSED(LENGTH, othello_solve_line(solver, late, NULL, line, 13, &count));
    REFUSED(POINTER, othello_solve_line(solver, late, NULL, NULL, 14, &count));
    OK(othello_solver_free(solver));
}

static void test_clock_and_threads(void) {
    rowbits_othello_board start = rowbits_othello_start(), late = with_empty_squares(16);
    rowbits_othello_solution alone, together;
    rowbits_othello_solver *solver;
    rowbits_othello_bounds bounds;
    OK(othello_solver_new(1 << 20, &solver)), OK(othello_solve(solver, late, NULL, &alone));
    OK(othello_solver_clear(solver)), OK(othello_solver_set_threads(solver, 3));
    REFUSED(ARGUMENT, othello_solver_set_threads(solver, 0));
    REFUSED(ARGUMENT, othello_solver_set_threads(solver, 1025));

    OK(othello_solver_set_deadline(solver, 0.02)), OK(othello_solve_bounds(solver, start, -64, 64, NULL, &bounds));
    EXPECT(bounds.limit == ROWBITS_ERROR_TIME_LIMIT && bounds.least == -64 && bounds.most == 64);
    OK(othello_check(start, bounds.best));
    REFUSED(ARGUMENT, othello_solver_set_deadline(solver, NAN));
    REFUSED(ARGUMENT, othello_solver_set_deadline(solver, -1));
    REFUSED(TIME_LIMIT, othello_solve(solver, late, NULL, &together));

    OK(othello_solver_set_deadline(solver, INFINITY)), OK(othello_solve(solver, late, NULL, &together));
    EXPECT(together.value == alone.value && together.best == alone.best);
    OK(othello_solve_bounds(solver, start, -64, 64, &(rowbits_othello_solve_limits){.nodes = 1}, &bounds));
    EXPECT(bounds.limit == ROWBITS_ERROR_NODE_LIMIT);
    OK(othello_solver_free(solver));
}

static void test_what_an_engine_needs(void) {
    rowbits_othello_board start = rowbits_othello_start(), played = after(start, 19);
    rowbits_othello_board child = rowbits_othello_direct_after_flips(start, 19, rowbits_othello_direct_flips(start, 19));
    EXPECT(child.own == played.own && child.opponent == played.opponent);

    rowbits_othello_patterns *corners;
    uint32_t mirrors[9];
    OK(othello_patterns_new(&(rowbits_othello_list){.len = 2, .squares = {0, 7}}, 1, &corners));
    REFUSED(LENGTH, othello_patterns_mirrors(corners, mirrors, 8));
    OK(othello_patterns_mirrors(corners, mirrors, 9));
    for (uint32_t index = 0; index < 9; index++) EXPECT(mirrors[index] == index % 3 * 3 + index / 3);
    OK(othello_patterns_free(corners));
}

static rowbits_stop_flag *flag;

static void stop_on_signal(int number) { (void)number, rowbits_stop_flag_set(flag, true); }

static void *stop_soon(void *unused) {
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    rowbits_stop_flag_set(flag, true);
    return unused;
}

static void test_stopping(void) {
    rowbits_othello_solver *solver;
    rowbits_othello_solution solution;
    pthread_t thread;
    OK(othello_solver_new(0, &solver)), OK(stop_flag_new(&flag));
    rowbits_othello_solve_limits limits = {.stop = flag};
    OK(othello_solve(solver, with_empty_squares(12), &limits, &solution));

    EXPECT(pthread_create(&thread, NULL, stop_soon, NULL) == 0);
    REFUSED(STOPPED, othello_solve(solver, rowbits_othello_start(), &limits, &solution));
    EXPECT(pthread_join(thread, NULL) == 0);
    REFUSED(STOPPED, othello_solve_outcome(solver, rowbits_othello_start(), &limits, &solution));
    OK(stop_flag_set(flag, false)), OK(othello_solve(solver, with_empty_squares(12), &limits, &solution));

    signal(SIGALRM, stop_on_signal);
    EXPECT(setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 20000}, NULL) == 0);
    REFUSED(STOPPED, othello_solve(solver, rowbits_othello_start(), &limits, &solution));
    REFUSED(POINTER, stop_flag_set(NULL, true));
    OK(stop_flag_free(flag)), OK(stop_flag_free(NULL)), OK(othello_solver_free(solver));
}

int main(void) {
    FOR_EACH_BACKEND(test_values());
    test_nodes_and_refusals(), test_stopping();
    test_windows_and_lines(), test_clock_and_threads(), test_what_an_engine_needs();
    return report();
}
