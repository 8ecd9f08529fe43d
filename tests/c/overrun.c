/* Lies about a buffer's length. The sanitizer must catch the library's write, or it is not watching. */

#include <stdlib.h>

#include <rowbits.h>

int main(void) {
    rowbits_go_set set = {{0}};
    size_t *too_small = malloc(sizeof(size_t) - 1);
    rowbits_status status = rowbits_go_set_count(&set, too_small);
    free(too_small);
    return status;
}
