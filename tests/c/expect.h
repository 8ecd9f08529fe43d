/* What the C tests share. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <rowbits.h>

static int passed, failed;

#define EXPECT(condition) ((condition) ? passed++ : (printf("line %d: %s\n", __LINE__, #condition), failed++))
#define OK(call) EXPECT(rowbits_##call == ROWBITS_OK)
#define REFUSED(error, call) EXPECT(rowbits_##call == ROWBITS_ERROR_##error)
#define AT ROWBITS_GO_POINT

/* The first two run everywhere. */
static const char *const backends[] = {"scalar", "portable", "avx2", "avx512", "neon"};

#define FOR_EACH_BACKEND(...)                                                                   \
    for (size_t b = 0; b < sizeof backends / sizeof *backends; b++)                             \
        if (rowbits_force_backend(backends[b]) != ROWBITS_ERROR_BACKEND || b < 2)               \
        EXPECT(strcmp(rowbits_backend(), backends[b]) == 0), __VA_ARGS__

static int report(void) {
    printf("%d passed, %d failed\n", passed, failed);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
