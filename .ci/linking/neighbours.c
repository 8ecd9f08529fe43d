/* Uses libm and other Rust libraries beside rowbits. */

#include <assert.h>
#include <errno.h>
#include <math.h>

#include <rowbits.h>

bool neighbour_catches(void);
/* rowbits has no call that panics, so this is from a library that was sealed in the same way. */
bool rowbits_catches(void);

int main(void) {
    rowbits_go_position position;
    assert(rowbits_go_position_init(&position, 9, 9, false) == ROWBITS_OK);
    assert(neighbour_catches() && rowbits_catches());

#ifndef __APPLE__
    /* Rust's functions of these names leave errno alone, as Apple's do. */
    volatile double negative = -1, zero = 0;
    errno = 0;
    assert(isnan(sqrt(negative)) && errno == EDOM);
    errno = 0;
    assert(isnan(fmod(negative, zero)) && errno == EDOM);
#endif
    return 0;
}
