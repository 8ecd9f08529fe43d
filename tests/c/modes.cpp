// One program of two copies of this file, one with exceptions and one without. If they shared an inline function, the
// linker would keep one copy of it for both.

#include <rowbits.hpp>

using rowbits::go::Position;

rowbits_status refusal_without_exceptions(rowbits_go_position position);

// Only its result differs between the copies.
rowbits::Result<Position> empty_board() { return Position::make({9, 9}); }

#if ROWBITS_EXCEPTIONS
int main() {
    Position position = empty_board();
    position.play(0);
    try {
        position.play(0);
    } catch (const rowbits::Error &error) {
        return error.code() == ROWBITS_ERROR_OCCUPIED && refusal_without_exceptions(position) == error.code() ? 0 : 1;
    }
    return 1;
}
#else
rowbits_status refusal_without_exceptions(rowbits_go_position position) {
    return empty_board()->play(0) ? Position(position).play(0).code() : ROWBITS_OK;
}
#endif
