/* winterleaf-verify: `winterleaf verify` as a program that needs nothing installed. */
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "host/verify/files.h"
#include "host/verify/system.h"

static const char help[] =
    "Usage: winterleaf-verify --pub PUB [OPTIONS] FILE...\n"
    "\n"
    "Check each FILE's XMSS, LMS or SLH-DSA signature. `-` is standard input.\n"
    "A FILE.sig whose FILE is given too is passed over. The exit status is 0 if all\n"
    "are valid, 1 if any is not, and 2 for anything else.\n"
    "\n"
    "Examples:\n"
    "  winterleaf-verify --pub release.pub firmware.bin\n"
    "  winterleaf-verify --pub ../release.pub SHA256SUMS && sha256sum -c SHA256SUMS\n"
    "\n"
    "Options:\n"
    "  --pub PUB      A public key: PEM, DER, raw or hex. Of several, any one may\n"
    "                 have signed.\n"
    "  --sig SIG      One FILE's signature: raw, hex or base64. [FILE.sig]\n"
    "  --format FORM  raw, or lms for the bare form of one level of HSS. [raw]\n"
    "  --params NAME  The parameter set of a raw XMSS^MT or SLH-DSA key.\n"
    "  --context TEXT SLH-DSA's context.\n"
    "  --prehash HASH SLH-DSA's pre-hash: sha256, sha512, shake128 or shake256.\n"
    "  --json         Print one JSON object.\n"
    "  --version      Show the version and exit.\n"
    "  -h, --help     Show this message and exit.";

typedef struct names {
  const char **items;
  size_t count;
} names;

typedef struct request {
  names pubs, files;
  const char *sig, *form, *params, *context, *prehash;
  const char *answer; /* to --help or --version */
} request;

#define MISUSE(format, ...) PROBLEM(USAGE, format " See `winterleaf-verify --help`.", __VA_ARGS__)

static void append(names *list, const char *name) { list->items[list->count++] = name; }

static problem set_once(const char **value, const char *option) {
  if (*value) return MISUSE("%s is given twice, and takes one value.", option);
  if (!*optarg && strcmp(option, "--context") != 0)
    return MISUSE("%s is given an empty name.", option);
  *value = optarg;
  return (problem){0};
}

/* A downloaded file that is named -h or --pub=KEY must not steer `verify *`. */
static problem check_no_option_is_a_file(int argc, char **argv) {
  for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
    FILE *file = argv[i][0] == '-' && argv[i][1] ? open_input(argv[i]) : NULL;
    if (!file) continue;
    fclose(file);
    return MISUSE("%s is both an option and a file here. Put -- before the files' names.", argv[i]);
  }
  return (problem){0};
}

