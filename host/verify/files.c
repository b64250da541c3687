#include "host/verify/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "core/set.h"
#include "host/verify/system.h"
#include "winterleaf/lms.h"

enum { MAX_FILE_BYTES = 4 << 20, CHUNK_BYTES = 1 << 16, SPARE_BYTES = 4 };

static const char *label_of(const char *name) { return strcmp(name, "-") ? name : "the input"; }

static problem file_error(const char *name) {
  const char *advice = errno == ENOENT ? " Check the path." : "";
  return PROBLEM(BAD_FILE, "%s: %s.%s", label_of(name), strerror(errno), advice);
}

static problem unreadable(const char *name, const char *what, const char *why) {
  return PROBLEM(BAD_INPUT, "cannot read %s as %s: %s.", label_of(name), what, why);
}

static bool has_marker(span data, const char *marker) {
  return data.size >= strlen(marker) && memcmp(data.bytes, marker, strlen(marker)) == 0;
}

static bool is_own_private_key(span data) {
  return has_marker(data, "WLF private key\n") || has_marker(data, "WLF device key\n") ||
         has_marker(data, "WLF checkpoint 1\n") || has_marker(data, "SQLite format 3");
}

/* Reads a key or a signature, with a zero after it. Free `content` even after a problem. */
static problem read_small(const char *name, const char *what, span *content) {
  *content =
      (span){malloc(MAX_FILE_BYTES + SPARE_BYTES), 0}; /* zeroing so much would take milliseconds */
  FILE *file = content->bytes ? open_input(name) : NULL;
  if (!file) return file_error(name);
  content->size = fread(content->bytes, 1, MAX_FILE_BYTES + 1, file);
  content->bytes[content->size] = 0;
  problem found = {0};
  if (ferror(file)) {
    found = file_error(name);
  } else if (is_own_private_key(*content)) {
    found = unreadable(name, what, "it is a private key of Winterleaf's");
  } else if (content->size > MAX_FILE_BYTES) {
    found = unreadable(name, what, "it has more than 4 MiB. Check that it is the right file");
  }
  fclose(file);
  return found;
}

problem load_keys(keyring *ring, const char *pub, const wlf_params *params) {
  span content;
  problem found = read_small(pub, "a public key", &content);
  const char *refusal = found.cause ? NULL : add_keys(ring, pub, content, params);
  free(content.bytes);
  return refusal ? unreadable(pub, "a public key", refusal) : found;
}

static const char not_a_signature[] = "it is a key or a certificate. Give the signature here";

static const char *count_block(void *size, const char *label, span block) {
  *(size_t *)size += block.size;
  return strstr(label, "KEY") || strstr(label, "CERTIFICATE") ? not_a_signature : NULL;
}

/* Free `signature` even after a problem. */
static problem read_signature(const char *sig, const char *file, span *signature) {
  size_t size = 0;
  problem found = read_small(sig, "a signature", signature);
  const char *refusal = found.cause ? NULL : unwrap(*signature, count_block, &size);
  signature->size = refusal ? 0 : size;
  if (!refusal) return found;
  if (refusal == not_a_signature) return unreadable(sig, "a signature", refusal);
  return PROBLEM(INVALID_SIGNATURE, "invalid signature on %s: the signature cannot be decoded: %s.",
                 label_of(file), refusal);
}

/* Whether an HSS signature has all the levels that --params has named. */
static bool has_levels(const wlf_params *params, span signature) {
  wlf_hss_outline outline;
  if (params->scheme != WLF_HSS ||
      wlf_hss_outline_of(&outline, signature.bytes, signature.size) != WLF_OK)
    return true;
  for (size_t i = 0; i < outline.levels && params->types[i].lms != 0; i++) {
    if (memcmp(&outline.level[i].types, &params->types[i], sizeof *params->types) != 0)
      return false;
  }
  return true;
}

static wlf_status begin(wlf_verifier *verifier, const trusted_key *by, span signature) {
  const wlf_engine *engine = wlf_engine_portable();
  if (wlf_is_stateless(&by->key.params)) {
    return wlf_slh_dsa_verify_begin(verifier, engine, &by->key, &by->mode, signature.bytes,
                                    signature.size);
  }
  wlf_verify_begin(verifier, engine, &by->key, signature.bytes, signature.size);
  if (verifier->status == WLF_OK && !has_levels(&by->key.params, signature))
    verifier->status = WLF_ERR_MISMATCH;
  return verifier->status;
}

/* HSS's form starts with no signed keys. read_small has left room for that. */
static span in_hss_form(span bare) {
  memmove(bare.bytes + 4, bare.bytes, bare.size);
  memset(bare.bytes, 0, 4);
  return (span){bare.bytes, bare.size + 4};
}

/* Whether the bytes have the length and the index of a signature by one of the keys. */
static bool fits(const keyring *ring, span signature) {
  for (const trusted_key *each = ring->keys; each < ring->keys + ring->count; each++) {
    wlf_verifier verifier;
    if (begin(&verifier, each, signature) == WLF_OK) return true;
  }
  return false;
}

/* CMS has id-signedData after a header of 2 to 6 bytes, and COSE_Sign1 starts with its tag. */
static bool is_envelope(span data) {
  for (size_t at = 2; at <= 6 && at < data.size; at++) {
    span rest = {data.bytes + at, data.size - at};
    if (has_marker(rest, "\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02")) return true;
  }
  return has_marker(data, "\xd2\x84");
}

