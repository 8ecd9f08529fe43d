/* Tells rust.cmake what the compiler builds for, with all of the project's flags. It fails on purpose: every
 * compiler prints a name that is not declared, such as rowbits_is_x86_64_on_gnu_with_8, and nothing has to run. */

#if defined __x86_64__ && !defined __ILP32__ || defined _M_X64 && !defined _M_ARM64EC
#define PROBE_CPU x86_64
#elif defined __AARCH64EL__ && !defined __ILP32__ && !defined __arm64e__ || defined _M_ARM64
#define PROBE_CPU aarch64
#elif defined __i386__ || defined _M_IX86
#define PROBE_CPU i686
#else
#define PROBE_CPU other
#endif

#if defined __ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__
#define PROBE_SYSTEM darwin
#elif defined _MSC_VER
#define PROBE_SYSTEM msvc
#elif defined __MINGW32__
#define PROBE_SYSTEM mingw
#elif defined __linux__ && !defined __ANDROID__ && defined __has_include
/* musl has no macro of its own, but only glibc has this header. */
#if __has_include(<gnu-versions.h>)
#define PROBE_SYSTEM gnu
#else
#define PROBE_SYSTEM musl
#endif
#else
#define PROBE_SYSTEM other
#endif

#if defined __SIZEOF_POINTER__
#define PROBE_POINTER __SIZEOF_POINTER__
#elif defined _WIN64
#define PROBE_POINTER 8
#else
#define PROBE_POINTER 4
#endif

#define JOIN(cpu, system, pointer) rowbits_is_##cpu##_on_##system##_with_##pointer
#define NAME(cpu, system, pointer) JOIN(cpu, system, pointer)
int probe = NAME(PROBE_CPU, PROBE_SYSTEM, PROBE_POINTER);