static problem parse(int argc, char **argv, request *r) {
  enum { PLAIN = 1, PUB, SIG, FORM, PARAMS, CONTEXT, PREHASH, JSON, VERSION };
  static const struct option options[] = {{"pub", required_argument, NULL, PUB},
                                          {"sig", required_argument, NULL, SIG},
                                          {"format", required_argument, NULL, FORM},
                                          {"params", required_argument, NULL, PARAMS},
                                          {"json", no_argument, NULL, JSON},
                                          {"version", no_argument, NULL, VERSION},
                                          {"context", required_argument, NULL, CONTEXT},
                                          {"prehash", required_argument, NULL, PREHASH},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
  problem found = {0};
  opterr = 0;
  for (int at = 1, option; (option = getopt_long(argc, argv, "-:h", options, NULL)) != -1;
       at = optind) {
    switch (option) {
      case PLAIN: append(&r->files, optarg); break;
      case PUB: append(&r->pubs, optarg); break;
      case SIG: found = set_once(&r->sig, "--sig"); break;
      case FORM: found = set_once(&r->form, "--format"); break;
      case PARAMS: found = set_once(&r->params, "--params"); break;
      case CONTEXT: found = set_once(&r->context, "--context"); break;
      case PREHASH: found = set_once(&r->prehash, "--prehash"); break;
      case JSON: break;
      case VERSION: r->answer = "winterleaf-verify, version " WLF_VERSION; break;
      case 'h': r->answer = help; break;
      case ':': return MISUSE("%s needs a value.", argv[at]);
      default: return MISUSE("There is no option %s.", argv[at]);
    }
    if (found.cause) return found;
  }
  while (optind < argc) append(&r->files, argv[optind++]);

  if (r->answer) return argc == 2 ? found : MISUSE("%s", "--help and --version stand alone.");
  if (r->files.count == 0) return MISUSE("%s is missing.", "FILE");
  if (r->pubs.count == 0) return MISUSE("%s is missing.", "--pub");
  if (r->form && strcasecmp(r->form, "raw") != 0 && strcasecmp(r->form, "lms") != 0) {
    return MISUSE("%s is not a format; choose raw or lms.", r->form);
  }
  bool takes_one = r->sig != NULL;
  for (size_t i = 0; i < r->files.count; i++) takes_one |= strcmp(r->files.items[i], "-") == 0;
  if (takes_one && r->files.count > 1) {
    return MISUSE("%s and standard input go with one FILE only.", "--sig");
  }
  return found;
}

/* Even arguments that cannot be parsed get their error as JSON. */
static bool wants_json(int argc, char **argv) {
  for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
    if (strcmp(argv[i], "--json") == 0) return true;
  }
  return false;
}

static problem check_apart(const request *r) {
  names streams = {allocate(r->pubs.count + r->files.count + 1, sizeof(char *)), 0};
  for (size_t i = 0; i < r->pubs.count + r->files.count; i++) {
    const char *name = i < r->pubs.count ? r->pubs.items[i] : r->files.items[i - r->pubs.count];
    if (is_stream(name)) append(&streams, name);
  }
  if (r->sig) append(&streams, r->sig);
  problem found = {0};
  for (size_t i = 0; i < streams.count; i++) {
    for (size_t j = 0; j < i && !found.cause; j++) {
      if (!is_same_stream(streams.items[j], streams.items[i])) continue;
      found = PROBLEM(BAD_INPUT, "%s and %s are one stream. Give one of them as a file.",
                      streams.items[j], streams.items[i]);
    }
  }
  free(streams.items);
  return found;
}

static problem set_modes(const request *r, keyring *ring) {
  static const char *const prehashes[] = {[WLF_PREHASH_SHA256] = "sha256",
                                          [WLF_PREHASH_SHA512] = "sha512",
                                          [WLF_PREHASH_SHAKE128] = "shake128",
                                          [WLF_PREHASH_SHAKE256] = "shake256"};
  wlf_slh_dsa_mode mode = {r->context, r->context ? strlen(r->context) : 0, WLF_PURE};
  for (size_t i = 0; r->prehash && i < sizeof prehashes / sizeof *prehashes; i++) {
    if (prehashes[i] && strcasecmp(r->prehash, prehashes[i]) == 0) mode.prehash = (wlf_prehash)i;
  }
  if (r->prehash && mode.prehash == WLF_PURE) return MISUSE("%s is not a pre-hash.", r->prehash);
  if (mode.context_size > WLF_MAX_CONTEXT_BYTES) {
    return PROBLEM(BAD_INPUT, "a context has at most %d bytes.", WLF_MAX_CONTEXT_BYTES);
  }
  for (trusted_key *each = ring->keys; each < ring->keys + ring->count; each++) {
    const char *refusal = set_mode(each, mode);
    if (refusal) return PROBLEM(BAD_INPUT, "%s is a key of %s: %s.", each->pub, each->set, refusal);
  }
  return (problem){0};
}

