#define WLF_SHA2_BITS 256
#define SHA2_ABSORB wlf_sha256_absorb
#include "engines/portable/sha2_absorb.h"
