/* A tree's nodes in flash, on a model of one part. `sign` itself checks each signature. */
#include "tests/device/device_fixture.h"

enum { TREE_AT = WLF_PAGES_BEFORE_NODES * PAGE, LEAVES_AT = TREE_AT + WLF_FLASH_UNIT };

static flash_cells sound;
static long writes;

static void count_write(void) { writes++; }

static void new_key(const char *name, const wlf_engine *engine) {
  keeping = WLF_KEEP_NODES;
  start(name, engine, 5);
  CHECK(generate() == WLF_OK);
  sound = cells;
}

static void restore(void) { cells = sound, released = (history){0}; }

/* Uses the key up, and returns how many signatures were withheld. */
static int failures_to_the_end(void) {
  int failures = 0;
  CHECK(reboot() == WLF_OK);
  for (wlf_status status; (status = sign()) != WLF_ERR_EXHAUSTED; failures += status != WLF_OK) {
    CHECK(status == WLF_OK || (status == WLF_ERR_FAULT && signature_is_zero() && failures == 0));
  }
  CHECK(__builtin_popcountll(released.used[0]) == (1 << set.h) - failures);
  return failures;
}

static void signatures_are_the_host_s(const char *name) {
  fixture host;
  fixture_open(&host, name, wlf_engine_portable(), WLF_SP800_208, NULL);
  new_key(name, wlf_engine_best(&host.key.pub.params));
  host.engine = device.engine;
  for (uint64_t index = 0; index < 1u << set.h; index++) {
    CHECK(wlf_device_sign(&device, "message", 7, signature, host.size) == WLF_OK);
    CHECK(fixture_sign(&host, index) == WLF_OK &&
          memcmp(signature, host.signature, host.size) == 0);
  }
  CHECK(memcmp(cells.bytes + TREE_AT, sound.bytes + TREE_AT, FLASH_BYTES - TREE_AT) == 0);
  fixture_close(&host);
}

static void a_changed_byte_costs_one_signature_at_most(void) {
  int failures = 0;
  new_key("XMSS-SHA2_3_192_w4", &toy);
  for (size_t at = TREE_AT; at < FLASH_BYTES; at++) {
    if (sound.bytes[at] == WLF_FLASH_ERASED) continue;
    restore(), cells.bytes[at] ^= 4;
    int lost = failures_to_the_end();
    CHECK(at >= LEAVES_AT || lost == 0); /* a header is judged before an index is spent */
    failures += lost;
  }
  CHECK(failures > 13 * set.n); /* each of 14 nodes is in some path */
}

static void swapped_nodes_cost_one_signature(void) {
  new_key("XMSS-SHA2_3_192_w4", &toy);
  for (size_t a = 0; a < 8; a++) {
    for (size_t b = 0; b < a; b++) {
      restore();
      memcpy(cells.bytes + LEAVES_AT + a * set.n, sound.bytes + LEAVES_AT + b * set.n, set.n);
      memcpy(cells.bytes + LEAVES_AT + b * set.n, sound.bytes + LEAVES_AT + a * set.n, set.n);
      CHECK(failures_to_the_end() == 1);
    }
  }
}

static void another_key_s_tree_is_replaced(void) {
  static flash_cells other;
  start("XMSS-SHA2_3_192_w4", &toy, 5), variant = 1;
  CHECK(generate() == WLF_OK);
  other = cells;
  new_key("XMSS-SHA2_3_192_w4", &toy);
  flash_load(TREE_AT, other.bytes + TREE_AT, FLASH_BYTES - TREE_AT);
  CHECK(failures_to_the_end() == 0);
  restore(), flash_load(LEAVES_AT, other.bytes + LEAVES_AT, FLASH_BYTES - LEAVES_AT);
  CHECK(failures_to_the_end() == 1); /* under this key's header */
}

static void finish_the_key(void) {
  int failures = 0;
  CHECK(reboot() == WLF_OK);
  for (wlf_status status; (status = sign()) != WLF_ERR_EXHAUSTED;) failures += status != WLF_OK;
  CHECK(failures <= 1 && released.last == 7);
}

static void fail_and_rebuild(void) { CHECK(sign() == WLF_ERR_FAULT && sign() == WLF_OK); }

static void no_cut_in_a_repair_repeats_an_index(void) {
  new_key("XMSS-SHA2_3_192_w4", &toy);
  cells.bytes[LEAVES_AT + set.n] ^= 1;
  cut_each_write(fail_and_rebuild, finish_the_key);
  CHECK(released.used[0] == 2);
}

static void flip_a_seed(void) { device.stored.key.sk_seed[0] ^= 1, after_write = NULL; }

static void a_tree_that_is_built_wrong_spends_no_index(void) {
  new_key("XMSS-SHA2_3_192_w4", &toy);
  cells.bytes[TREE_AT] ^= 1, after_write = flip_a_seed;
  CHECK(sign() == WLF_ERR_FAULT && sign() == WLF_OK && released.last == 0);
}

