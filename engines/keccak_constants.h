/* The constants of Keccak-f[1600] (FIPS 202, section 3.2). Narrower lanes take their low bits. */
#ifndef WLF_ENGINES_KECCAK_CONSTANTS_H
#define WLF_ENGINES_KECCAK_CONSTANTS_H

#include "core/bytes.h"

#ifdef WLF_KECCAK_INTERLEAVED
/* Those of Keccak-f[400] with each bit doubled, for two interleaved states. */
static const uint32_t keccak_iota[] = {0x00000003, 0xc000c00c, 0xc000c0cc, 0xc0000000, 0xc000c0cf,
                                       0x00000003, 0xc000c003, 0xc00000c3, 0x0000c0cc, 0x0000c0c0,
                                       0xc00000c3, 0x000000cc, 0xc000c0cf, 0x0000c0cf, 0xc000c0c3,
                                       0xc000000f, 0xc000000c, 0x0000c000, 0xc00000cc, 0x000000cc};
#else
static const uint64_t keccak_iota[] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008};
#endif

/* clang-format off */
static const uint8_t keccak_rho[25] = {
     0,  1, 62, 28, 27,
    36, 44,  6, 55, 20,
     3, 10, 43, 25, 39,
    41, 45, 15, 21,  8,
    18,  2, 61, 56, 14,
};
/* clang-format on */

#endif
