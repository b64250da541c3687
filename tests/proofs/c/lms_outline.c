/* Any bytes, of any length, are outlined without a read outside them. An outline's levels have real
 * types and leaves, and the last ends with the last byte. */
#include "core/lms_set.h"
#include "tests/proofs/c/any.h"

/* Each reading may give anything, as flash that changes under the verifier would. */
uint32_t wlf_load_be32_instead(const uint8_t *at) {
  READABLE(at, 4);
  return ANY(uint32_t);
}

int main(void) {
  wlf_hss_outline outline;
  size_t size;
  wlf_status status = wlf_hss_outline_of(&outline, any_bytes(size), size);
  COVER(status == WLF_ERR_INDEX);
  if (status != WLF_OK) return 0;

  PROVE(outline.levels >= 1 && outline.levels <= WLF_MAX_LEVELS);
  for (size_t i = 0; i < outline.levels; i++) {
    const wlf_hss_level level = outline.level[i];
    PROVE(wlf_is_lms_type(level.types.lms) && wlf_is_lmots_type(level.types.lmots));
    PROVE(level.height <= WLF_TALLEST_TREE && level.q >> level.height == 0);
    PROVE(level.at < level.end && (i + 1 < outline.levels || level.end == size));
  }
  COVER(outline.levels == WLF_MAX_LEVELS);
}
