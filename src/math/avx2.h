/* Compiles a function a second time, for processors that have AVX2. Write a wrapper that calls the
 * function, mark the wrapper AK_WITH_AVX2, and call the wrapper instead if AK_HAS_AVX2. AVX2 has no
 * fused multiply-add, so the results have the same bits. */
#ifndef AK_AVX2_H
#define AK_AVX2_H

#if defined(__x86_64__) && defined(__linux__) && defined(__GNUC__)
#define AK_WITH_AVX2 __attribute__((target("avx2"), flatten))
#define AK_HAS_AVX2 __builtin_cpu_supports("avx2")
#else
#define AK_WITH_AVX2
#define AK_HAS_AVX2 0
#endif

#endif
