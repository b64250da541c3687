/* The least that a bootloader calls. */
#include "winterleaf/verify.h"

enum {
  KEY_BYTES = WLF_PUBLIC_KEY_BYTES(WLF_FIXED_FAMILY),
  SIGNATURE_BYTES = WLF_SIGNATURE_BYTES(WLF_FIXED_FAMILY, WLF_FIXED_H, WLF_FIXED_D, WLF_FIXED_LOG_W)
};

wlf_verdict _start(const uint8_t *raw_key, const uint8_t *signature, const void *image,
                   size_t size);

wlf_verdict _start(const uint8_t *raw_key, const uint8_t *signature, const void *image,
                   size_t size) {
  wlf_public_key key;
  wlf_public_key_decode(&key, SCHEME, raw_key, KEY_BYTES);
  return wlf_verify(NULL, &key, image, size, signature, SIGNATURE_BYTES);
}