/* Where no signature fits, the files themselves may show the reason. Returns that, or NULL. */
static const char *find_mistake(const keyring *ring, const char *file, span signature,
                                bool lacks_signature) {
  if (is_envelope(signature)) {
    return "has a CMS or COSE signature, which this program does not read. Use `winterleaf verify`";
  }
  if (is_stream(file)) return NULL;
  span content;
  size_t size = 0;
  problem found = read_small(file, "a signature", &content);
  const char *mistake = NULL;
  if (lacks_signature && (has_marker(content, "WLF-BOOT") || has_marker(content, "WOLF"))) {
    mistake = "is a boot image, which this program does not read. Use `winterleaf verify`";
  } else if (!found.cause && !unwrap(content, count_block, &size) &&
             (fits(ring, (span){content.bytes, size}) ||
              fits(ring, in_hss_form((span){content.bytes, size})))) {
    mistake = "looks like a signature. Name the signed file first, and the signature after --sig";
  }
  free(found.message), free(content.bytes);
  return mistake;
}

static char *explain(const keyring *ring, wlf_status status, size_t size) {
  if (ring->count > 1) {
    return formatted("none of the %lu keys made it for this content", (unsigned long)ring->count);
  }
  const trusted_key *only = ring->keys;
  size_t expected = wlf_signature_bytes(&only->key.params);
  if (status != WLF_ERR_LENGTH || expected == 0) return formatted("%s", wlf_status_text(status));
  if (ring->takes_bare) return formatted("the signature is not this key's in the format lms");
  if (only->key.params.scheme == WLF_HSS && only->key.params.d == 1 && size + 4 == expected) {
    return formatted(
        "the signature has the length of LMS's bare form; if that is meant, add --format lms");
  }
  wlf_params other;
  if (only->assumed_xmss &&
      wlf_params_from_oid(&other, WLF_XMSSMT, only->key.params.oid) == WLF_OK &&
      other.n == only->key.params.n && wlf_signature_bytes(&other) == size) {
    char name[WLF_NAME_BYTES];
    wlf_params_name(&other, name);
    return formatted(
        "the raw key was read as %s, but the signature fits XMSS^MT; "
        "if that is what the key is, add --params %s",
        only->set, name);
  }
  return formatted("the signature has %lu bytes, but one of %s has %lu", (unsigned long)size,
                   only->set, (unsigned long)expected);
}

/* An error in any of the library's calls makes that key's verdict invalid. */
static void verify(const keyring *ring, FILE *message, span signature, outcome *o) {
  static uint8_t chunk[CHUNK_BYTES];
  wlf_verifier *verifiers = allocate(ring->count, sizeof *verifiers);
  bool any_fits = false;
  for (size_t i = 0; i < ring->count; i++) {
    any_fits |= begin(&verifiers[i], &ring->keys[i], signature) == WLF_OK;
  }
  for (size_t size; any_fits && (size = fread(chunk, 1, sizeof chunk, message)) > 0;) {
    for (size_t i = 0; i < ring->count; i++) wlf_verify_update(&verifiers[i], chunk, size);
  }
  if (ferror(message)) o->problem = file_error(o->file);
  for (size_t i = 0; i < ring->count && !o->problem.cause; i++) {
    if (wlf_verify_finish(&verifiers[i]) != WLF_VALID) continue;
    o->signer = &ring->keys[i],
    o->index = wlf_is_stateless(&o->signer->key.params) ? UINT64_MAX : verifiers[i].index;
  }
  if (!o->signer && !o->problem.cause) {
    char *why = explain(ring, verifiers->status, signature.size);
    o->problem = PROBLEM(INVALID_SIGNATURE, "invalid signature on %s: %s.", label_of(o->file), why);
    free(why);
  }
  free(verifiers);
}

static void check_message(const keyring *ring, FILE *message, const char *sig, outcome *o) {
  span signature;
  char *path = sig ? formatted("%s", sig) : formatted("%s.sig", o->file);
  o->problem = read_signature(path, o->file, &signature);
  if (!o->problem.cause && ring->takes_bare) signature = in_hss_form(signature);
  if (!o->problem.cause) verify(ring, message, signature, o);
  if (!o->signer && !fits(ring, signature)) {
    const char *mistake =
        find_mistake(ring, o->file, signature, !sig && o->problem.cause == BAD_FILE);
    if (mistake) {
      free(o->problem.message);
      o->problem = PROBLEM(BAD_INPUT, "%s %s.", o->file, mistake);
    }
  }
  free(path), free(signature.bytes);
}

outcome check_file(const keyring *ring, const char *file, const char *sig) {
  outcome o = {.file = file};
  FILE *message;
  if (is_folder(file)) {
    o.problem = PROBLEM(BAD_INPUT,
                        "%s is a folder, which this program checks in two steps. In that folder, "
                        "run `winterleaf-verify --pub PUB SHA256SUMS && sha256sum -c SHA256SUMS`.",
                        label_of(file));
  } else if (!sig && strcmp(file, "-") == 0) {
    o.problem = PROBLEM(BAD_INPUT, "a stream has no FILE.sig beside it; name the signature's file");
  } else if (!(message = open_input(file))) {
    o.problem = file_error(file);
  } else {
    check_message(ring, message, sig, &o);
    fclose(message);
  }
  return o;
}
