// Hot loops through rowbits.hpp, each beside its twin in C calls that looks at every status.
// scripts/check-cpp.sh compares their compiled code, and nothing runs them.

#include <rowbits.hpp>

using namespace rowbits;

#if ROWBITS_EXCEPTIONS
#define VALUE(result) (result)
#define DO(call) call
#else
#define VALUE(result) (*(result))
#define DO(call) C((call).code())
#endif
#define C(call) \
    if (const rowbits_status status = call) detail::fail(status)

extern "C" {

// A search's step down and back.
uint64_t c_descent(rowbits_go_branch **branch, const int32_t *moves, size_t count) {
    uint64_t keys = 0, key;
    for (size_t i = 0; i < count; i++) {
        C(rowbits_go_branch_play(*branch, moves[i], nullptr));
        C(rowbits_go_branch_cache_key(*branch, 5, &key));
        keys ^= key;
        C(rowbits_go_branch_undo(*branch));
    }
    return keys;
}
uint64_t cpp_descent(go::Branch &branch, const int32_t *moves, size_t count) {
    uint64_t keys = 0;
    for (size_t i = 0; i < count; i++) {
        DO(branch.play(moves[i]));
        keys ^= branch.cache_key(5);
        DO(branch.undo());
    }
    return keys;
}

// Large values that pass from call to call.
size_t c_sets(rowbits_go_branch **branch, rowbits_color color) {
    rowbits_go_position position;
    rowbits_go_set legal, eyes, sensible;
    size_t count;
    C(rowbits_go_branch_position(*branch, &position));
    C(rowbits_go_eyes(&position, color, &eyes));
    C(rowbits_go_legal_moves(&position, &legal));
    C(rowbits_go_set_minus(&legal, &eyes, &sensible));
    C(rowbits_go_set_count(&sensible, &count));
    return count;
}
size_t cpp_sets(go::Branch &branch, Color color) {
    const go::Position position = branch.position();
    const auto eyes = position.eyes(color);
    const go::Set &own_eyes = VALUE(eyes);
    return (position.legal_moves() - own_eyes).size();
}

// A question about each point of a set.
int c_points(rowbits_go_tracked **board, const rowbits_go_set *set) {
    rowbits_go_point points[ROWBITS_GO_MAX_POINTS];
    size_t count;
    C(rowbits_go_set_to_points(set, points, ROWBITS_GO_MAX_POINTS, &count));
    int liberties = 0;
    for (size_t i = 0; i < count; i++) liberties += rowbits_go_direct_tracked_liberty_count(*board, points[i]);
    return liberties;
}
int cpp_points(go::Tracked &board, const go::Set &set) {
    int liberties = 0;
    for (go::Point point : set) liberties += board.liberty_count(point);
    return liberties;
}

// A playout with its own policy.
static bool is_sensible(const rowbits_go_tracked *board, rowbits_go_point point, void *) {
    return !rowbits_go_direct_tracked_is_eye(board, ROWBITS_BLACK, point);
}
void c_playout(rowbits_go_tracked **board, const uint64_t *random, size_t count) {
    for (size_t i = 0; i < count; i++) {
        rowbits_go_point point;
        C(rowbits_go_tracked_pick_empty(*board, random[i], is_sensible, nullptr, &point));
        C(rowbits_go_tracked_play(*board, point, nullptr));
    }
}
void cpp_playout(go::Tracked &board, const uint64_t *random, size_t count) {
    const auto sensible = [](go::TrackedView view, go::Point at) noexcept { return !view.is_eye(ROWBITS_BLACK, at); };
    for (size_t i = 0; i < count; i++) DO(board.play(board.pick_empty(random[i], sensible)));
}

// Othello's children.
int c_children(rowbits_othello_board board) {
    int replies = 0;
    for (uint64_t left = rowbits_othello_direct_legal_moves(board); left; left &= left - 1) {
        rowbits_othello_board child = board;
        uint64_t flips;
        C(rowbits_othello_play(&child, __builtin_ctzll(left), &flips));
        replies += rowbits_othello_direct_mobility(child);
    }
    return replies;
}
int cpp_children(othello::Board board) {
    int replies = 0;
    for (othello::Square square : board.legal_moves()) {
        othello::Board child = board;
        DO(child.play(square));
        replies += child.mobility();
    }
    return replies;
}

}  // extern "C"
