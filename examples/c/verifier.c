/* Verifies a message of any size, against a public key: the PEM that `winterleaf keygen` writes,
 * or a raw XMSS key.
 *
 *   verifier PUB SIG < MESSAGE
 *
 * The exit status is 0 if the signature is valid, 1 if it is not, and 2 for anything else. */
#define _GNU_SOURCE
#include <ctype.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <winterleaf/winterleaf.h>

static size_t load(const char *path, uint8_t *bytes, size_t room) {
  FILE *file = fopen(path, "rb");
  if (!file) err(2, "%s", path);
  size_t size = fread(bytes, 1, room, file);
  if (ferror(file)) err(2, "%s", path);
  fclose(file);
  return size;
}

/* Decodes the base64 up to the END line, in place. Returns its size, or 0 if it is damaged. */
static size_t decode_base64(char *text) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  size_t size = 0;
  unsigned bits = 0, count = 0;
  for (const char *at = text; *at != '-'; at++) {
    if (isspace((unsigned char)*at) || *at == '=') continue;
    const char *digit = memchr(digits, *at, 64);
    if (!digit) return 0;
    bits = bits << 6 | (unsigned)(digit - digits), count += 6;
    if (count >= 8) text[size++] = (char)(bits >> (count -= 8));
  }
  return size;
}

/* RFC 9802's SubjectPublicKeyInfo: an algorithm that ends in 34 for XMSS or 35 for XMSS^MT, and the
 * raw key in a BIT STRING. A length above 127 takes a second byte. */
static wlf_status decode_der(wlf_public_key *key, const uint8_t *der, size_t size) {
  static const uint8_t algorithm[] = {0x30, 10, 6, 8, 0x2b, 6, 1, 5, 5, 7, 6};
  size_t wide = size > 130, last = 2 + wide + sizeof algorithm, raw = last + 4 + wide;
  if (size < raw) return WLF_ERR_LENGTH;
  if (memcmp(der + 2 + wide, algorithm, sizeof algorithm) != 0) return WLF_ERR_PARAMS;
  if (der[last] != 34 && der[last] != 35) return WLF_ERR_PARAMS;
  return wlf_public_key_decode(key, der[last] == 34 ? WLF_XMSS : WLF_XMSSMT, der + raw, size - raw);
}

static void load_key(wlf_public_key *key, const char *path) {
  static const char begin[] = "-----BEGIN PUBLIC KEY-----";
  static char text[1 << 16];
  size_t size = load(path, (uint8_t *)text, sizeof text - 1);
  char *pem = strcasestr(text, begin);
  if (pem) pem += strlen(begin);
  wlf_status status = pem ? decode_der(key, (uint8_t *)pem, decode_base64(pem))
                          : wlf_public_key_decode(key, WLF_XMSS, (uint8_t *)text, size);
  if (status != WLF_OK)
    errx(2, "%s is no PEM or raw public key: %s", path, wlf_status_text(status));
}

int main(int argc, char **argv) {
  if (argc != 3) errx(2, "usage: verifier PUB SIG < MESSAGE");

  wlf_public_key key;
  load_key(&key, argv[1]);

  /* A byte to spare, so that the library sees a signature that is too long. */
  size_t room = wlf_signature_bytes(&key.params) + 1;
  uint8_t *signature = malloc(room);
  if (!signature) err(2, "malloc");
  size_t size = load(argv[2], signature, room);

  /* An error in any call makes the verdict invalid. */
  wlf_verifier verifier;
  wlf_verify_begin(&verifier, wlf_engine_best(&key.params), &key, signature, size);
  static uint8_t part[1 << 16];
  while ((size = fread(part, 1, sizeof part, stdin)) > 0) wlf_verify_update(&verifier, part, size);
  if (ferror(stdin)) err(2, "the message");
  if (wlf_verify_finish(&verifier) != WLF_VALID) errx(1, "%s", wlf_status_text(verifier.status));

  free(signature);
  return 0;
}