static problem load_ring(const request *r, keyring *ring) {
  wlf_params params;
  if (r->params && wlf_params_from_name(&params, r->params) != WLF_OK) {
    return PROBLEM(BAD_INPUT, "%s is not a parameter set, as XMSSMT-SHA2_20/2_256 is.", r->params);
  }
  problem found = {0};
  for (size_t i = 0; i < r->pubs.count && !found.cause; i++) {
    found = load_keys(ring, r->pubs.items[i], r->params ? &params : NULL);
  }
  ring->takes_bare = r->form && strcasecmp(r->form, "lms") == 0;
  for (size_t i = 0; i < ring->count && ring->takes_bare && !found.cause; i++) {
    const trusted_key *each = &ring->keys[i];
    if (each->key.params.scheme == WLF_HSS && each->key.params.d == 1) continue;
    found =
        PROBLEM(BAD_INPUT,
                "the format lms is for LMS keys of one level, and this key is %s. Drop --format.",
                each->set);
  }
  return found;
}

static int compare_names(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Leaves out each FILE.sig whose FILE is there too. The shortest name always stays. */
static void drop_signatures(names *files) {
  size_t count = files->count;
  const char **sorted = allocate(count, sizeof *sorted);
  qsort(memcpy(sorted, files->items, count * sizeof *sorted), count, sizeof *sorted, compare_names);
  files->count = 0;
  for (size_t i = 0; i < count; i++) {
    char *stem = formatted("%s", files->items[i]), *suffix = strrchr(stem, '.');
    bool is_signature = suffix && strcmp(suffix, ".sig") == 0;
    if (is_signature) *suffix = '\0';
    if (!is_signature || !bsearch(&stem, sorted, count, sizeof *sorted, compare_names)) {
      append(files, files->items[i]);
    }
    free(stem);
  }
  free(sorted);
}

/* The first invalid signature decides the status, or else the first other problem. */
static int check_all(request *r, const keyring *ring, bool as_json) {
  drop_signatures(&r->files);
  outcome *outcomes = allocate(r->files.count, sizeof *outcomes);
  const problem *failure = NULL;
  for (size_t i = 0; i < r->files.count; i++) {
    outcome *o = &outcomes[i];
    *o = check_file(ring, r->files.items[i], r->sig);
    if (o->signer) {
      if (!as_json) show_valid(o, r->pubs.count > 1);
      continue;
    }
    show_problem(o->problem);
    if (!failure ||
        (failure->cause != INVALID_SIGNATURE && o->problem.cause == INVALID_SIGNATURE)) {
      failure = &o->problem;
    }
  }
  /* As in the command, a single file that could not be checked gets only its error. */
  bool is_listed = r->files.count > 1 || !failure || failure->cause == INVALID_SIGNATURE;
  if (as_json) show_json(failure, is_listed ? outcomes : NULL, is_listed ? r->files.count : 0);
  int status = !failure                              ? EXIT_VALID
               : failure->cause == INVALID_SIGNATURE ? EXIT_INVALID
                                                     : EXIT_FAILED;
  for (size_t i = 0; i < r->files.count; i++) free(outcomes[i].problem.message);
  free(outcomes);
  return status;
}

int run(int argc, char **argv) {
  request r = {.pubs.items = allocate((size_t)argc + 1, sizeof(char *)),
               .files.items = allocate((size_t)argc + 1, sizeof(char *))};
  keyring ring = {0};
  bool as_json = wants_json(argc, argv);
  problem found = check_no_option_is_a_file(argc, argv);
  if (!found.cause) found = parse(argc, argv, &r);
  if (!found.cause) found = check_apart(&r);
  if (!found.cause) found = load_ring(&r, &ring);
  if (!found.cause) found = set_modes(&r, &ring);

  int status = EXIT_FAILED;
  if (found.cause) {
    show_problem(found);
    if (as_json) show_json(&found, NULL, 0);
  } else if (r.answer) {
    puts(r.answer);
    status = EXIT_SUCCESS;
  } else {
    status = check_all(&r, &ring, as_json);
  }
  if (fflush(stdout) != 0 || ferror(stdout)) {
    fputs("error: the results could not be written to standard output.\n", stderr);
    status = EXIT_FAILED;
  }
  free(found.message), free(ring.keys), free(r.pubs.items), free(r.files.items);
  return status;
}
