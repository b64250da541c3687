/* The driver against hardware that is absent, hangs, refuses, or is zeroised behind its back,
 * and against a core that keeps only some levels of its tree. */
#include "engines/mmio/wlf_regs.h"
#include "tests/support/fixture.h"

enum { LEAF = 4, TREE, STREAM };

static uint32_t id, status, level = LEAF, core, status_after_data, enables;
static long polls;

static uint32_t bus_read(void *user, uint32_t offset) {
  (void)user;
  polls += offset == WLF_REG_STATUS;
  if (offset == WLF_REG_DATA) status = status_after_data;
  if (offset == WLF_REG_IRQ_ENABLE) return enables;
  if (offset == WLF_REG_CORE) return core;
  if (offset == WLF_REG_FEATURES) return level | 4 << WLF_FEATURES_LOG_W_SHIFT;
  return offset == WLF_REG_ID ? id : offset == WLF_REG_STATUS ? status : 0;
}

static void bus_write(void *user, uint32_t offset, uint32_t value) {
  (void)user;
  if (offset == WLF_REG_IRQ_ENABLE) enables = value;
}

static const wlf_bus bus = {bus_read, bus_write, NULL};

static void fails_with(uint32_t reported, wlf_status expected) {
  fixture f;
  wlf_mmio device;
  fixture_open(&f, "XMSS-SHA2_2_256_w16", wlf_engine_portable(), WLF_SP800_208, NULL);
  id = WLF_ID_MAGIC, status = 0;
  CHECK(fixture_sign(&f, 0) == WLF_OK && wlf_mmio_open(&device, &bus) == WLF_OK);
  f.engine = &device.engine;
  device.timeout_polls = 1000, status = reported, polls = 0;

  /* This hardware computes zeroes, so a root of zeroes would match if the failure were missed. */
  wlf_verifier verifier;
  wlf_public_key zero_root = f.key.pub;
  memset(zero_root.root, 0, sizeof zero_root.root);
  wlf_verify_begin(&verifier, f.engine, &zero_root, f.signature, f.size);
  CHECK(wlf_verify_finish(&verifier) == WLF_INVALID && verifier.status == expected);
  CHECK(fixture_sign(&f, 1) == expected && fixture_signature_is_zero(&f));
  CHECK(polls <= 2000);
  fixture_close(&f);
}

static void other_hardware_and_other_hashes_are_refused(void) {
  fixture f;
  wlf_mmio device;
  fixture_open(&f, "XMSS-SHAKE_1_256_w4", wlf_engine_portable(), WLF_SP800_208, NULL);
  id = UINT32_MAX, status = 0;
  CHECK(wlf_mmio_open(&device, &bus) == WLF_ERR_DEVICE);
  id = WLF_ID_MAGIC;
  CHECK(wlf_mmio_open(&device, &bus) == WLF_OK);
  CHECK(wlf_keygen(&device.engine, &f.key, f.paths) == WLF_ERR_UNSUPPORTED);
  fixture_close(&f);
}

static void open_with_keygen(wlf_mmio *device, uint32_t its_level) {
  id = WLF_ID_MAGIC, status = 0, level = its_level;
  core = WLF_CORE_KEYGEN_MASK | 10 << WLF_CORE_HEIGHT_SHIFT;
  CHECK(wlf_mmio_open(device, &bus) == WLF_OK);
}

static void the_stream_has_no_node_memory(void) {
  wlf_mmio device;
  uint8_t node[32] = {0};
  open_with_keygen(&device, STREAM);
  CHECK(wlf_mmio_read_nodes(&device, 1, 1, node) == WLF_ERR_UNSUPPORTED);
  CHECK(wlf_mmio_write_nodes(&device, 1, 1, node) == WLF_ERR_UNSUPPORTED);
}

static void a_tree_that_is_zeroised_while_it_is_read_is_an_error(void) {
  const uint32_t loaded = WLF_STATUS_HAS_PUB_SEED_MASK | WLF_STATUS_HAS_SK_SEED_MASK;
  for (int zeroised = 0; zeroised < 2; zeroised++) {
    fixture f;
    wlf_mmio device;
    fixture_open(&f, "XMSS-SHA2_2_256_w16", wlf_engine_portable(), WLF_SP800_208, NULL);
    size_t size = wlf_cache_bytes(&f.key.pub.params);
    CHECK(wlf_cache_init(&f.paths, f.memory, size, &f.key, NULL) == WLF_OK); /* forgets the tree */
    open_with_keygen(&device, TREE);
    status = loaded, status_after_data = zeroised ? 0 : loaded;
    CHECK(wlf_keygen(&device.engine, &f.key, f.paths) == (zeroised ? WLF_ERR_DEVICE : WLF_OK));
    fixture_close(&f);
  }
}

static void no_sleep(void *user) { (void)user; }

static void only_zeroising_ends_a_reset_and_it_brings_the_interrupt_back(void) {
  wlf_mmio device;
  uint8_t node[32] = {0};
  open_with_keygen(&device, TREE);
  status_after_data = 0, enables = 0;
  wlf_mmio_use_interrupt(&device, no_sleep, NULL);
  CHECK(wlf_mmio_read_nodes(&device, 1, 1, node) == WLF_ERR_DEVICE);
  CHECK(wlf_mmio_write_nodes(&device, 1, 1, node) == WLF_ERR_DEVICE);
  enables = 0;
  CHECK(wlf_mmio_zeroise(&device) == WLF_OK);
  CHECK(enables == (WLF_IRQ_ENABLE_DONE_MASK | WLF_IRQ_ENABLE_ERROR_MASK));
  wlf_mmio_use_interrupt(&device, NULL, NULL);
  CHECK(wlf_mmio_read_nodes(&device, 1, 1, node) == WLF_OK);
}

