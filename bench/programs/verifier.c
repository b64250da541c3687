/* The least that a bootloader calls. */
#include "winterleaf/verify.h"

enum { KEY_BYTES = 68, SIGNATURE_BYTES = 2500 };

wlf_verdict _start(const uint8_t *raw_key, const uint8_t *signature, const void *image,
                   size_t size);

wlf_verdict _start(const uint8_t *raw_key, const uint8_t *signature, const void *image,
                   size_t size) {
  wlf_public_key key;
  wlf_public_key_decode(&key, WLF_XMSS, raw_key, KEY_BYTES);
  return wlf_verify(NULL, &key, image, size, signature, SIGNATURE_BYTES);
}
