/* The numbers of one layer of trees. The shared code takes them from here and not from the
 * parameter set, so each layer of a key may have its own. */
#ifndef WLF_CORE_SHAPE_H
#define WLF_CORE_SHAPE_H

#include "core/bytes.h"
#include "winterleaf/params.h"

enum { WLF_TALLEST_TREE = 25 }; /* of any scheme */

typedef struct wlf_shape {
  uint8_t n;      /* bytes in a value */
  uint8_t height; /* of each of its trees */
  uint8_t below;  /* the heights of the layers under it, added up */
  uint8_t log_w;
  uint16_t len1, len; /* the chains that carry the digest, and those with the checksum's */

  /* Its part of a signature: where that starts, its size, and where in it the chains' values
   * and the authentication path start. */
  size_t at, bytes, values_at, path_at;
} wlf_shape;

/* Where all layers are alike, and follow `head` bytes from the bottom one up. Each is a WOTS+
 * signature and a path. */
WLF_FOLDED wlf_shape wlf_shape_alike(const wlf_params *p, size_t head, uint32_t layer) {
  size_t wots_bytes = (size_t)p->len * p->n;
  size_t bytes = wots_bytes + (size_t)p->tree_height * p->n;
  return (wlf_shape){.n = p->n,
                     .height = p->tree_height,
                     .below = (uint8_t)(layer * p->tree_height),
                     .log_w = p->log_w,
                     .len1 = p->len1,
                     .len = p->len,
                     .at = head + (size_t)layer * bytes,
                     .bytes = bytes,
                     .path_at = wots_bytes};
}

#endif
