/* The kernels are loops over constants, which the compiler must unroll and fold away. */
#ifndef WLF_ENGINES_UNROLL_H
#define WLF_ENGINES_UNROLL_H

#define INLINE static inline __attribute__((always_inline, unused))

/* For code that several callers share, so that the hot loops fit the instruction cache. */
#define SHARED static __attribute__((noinline, unused))

#if defined(__OPTIMIZE_SIZE__) || (!defined(__clang__) && __GNUC__ < 8)
#define UNROLLED
#define ROLLED
#elif defined(__clang__)
/* Plain `unroll` would unroll by four before inlining gives the count, and then never again. */
#define UNROLLED _Pragma("clang loop unroll(full)")
#define ROLLED _Pragma("nounroll")
#else
#define UNROLLED _Pragma("GCC unroll 200")
#define ROLLED _Pragma("GCC unroll 1")
#endif

#endif
