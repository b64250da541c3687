#define WLF_SHA2_BITS 512
#define SHA2_ABSORB wlf_sha512_absorb
#include "engines/portable/sha2_absorb.h"
