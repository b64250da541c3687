/* Any bytes, of any length, decode to a key of a real set, or to one whose n is 0. */
#include "core/lms_set.h"
#include "core/slh_dsa_set.h"
#include "tests/proofs/c/any.h"

int main(void) {
  wlf_public_key key;
  size_t size;
  wlf_status status = wlf_public_key_decode(&key, ANY(wlf_scheme), any_bytes(size), size);
  const wlf_params *p = &key.params;
  COVER(status == WLF_ERR_LENGTH && size > 4);
  if (status != WLF_OK) {
    PROVE(p->n == 0);
    return 0;
  }

  if (p->scheme == WLF_HSS) {
    const wlf_lms_types top = p->types[0];
    PROVE(wlf_is_lms_type(top.lms) && wlf_is_lmots_type(top.lmots));
    PROVE(p->d >= 1 && p->d <= WLF_MAX_LEVELS && p->types[1].lms == 0 &&
          p->h == wlf_lms_height(top));
    PROVE(p->family == wlf_lms_family(top) && p->n == WLF_FAMILY_N(p->family) &&
          size == 28u + p->n);
    COVER(!p->standard && p->d == WLF_MAX_LEVELS);
    return 0;
  }

  if (wlf_is_stateless(p)) {
    PROVE(WLF_SLH_DSA_HAS(p->family, p->h, p->d, 1 << p->log_w) && size == 2u * p->n);
    PROVE(p->d <= WLF_SLH_DSA_LAYERS && p->fors.k <= WLF_FORS_TREES);
    COVER(p->h == 68);
    return 0;
  }

  wlf_params made;
  PROVE(wlf_xmss_params_make(&made, p->family, p->h, p->d, 1u << p->log_w) == WLF_OK);
#define SAME(member) PROVE(made.member == p->member)
  SAME(hash), SAME(n), SAME(padding), SAME(tree_height), SAME(index_bytes), SAME(len1), SAME(len);
  PROVE(p->h <= 8 * p->index_bytes && p->index_bytes <= sizeof(uint64_t));
  PROVE(p->tree_height >= 1 && p->tree_height <= WLF_MAX_TREE_HEIGHT);
  COVER(p->standard && p->d == 12);
  COVER(!p->standard && p->len == 522 && p->d == 60);
}