static void a_worn_page_spends_no_index_and_leaves_the_traversal(void) {
  new_key("XMSS-SHA2_3_192_w4", &toy);
  worn_page = flash + TREE_AT, cells.bytes[TREE_AT] ^= 0x55, cells.bytes[LEAVES_AT] ^= 0x55;
  for (int i = 0; i < 3; i++) CHECK(sign() == WLF_ERR_STORAGE && signature_is_zero());
  keeping = WLF_KEEP_BDS;
  CHECK(reboot() == WLF_OK && sign() == WLF_OK && released.last == 0);
  worn_page = NULL;
}

static void a_damaged_tree_that_cannot_be_erased_costs_one_index(void) {
  new_key("XMSS-SHA2_3_192_w4", &toy);
  size_t below_top = (12u * set.n + WLF_FLASH_UNIT - 1) / WLF_FLASH_UNIT * WLF_FLASH_UNIT;
  worn_page = flash + TREE_AT;
  for (size_t i = 8u * set.n; i < below_top + 2u * set.n; i++) cells.bytes[LEAVES_AT + i] ^= 1;
  for (int i = 0; i < 3; i++) CHECK(sign() == WLF_ERR_STORAGE && signature_is_zero());
  keeping = WLF_KEEP_BDS;
  CHECK(reboot() == WLF_OK && sign() == WLF_OK && released.last == 1);
  worn_page = NULL;
}

static void a_counter_that_falls_back_is_noticed_after_a_change_of_way(wlf_keeping before,
                                                                       wlf_keeping after) {
  keeping = before;
  start("XMSS-SHA2_3_192_w4", &toy, PAGES);
  CHECK(generate() == WLF_OK && sign() == WLF_OK);
  sound = cells;
  for (int i = 0; i < 3; i++) CHECK(sign() == WLF_OK);
  memcpy(cells.bytes + PAGE, sound.bytes + PAGE, 2 * PAGE);
  memcpy(cells.units + PAGE / WLF_FLASH_UNIT, sound.units + PAGE / WLF_FLASH_UNIT,
         2 * PAGE / WLF_FLASH_UNIT * sizeof cells.units[0]);
  keeping = after;
  CHECK(reboot() == WLF_OK && sign() == WLF_OK && released.last == 4);
}

static void a_key_changes_its_way_at_any_index(void) {
  start("XMSS-SHA2_6_192_w4", &toy, PAGES);
  CHECK(generate() == WLF_OK);
  for (uint64_t index = 0; index < 64; index++) {
    if (rand() % 4 == 0) keeping = keeping == WLF_KEEP_BDS ? WLF_KEEP_NODES : WLF_KEEP_BDS;
    CHECK(reboot() == WLF_OK && sign() == WLF_OK && released.last == index);
  }
}

static void a_signature_writes_three_units(void) {
  new_key("XMSS-SHA2_3_192_w4", &toy);
  CHECK(sign() == WLF_OK && sign() == WLF_OK);
  after_write = count_write;
  CHECK(sign() == WLF_OK && writes <= 3 + 2 * (PAGE < 8 * WLF_FLASH_UNIT));
  after_write = NULL;
}

static void what_does_not_fit_is_refused_before_any_write(void) {
  keeping = WLF_KEEP_NODES;
  start("XMSSMT-SHA2_4/2_192_w4", &toy, PAGES);
  CHECK(generate() == WLF_ERR_UNSUPPORTED);
  start("XMSS-SHA2_6_256_w4", &toy, 5);
  sound = cells;
  CHECK(wlf_device_generate(&device, &set, WLF_MAX_K + 1, entropy, &device) == WLF_ERR_ARGUMENT);
  device.memory_bytes = 16;
  CHECK(generate() == WLF_ERR_LENGTH);
  device.memory_bytes = WLF_NODES_MEMORY_BYTES, device.keeps = (wlf_keeping)1;
  CHECK(generate() == WLF_ERR_ARGUMENT);
  size_t pages = device.area.pages;
  device.keeps = WLF_KEEP_NODES, device.area.pages -= WLF_FLASH_UNIT <= 32 ? 1 : 2;
  CHECK(generate() == WLF_ERR_LENGTH && memcmp(&cells, &sound, sizeof cells) == 0);
  device.area.pages = pages;
  CHECK(generate() == WLF_OK && sign() == WLF_OK);
}

int main(void) {
  signatures_are_the_host_s("XMSS-SHA2_1_256_w4");
  signatures_are_the_host_s("XMSS-SHA2_4_192_w4");
  signatures_are_the_host_s("XMSS-SHA2_2_512_w16");
  signatures_are_the_host_s("LMS_SHA256_M24_H5_W2");
  a_changed_byte_costs_one_signature_at_most();
  swapped_nodes_cost_one_signature();
  another_key_s_tree_is_replaced();
  no_cut_in_a_repair_repeats_an_index();
  a_tree_that_is_built_wrong_spends_no_index();
  a_worn_page_spends_no_index_and_leaves_the_traversal();
  a_damaged_tree_that_cannot_be_erased_costs_one_index();
  a_counter_that_falls_back_is_noticed_after_a_change_of_way(WLF_KEEP_BDS, WLF_KEEP_NODES);
  a_counter_that_falls_back_is_noticed_after_a_change_of_way(WLF_KEEP_NODES, WLF_KEEP_BDS);
  a_key_changes_its_way_at_any_index();
  a_signature_writes_three_units();
  what_does_not_fit_is_refused_before_any_write();
}
