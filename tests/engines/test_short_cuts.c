/* Single hashes in a build for one design, where the driver takes short cuts, on a mock that fails
 * at each access in turn. */
#include "core/xmss_hash.h"
#include "tests/support/fixture.h"

typedef enum mishap { NONE, ERROR, RESET, HANG } mishap;

typedef struct mock {
  uint32_t status, enables, inputs; /* the last is a sum over all that was written */
  int busy_polls, accesses, last_result_read;
  mishap mishap;
  int mishap_at;
} mock;

static mock design;

static void tick(void) {
  if (design.accesses++ != design.mishap_at) return;
  if (design.mishap == ERROR) design.status |= FIELD(STATUS_CAUSE, 1);
  if (design.mishap == RESET) design.status = design.enables = 0;
  if (design.mishap == HANG) design.status |= WLF_STATUS_BUSY_MASK;
}

static uint32_t bus_read(void *user, uint32_t offset) {
  (void)user, tick();
  switch (offset) {
    case WLF_REG_ID: return WLF_ID_MAGIC;
    case WLF_REG_FEATURES: return WLF_MMIO_FEATURES;
    case WLF_REG_IRQ_ENABLE: return design.enables;
    case WLF_REG_STATUS:
      return design.status | (design.busy_polls-- > 0 ? WLF_STATUS_BUSY_MASK : 0);
    default: design.last_result_read = design.accesses - 1;
  }
  return offset >= WLF_REG_RESULT ? design.inputs + offset : 0;
}

static void bus_write(void *user, uint32_t offset, uint32_t value) {
  (void)user, tick();
  design.inputs += (value + 1) * (offset + 1);
  if (offset == WLF_REG_IRQ_ENABLE) design.enables = value;
  if (offset == WLF_REG_COMMAND) design.busy_polls = 2;
  if (offset == WLF_REG_COMMAND && GET(COMMAND_OP, value) == WLF_OP_LOAD_SEEDS) {
    design.status |= WLF_STATUS_HAS_PUB_SEED_MASK;
  }
}

/* Hashes twice, so that the second finds the design ready. `skew` misaligns its values. */
static wlf_status hash(wlf_function function, mishap what, int at, size_t skew, uint8_t *result) {
  WLF_ALIGNED uint8_t input[3 * N + 1], out[N + 1] = {0};
  wlf_public_key key = {0};
  wlf_mmio device;
  wlf_context ctx;
  design = (mock){0};
  CHECK(wlf_params_make(&key.params, WLF_FIXED_FAMILY, WLF_FIXED_H, 1, 16) == WLF_OK);
  CHECK(wlf_mmio_open(&device, &(wlf_bus){bus_read, bus_write, NULL}) == WLF_OK);
  CHECK(wlf_context_init(&ctx, &device.engine, &key, NULL) == WLF_OK);
  device.timeout_polls = 10;
  for (size_t i = 0; i < 3 * N; i++) input[skew + i] = (uint8_t)i;
  for (int round = 0; round < 2; round++) {
    CHECK(ctx.status == WLF_OK);
    if (round == 1)
      design.accesses = 0, design.inputs = 0, design.mishap = what, design.mishap_at = at;
    wlf_xmss_keyed(&ctx, function, function == WLF_PRF ? key.pub_seed : input + skew,
                   input + skew + N, function == WLF_H ? 2 * N : N, out + skew);
  }
  memcpy(result, out + skew, N);
  return ctx.status;
}

int main(void) {
  const wlf_function functions[] = {WLF_PRF, WLF_F, WLF_H};
  for (size_t i = 0; i < WLF_COUNT(functions); i++) {
    uint8_t general[N], quick[N];
    CHECK(hash(functions[i], NONE, 0, 1, general) == WLF_OK);
    CHECK(hash(functions[i], NONE, 0, 0, quick) == WLF_OK && memcmp(general, quick, N) == 0);
    int last = design.last_result_read;
    CHECK(last > 16);
    for (int at = 0; at <= last; at++) {
      CHECK(hash(functions[i], ERROR, at, 0, quick) == WLF_ERR_DEVICE);
      CHECK(hash(functions[i], RESET, at, 0, quick) == WLF_ERR_DEVICE);
      CHECK(hash(functions[i], HANG, at, 0, quick) != WLF_OK);
    }
  }
}
