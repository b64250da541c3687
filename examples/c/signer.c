/* An XMSS signer whose index survives a power cut, and which several processes may run at once.
 *
 *   signer new FOLDER XMSS-SHA2_10_256
 *   signer sign FOLDER < MESSAGE > SIG
 *
 * FOLDER holds `pub`, `seeds` and `next`. Unlike the `winterleaf` command, this leaves the seeds
 * unencrypted, rebuilds the tree in each run, and cannot notice a copy: never copy or restore it.
 */
#define _DEFAULT_SOURCE
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>
#include <winterleaf/winterleaf.h>

static wlf_private_key key;
static uint8_t seeds[3 * WLF_MAX_N], raw[4 + 2 * WLF_MAX_N];

static void wipe(void) {
  wlf_wipe(&key, sizeof key);
  wlf_wipe(seeds, sizeof seeds);
}

static void check(wlf_status status) {
  if (status != WLF_OK) errx(2, "%s", wlf_status_text(status));
}

static void *allocate(size_t size) {
  void *memory = malloc(size);
  if (!memory) err(2, "malloc");
  return memory;
}

/* Enters the key's folder, and locks it until this process ends. */
static int enter(const char *path) {
  int folder = open(path, O_RDONLY | O_DIRECTORY);
  if (folder < 0 || flock(folder, LOCK_EX) != 0 || fchdir(folder) != 0) err(2, "%s", path);
  return folder;
}

static size_t load(const char *name, void *bytes, size_t room) {
  int file = open(name, O_RDONLY);
  ssize_t size = file < 0 ? -1 : read(file, bytes, room);
  if (size < 0) err(2, "%s", name);
  close(file);
  return (size_t)size;
}

/* A crash leaves the old content or the new. Once this returns true, it leaves the new. */
static bool store(int folder, const char *name, const void *bytes, size_t size) {
  int draft = open("draft", O_WRONLY | O_CREAT | O_TRUNC, 0600);
  if (draft < 0) return false;
  bool written = write(draft, bytes, size) == (ssize_t)size && fsync(draft) == 0;
  close(draft);
  return written && rename("draft", name) == 0 && fsync(folder) == 0;
}

/* The index hook. The complement lets `load_next` notice damage. */
static bool store_next(void *folder, uint64_t next) {
  uint64_t words[2] = {next, ~next};
  return store(*(int *)folder, "next", words, sizeof words);
}

static uint64_t load_next(void) {
  uint64_t words[2];
  if (load("next", words, sizeof words) != sizeof words || words[0] != ~words[1]) {
    errx(2, "the index is damaged, so this key must not sign again");
  }
  return words[0];
}

/* With a wlf_store in place of NULL, the tree would be built only once. */
static wlf_paths *new_cache(void) {
  wlf_paths *paths;
  size_t size = wlf_cache_bytes(&key.pub.params);
  check(wlf_cache_init(&paths, allocate(size), size, &key, NULL));
  return paths;
}

static void make_key(const char *path, const char *name) {
  wlf_params params;
  check(wlf_params_from_name(&params, name));
  if (params.d > 1) errx(2, "a key of several layers needs a wlf_store: see winterleaf/cache.h");
  if (params.scheme != WLF_XMSS) errx(2, "this example reads its key back as XMSS");
  if (mkdir(path, 0700) != 0) err(2, "%s", path);
  int folder = enter(path);

  size_t seed_bytes = 3 * (size_t)params.n, raw_bytes = wlf_public_key_bytes(&params);
  if (getentropy(seeds, seed_bytes) != 0) err(2, "getentropy");
  check(wlf_private_key_init(&key, &params, WLF_SP800_208, seeds, seed_bytes));
  check(wlf_keygen(wlf_engine_best(&params), &key, new_cache()));
  check(wlf_public_key_encode(&key.pub, raw, raw_bytes));
  if (!store(folder, "seeds", seeds, seed_bytes) || !store(folder, "pub", raw, raw_bytes) ||
      !store_next(&folder, 0)) {
    err(2, "%s", path);
  }
}

static void sign(const char *path) {
  int folder = enter(path);
  wlf_public_key pub;
  check(wlf_public_key_decode(&pub, WLF_XMSS, raw, load("pub", raw, sizeof raw)));
  size_t seed_bytes = load("seeds", seeds, sizeof seeds);
  check(wlf_private_key_init(&key, &pub.params, WLF_SP800_208, seeds, seed_bytes));
  memcpy(key.pub.root, pub.root, sizeof pub.root);

  /* The index is on the disk before any signature exists. */
  wlf_counter counter = {load_next(), UINT64_C(1) << pub.params.h, store_next, &folder};
  wlf_reservation reservation;
  check(wlf_reserve(&reservation, &key, &counter, 1));

  /* A verifier reads along, so that a faulty signature never leaves. */
  const wlf_engine *engine = wlf_engine_best(&pub.params);
  size_t size = wlf_signature_bytes(&pub.params);
  uint8_t *signature = allocate(size);
  wlf_signer signer;
  wlf_verifier verifier;
  check(wlf_sign_begin(&signer, engine, &key, &reservation, signature, size));
  check(wlf_verify_begin(&verifier, engine, &pub, signature, size));
  static uint8_t part[1 << 16];
  for (size_t got; (got = fread(part, 1, sizeof part, stdin)) > 0;) {
    check(wlf_sign_update(&signer, part, got));
    check(wlf_verify_update(&verifier, part, got));
  }
  if (ferror(stdin)) err(2, "the message");
  check(wlf_sign_finish(&signer, new_cache()));
  if (wlf_verify_finish(&verifier) != WLF_VALID) errx(2, "the signature is faulty, and withheld");

  if (fwrite(signature, size, 1, stdout) != 1 || fflush(stdout) != 0) err(2, "the signature");
  free(signature);
}

int main(int argc, char **argv) {
  atexit(wipe);
  if (argc == 4 && strcmp(argv[1], "new") == 0) {
    make_key(argv[2], argv[3]);
  } else if (argc == 3 && strcmp(argv[1], "sign") == 0) {
    sign(argv[2]);
  } else {
    errx(2, "usage: signer new FOLDER PARAMS, or signer sign FOLDER < MESSAGE > SIG");
  }
  return 0;
}
