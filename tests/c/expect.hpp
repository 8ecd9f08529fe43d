// What the C++ tests share. Each is built with exceptions and without.

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <rowbits.hpp>

using namespace rowbits;

static int passed, failed;

#define EXPECT(...) ((__VA_ARGS__) ? passed++ : (std::printf("line %d: %s\n", __LINE__, #__VA_ARGS__), failed++))

#if ROWBITS_EXCEPTIONS
template <class Call>
rowbits_status code_of(Call call) {
    try {
        call();
    } catch (const Error &error) {
        EXPECT(std::strcmp(error.what(), rowbits_status_message(error.code())) == 0);
        return error.code();
    }
    return ROWBITS_OK;
}
#define CODE(...) code_of([&] { static_cast<void>(__VA_ARGS__); })
#define VALUE(...) (__VA_ARGS__)
#else
#define CODE(...) (__VA_ARGS__).code()
#define VALUE(...) (*(__VA_ARGS__))
#endif

#define OK(...) EXPECT(CODE(__VA_ARGS__) == ROWBITS_OK)
#define REFUSED(error, ...) EXPECT(CODE(__VA_ARGS__) == ROWBITS_ERROR_##error)

static int report() {
    std::printf("%d passed, %d failed\n", passed, failed);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
