/* Any bytes, of any length, decode to a key of a real set, or to one whose n is 0. */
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

  wlf_params made;
  PROVE(wlf_params_make(&made, p->family, p->h, p->d, 1u << p->log_w) == WLF_OK);
#define SAME(member) PROVE(made.member == p->member)
  SAME(hash), SAME(n), SAME(padding), SAME(tree_height), SAME(index_bytes), SAME(len1), SAME(len);
  PROVE(p->h <= 8 * p->index_bytes && p->index_bytes <= sizeof(uint64_t));
  PROVE(p->tree_height >= 1 && p->tree_height <= WLF_MAX_TREE_HEIGHT);
  COVER(p->standard && p->d == 12);
  COVER(!p->standard && p->len == 522 && p->d == 60);
}
