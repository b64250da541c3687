/* Any bytes, of any length, are outlined without a read outside them. An outline's levels have real
 * types and leaves, and lie one after another up to the last byte. */
#include "core/lms_set.h"
#include "tests/proofs/c/any.h"

int main(void) {
  wlf_hss_outline outline;
  size_t size;
  wlf_status status = wlf_hss_outline_of(&outline, any_bytes(size), size);
  COVER(status == WLF_ERR_INDEX);
  if (status != WLF_OK) return 0;

  size_t i = ANY(size_t);
  PROVE(outline.levels >= 1 && outline.levels <= WLF_MAX_LEVELS);
  ASSUME(i < outline.levels);
  const wlf_hss_level level = outline.level[i];
  PROVE(wlf_is_lms_type(level.types.lms) && wlf_is_lmots_type(level.types.lmots));
  PROVE(level.height == wlf_lms_height(level.types) && level.q >> level.height == 0);
  PROVE(level.at == (i ? outline.level[i - 1].end + wlf_lms_tree_key_bytes(level.types) : 4));
  PROVE(level.end == level.at + wlf_lms_tree_shape(level.types).bytes && level.end <= size);
  PROVE(i + 1 < outline.levels || level.end == size);
  COVER(i + 1 == WLF_MAX_LEVELS);
}
