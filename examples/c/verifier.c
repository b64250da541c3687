/* Verifies a message of any size, against a raw XMSS public key.
 *
 *   verifier PUB SIG < MESSAGE
 *
 * The exit status is 0 if the signature is valid, 1 if it is not, and 2 for anything else. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <winterleaf/winterleaf.h>

static size_t load(const char *path, uint8_t *bytes, size_t room) {
  FILE *file = fopen(path, "rb");
  if (!file) err(2, "%s", path);
  size_t size = fread(bytes, 1, room, file);
  if (ferror(file)) err(2, "%s", path);
  fclose(file);
  return size;
}

int main(int argc, char **argv) {
  if (argc != 3) errx(2, "usage: verifier PUB SIG < MESSAGE");

  /* Each buffer has a byte to spare, so that the library sees a file that is too long. */
  uint8_t raw[4 + 2 * WLF_MAX_N + 1];
  wlf_public_key key;
  wlf_status status = wlf_public_key_decode(&key, WLF_XMSS, raw, load(argv[1], raw, sizeof raw));
  if (status != WLF_OK) errx(2, "%s: %s", argv[1], wlf_status_text(status));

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
