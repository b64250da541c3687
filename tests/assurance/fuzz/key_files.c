/* What winterleaf-verify makes of a key's file, and of any bytes that it has to print. */
#define _POSIX_C_SOURCE 200809L
#include "host/verify/keys.h"
#include "host/verify/text.h"
#include "tests/assurance/fuzz/input.h"

enum { ROOM = 1024 };

static const uint8_t xmss[68] = {0, 0, 0, 1, 0xfb, 0xff, [67] = 0x3e};
static const uint8_t hss[60] = {0, 0, 0, 1, 0, 0, 0, 6, 0, 0, 0, 3, 0xfb, 0xff, [59] = 0x3e};

/* A file is the header, and then the raw key from `skipped` on. */
#define FORM(header, raw, skipped) {header, sizeof header - 1, raw, sizeof raw, skipped}
static const struct form {
  const char *header;
  size_t size;
  const uint8_t *raw;
  size_t raw_size, skipped;
} forms[] = {
    FORM("", xmss, 0),
    FORM("\x30\x53\x30\x0a\x06\x08\x2b\x06\x01\x05\x05\x07\x06\x22\x03\x45\x00", xmss, 0),
    FORM("\x30\x56\x30\x0b\x06\x09\x04\x00\x7f\x00\x0f\x01\x01\x0d\x00\x03\x47\x00\x04\x44", xmss,
         0),
    FORM("", hss, 0),
    FORM("", hss, 4),
    FORM("\x30\x4e\x30\x0d\x06\x0b\x2a\x86\x48\x86\xf7\x0d\x01\x09\x10\x03\x11\x03\x3d\x00", hss,
         0),
};

static void put_pem(buffer binary, FILE *to) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  fputs("Our key\r\n-----BEGIN PUBLIC KEY-----\n", to);
  for (size_t bit = 0; bit < 8 * binary.size; bit += 6) {
    unsigned next = bit / 8 + 1 < binary.size ? binary.bytes[bit / 8 + 1] : 0;
    fputc(digits[((unsigned)binary.bytes[bit / 8] << 8 | next) >> (10 - bit % 8) & 63], to);
  }
  fputs("=\n-----END PUBLIC KEY-----", to);
}

/* Takes `binary` over. */
static buffer armoured(input *in, buffer binary) {
  unsigned armour = take(in, 1) % 4;
  if (armour == 0) return binary;
  uint8_t text[ROOM], wide[2 * ROOM + 2] = {0xff, 0xfe};
  FILE *to = fmemopen(text, sizeof text, "w");
  for (size_t i = 0; armour == 1 && i < binary.size; i++) fprintf(to, "%02X:", binary.bytes[i]);
  for (unsigned i = 1; i < armour; i++) put_pem(binary, to);
  size_t size = (size_t)ftell(to);
  fclose(to), free(binary.bytes);
  if (take(in, 1) % 2 == 0) return resized((buffer){text, size}, size);
  for (size_t i = 0; i < size; i++) wide[2 + 2 * i] = text[i];
  return resized((buffer){wide, 2 + 2 * size}, 2 + 2 * size);
}

/* Takes `from` over. The zero after the result is its last allocated byte. */
static buffer edited(input *in, buffer from, bool *is_genuine) {
  size_t size = from.size ? take_size(in, from.size) : 0;
  buffer to = resized(from.size ? from : (buffer){(uint8_t[1]){0}, 1}, size + 1);
  to.bytes[to.size = size] = 0;
  edit(in, to);
  *is_genuine &= same(from, to);
  free(from.bytes);
  return to;
}

static void check_printing(void (*put)(const char *, FILE *), buffer bytes) {
  char *shown;
  size_t size;
  FILE *to = open_memstream(&shown, &size);
  put((const char *)bytes.bytes, to);
  fclose(to);
  for (size_t i = 0; i < size; i++) CHECK((uint8_t)shown[i] >= ' ');
  free(shown);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  input in = {data, data + size};
  const struct form f = forms[take(&in, 1) % WLF_COUNT(forms)];
  uint8_t binary[ROOM];
  wlf_copy(wlf_copy(binary, f.header, f.size), f.raw + f.skipped, f.raw_size - f.skipped);
  buffer file = {binary, f.size + f.raw_size - f.skipped};
  bool is_genuine = true;
  file = edited(&in, resized(file, file.size), &is_genuine);
  file = edited(&in, armoured(&in, file), &is_genuine);
  check_printing(put_printable, file), check_printing(put_json_string, file);

  keyring ring = {0};
  const char *refusal = add_keys(&ring, "pub", (span){file.bytes, file.size}, NULL);
  CHECK(refusal ? !is_genuine : ring.count > 0);
  for (size_t i = 0; is_genuine && i < ring.count; i++) {
    CHECK(wlf_public_key_encode(&ring.keys[i].key, binary, f.raw_size) == WLF_OK);
    CHECK(memcmp(binary, f.raw, f.raw_size) == 0);
  }
  free(ring.keys), free(file.bytes);
  return 0;
}