/* A core on a toy hash, whose values repeat one word. It has KEYGEN, LEAF and NODE. */
typedef struct toy_core {
  uint32_t tallest, dropped, result;
  uint32_t written[WLF_REG_MESSAGE / 4]; /* each register's last value */
} toy_core;

#define WRITTEN(toy, name) (toy)->written[WLF_REG_##name / 4]
#define GET(name, word) (((word) & WLF_##name##_MASK) >> WLF_##name##_SHIFT)

static uint32_t toy_parent(uint32_t left, uint32_t right, uint32_t height, uint32_t index) {
  return ((left * 31 + right) * 37 + height) * 41 + index;
}

static uint32_t toy_node(uint32_t height, uint32_t index) {
  if (height-- == 0) return (index + 1) * 0x9E3779B9;
  return toy_parent(toy_node(height, 2 * index), toy_node(height, 2 * index + 1), height, index);
}

static uint32_t toy_slot(uint32_t height, uint32_t slot) {
  uint32_t depth = 31 - (uint32_t)__builtin_clz(slot);
  return toy_node(height - depth, slot - (UINT32_C(1) << depth));
}

static bool toy_keeps(const toy_core *toy, uint32_t slot) {
  return slot >> toy->tallest == 1 || slot >> (toy->tallest - toy->dropped) == 0;
}

static uint32_t toy_read(void *user, uint32_t offset) {
  toy_core *toy = user;
  if (offset - WLF_REG_RESULT < 32) return toy->result;
  if (offset == WLF_REG_CORE) {
    return WLF_CORE_KEYGEN_MASK | toy->tallest << WLF_CORE_HEIGHT_SHIFT |
           toy->dropped << WLF_CORE_DROPPED_SHIFT;
  }
  if (offset != WLF_REG_DATA) return bus_read(NULL, offset);
  uint32_t slot = (WRITTEN(toy, ADDRESS)++ & ~WLF_ADDRESS_NODES_MASK) / 8;
  CHECK(toy_keeps(toy, slot));
  return toy_slot(GET(SET_HEIGHT, WRITTEN(toy, SET)), slot);
}

static void toy_write(void *user, uint32_t offset, uint32_t value) {
  toy_core *toy = user;
  bus_write(NULL, offset, toy->written[offset / 4] = value);
  uint32_t op = offset == WLF_REG_COMMAND ? GET(COMMAND_OP, value) : 0;
  uint32_t height = GET(SET_HEIGHT, WRITTEN(toy, SET));
  if (op == WLF_OP_KEYGEN) {
    CHECK(toy_keeps(toy, UINT32_C(1) << height));
    toy->result = toy_node(height, 0);
  } else if (op == WLF_OP_LEAF) {
    CHECK(!toy_keeps(toy, UINT32_C(1) << height));
    toy->result = toy_node(0, WRITTEN(toy, LEAF));
  } else if (op == WLF_OP_NODE) {
    toy->result = toy_parent(WRITTEN(toy, LEFT), WRITTEN(toy, RIGHT), GET(COMMAND_INDEX, value),
                             WRITTEN(toy, NODE_INDEX));
  }
}

static wlf_status check_toy_tree(void *user, const wlf_item *item, const uint8_t *data,
                                 size_t size) {
  uint32_t *unchecked_height = user;
  CHECK(item->kind == WLF_ITEM_TREE);
  for (size_t at = 0; at < size; at++) {
    CHECK(data[at] == (uint8_t)(toy_slot(*unchecked_height, (uint32_t)at / 32 + 1) >> at % 4 * 8));
  }
  *unchecked_height = 0;
  return WLF_OK;
}

/* The narrow library's cache ends above the leaves, and the shipped one's has them all. */
static void the_cache_gets_its_nodes_whichever_levels_are_dropped(uint32_t dropped) {
  for (uint32_t height = 1; height <= 5; height++) {
    fixture f;
    wlf_mmio device;
    toy_core toy = {.tallest = 5, .dropped = dropped};
    uint32_t unchecked_height = height;
    char name[] = "XMSS-SHA2_?_256_w16";
    *strchr(name, '?') = (char)('0' + height);
    id = WLF_ID_MAGIC, level = TREE;
    status = WLF_STATUS_HAS_PUB_SEED_MASK | WLF_STATUS_HAS_SK_SEED_MASK;
    CHECK(wlf_mmio_open(&device, &(wlf_bus){toy_read, toy_write, &toy}) == WLF_OK);
    wlf_store store = {.save = check_toy_tree, .user = &unchecked_height};
    fixture_open(&f, name, &device.engine, WLF_SP800_208, &store);
    CHECK(unchecked_height == 0);
    fixture_close(&f);
  }
}

int main(void) {
  fails_with(WLF_STATUS_BUSY_MASK, WLF_ERR_TIMEOUT);
  fails_with(WLF_CAUSE_BAD_COMMAND << WLF_STATUS_CAUSE_SHIFT, WLF_ERR_DEVICE);
  fails_with(0, WLF_ERR_DEVICE);
  other_hardware_and_other_hashes_are_refused();
  the_stream_has_no_node_memory();
  a_tree_that_is_zeroised_while_it_is_read_is_an_error();
  only_zeroising_ends_a_reset_and_it_brings_the_interrupt_back();
  for (uint32_t dropped = 0; dropped <= 5; dropped++) {
    the_cache_gets_its_nodes_whichever_levels_are_dropped(dropped);
  }
}
