/* Runs a function on AVX2 where the processor has it. There is no fused multiply-add in that, so
 * the bits are the same. Mark a wrapper AK_WIDE, and call it in place of the function if
 * ak_is_wide(). */
#ifndef AK_WIDE_H
#define AK_WIDE_H

#include <stdbool.h>

#if defined(__x86_64__) && defined(__linux__) && defined(__GNUC__)
#define AK_WIDE __attribute__((target("avx2"), flatten))
static inline bool ak_is_wide(void) {
    return __builtin_cpu_supports("avx2");
}
#else
#define AK_WIDE
static inline bool ak_is_wide(void) {
    return false;
}
#endif

#endif
