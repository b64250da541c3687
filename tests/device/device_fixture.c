#include "tests/device/device_fixture.h"

#include "core/ots_chains.h"

wlf_params set;
wlf_device device;
history released;
uint8_t signature[16384], variant;
wlf_keeping keeping;

void in_both_ways(void (*tests)(void)) {
  keeping = WLF_KEEP_NODES, tests();
  keeping = WLF_KEEP_BDS, tests();
}

static void mix(uint8_t *out, size_t n, uint64_t sum, const uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i += 8) {
    uint64_t word;
    memcpy(&word, bytes + i, 8);
    sum = (sum ^ sum >> 29 ^ word) * UINT64_C(0x9E3779B97F4A7C15);
  }
  for (size_t i = 0; i < n; i += 8, sum += sum >> 7) memcpy(out + i, &sum, 8);
}

static void toy_absorb(wlf_context *ctx, wlf_hash_id hash, wlf_hash_state *state,
                       const uint8_t *blocks, size_t count) {
  (void)ctx, (void)hash;
  mix((uint8_t *)state, 32, state->sha512[0], blocks, 64 * count);
}

static void toy_chains(wlf_context *ctx, wlf_chains *c) {
  uint64_t address = ctx->tree << 32 | c->leaf << 16 | c->first;
  if (c->derive) mix(c->values, c->count * set.n, address, ctx->secret->sk_seed, set.n);
  for (uint32_t i = 0; i < c->count; i++) {
    wlf_steps steps = wlf_next_steps(ctx, c, i);
    c->values[i * set.n] = (uint8_t)(c->values[i * set.n] + steps.stop - steps.start);
  }
}

static void toy_nodes(wlf_context *ctx, wlf_tree_id tree, const wlf_node *nodes, size_t count) {
  (void)ctx, (void)tree;
  for (const wlf_node *node = nodes; node < nodes + count; node++) {
    uint64_t left;
    mix((uint8_t *)&left, 8, node->index, node->left, set.n);
    mix(node->parent, set.n, left, node->right, set.n);
  }
}

static wlf_status bind(wlf_context *ctx, const wlf_engine *engine) {
  (void)engine;
  ctx->levels =
      (wlf_levels){.absorb = toy_absorb, .chains = toy_chains, .nodes = toy_nodes, .derives = true};
  return WLF_OK;
}

const wlf_engine toy = {"toy", bind};

wlf_status reboot(void) {
  static _Alignas(8) uint8_t memory[8192];
  memset(memory, 0xa5, sizeof memory);
  device = (wlf_device){.engine = device.engine, .area = device.area, .keeps = keeping};
  device.memory = memory, device.memory_bytes = sizeof memory;
  return wlf_device_open(&device);
}

void start(const char *name, const wlf_engine *engine, size_t pages) {
  CHECK(wlf_params_from_name(&set, name) == WLF_OK);
  if (keeping == WLF_KEEP_NODES) pages = WLF_MAX(pages, WLF_NODES_PAGES(set.family, set.h, PAGE));
  CHECK(pages <= PAGES);
  flash_reset();
  released = (history){0}, variant = 0;
  device = (wlf_device){.engine = engine, .area = {flash, PAGE, pages}};
  CHECK(reboot() == WLF_ERR_ABSENT);
}

bool entropy(void *available, uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(i + variant);
  return available;
}

wlf_status generate(void) { return wlf_device_generate(&device, &set, 2, entropy, &device); }

wlf_status sign(void) {
  size_t size = wlf_signature_bytes(&set);
  wlf_status status = wlf_device_sign(&device, "m", 1, signature, size);
  if (status != WLF_OK) return status;
  const wlf_public_key *key = &device.stored.key.pub;
  CHECK(wlf_verify(device.engine, key, "m", 1, signature, size) == WLF_VALID);
  uint64_t *used = &released.used[key->pub_seed[0] % WLF_COUNT(released.used)];
  wlf_verifier verifier;
  CHECK(wlf_verify_begin(&verifier, device.engine, key, signature, size) == WLF_OK);
  released.last = verifier.index;
  CHECK(!(*used >> released.last % 64 & 1));
  *used |= UINT64_C(1) << released.last % 64;
  return wlf_device_prepare(&device);
}

bool signature_is_zero(void) {
  return signature[0] == 0 && memcmp(signature, signature + 1, wlf_signature_bytes(&set) - 1) == 0;
}

static bool append(void *to, const uint8_t *state, size_t size) {
  file *f = to;
  memcpy(f->bytes + f->size, state, size);
  f->size += size;
  return true;
}

file file_for(const uint8_t id[WLF_DEVICE_ID_BYTES]) {
  static uint64_t memory[1024];
  uint8_t seeds[3 * WLF_MAX_N];
  file f = {.size = wlf_device_key_bytes(&set)};
  wlf_device_key stored = {.end = UINT64_C(1) << set.h, .k = 2};
  wlf_private_key *key = &stored.key;
  wlf_paths *paths;
  memcpy(stored.device_id, id, sizeof stored.device_id), entropy(NULL, seeds, sizeof seeds);
  CHECK(wlf_private_key_init(key, &set, WLF_SP800_208, seeds, wlf_seed_bytes(&set)) == WLF_OK);
  CHECK(wlf_traversal_init(&paths, memory, sizeof memory, key, 2, &(wlf_state_store){append, &f}) ==
        WLF_OK);
  CHECK(wlf_keygen(device.engine, key, paths) == WLF_OK);
  CHECK(wlf_device_key_encode(device.engine, &stored, f.bytes, f.size) == WLF_OK);
  CHECK(wlf_traversal_advance(device.engine, key, paths, 0) == WLF_OK);
  return f;
}

file stored_file(const char *name) {
  char path[1024];
  file f;
  snprintf(path, sizeof path, "%s/%s", FIXTURES, name);
  FILE *stream = fopen(path, "rb");
  CHECK(stream);
  f.size = fread(f.bytes, 1, sizeof f.bytes, stream);
  fclose(stream);
  return f;
}

wlf_status install(const file *f) { return wlf_device_install(&device, f->bytes, f->size); }

void cut_each_write(void (*step)(void), void (*recover)(void)) {
  static flash_cells cells_before;
  cells_before = cells;
  history released_before = released;
  uint8_t variant_before = variant;
  for (long position = 0;; position++) {
    const unsigned tears[] = {0, 1 + (unsigned)rand() % 7, 8};
    for (size_t i = 0; i < WLF_COUNT(tears); i++) {
      cells = cells_before, released = released_before, variant = variant_before;
      reboot();
      if (!flash_cut(step, position, tears[i])) {
        CHECK(position > 0);
        return;
      }
      recover();
    }
  }
}
