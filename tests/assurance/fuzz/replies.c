/* What the PKCS #11 module makes of an agent's reply. */
#include "host/pkcs11/replies.h"

#include "tests/assurance/fuzz/input.h"

#define ZEROES "00000000000000000000000000000000"

static const char genuine[] =
    "{\"version\": 1, \"keys\": [{\"fingerprint\": \"" ZEROES
    "\", \"params\": "
    "\"LMS_SHA256_M32_H10_W4_H5_W8\", \"public_key\": \"000000020000000600000003" ZEROES
        ZEROES ZEROES "\", \"remaining\": 7, \"allowed\": 5}, {\"fingerprint\": \"" ZEROES
    "\", \"params\": "
    "\"SLH-DSA-SHA2-128s\", \"public_key\": \"" ZEROES ZEROES
    "\", \"remaining\": null, "
    "\"allowed\": null, \"prehash\": \"sha256\"}], \"message\": \"a \\\"size\\\": 1\"}\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static agent_key keys[MAX_KEYS];
  input in = {data, data + size};
  const buffer whole = {(uint8_t *)genuine, sizeof genuine};
  buffer line = resized(whole, take_size(&in, whole.size) + 1);
  line.bytes[--line.size] = 0;
  edit(&in, line);
  const bool is_genuine = same(line, whole);

  char text[16];
  uint64_t number;
  bool has_size = reply_number((char *)line.bytes, "size", &number);
  bool has_message = reply_text((char *)line.bytes, "message", text, sizeof text);
  for (const char *c = text; has_message && *c; c++) CHECK(*c >= ' ');
  size_t count = reply_keys((char *)line.bytes, keys);
  for (size_t i = 0; i < count; i++) {
    CHECK(wlf_signature_bytes(&keys[i].key.params) && strlen(keys[i].fingerprint) == 2 * ID_BYTES);
  }
  CHECK(!is_genuine || (!has_size && has_message && count == 2 && keys[0].remaining == 5 &&
                        !keys[1].is_counted && keys[1].only == WLF_PREHASH_SHA256));
  free(line.bytes);
  return 0;
}
