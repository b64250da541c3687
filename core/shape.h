/* The numbers of one layer of trees. The shared code takes them from here and not from the
 * parameter set, so each layer of a key may have its own. */
#ifndef WLF_CORE_SHAPE_H
#define WLF_CORE_SHAPE_H

#include "winterleaf/base.h"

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

#endif
