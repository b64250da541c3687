/* Firmware that proves to a host what it is. examples/attestation.py is its far end.
 *
 * A request is a letter and its bytes. A reply is a status byte and, if that is 0, its own bytes.
 *
 *   i   12 random bytes, as the system has no entropy              the device's id
 *   k   a 32-bit length, and a file from `split --format device`   nothing
 *   c   a challenge                                                the digest, and the signature */
#include "soc/runtime/soc.h"
#include "winterleaf/device.h"
#include "winterleaf/digest.h"

enum { N = 32, ROOM = 4096, LENGTH_IN_HEADER = 16 };

/* What is signed. The marker keeps it from passing for anything else that the key signs. */
static struct {
  uint8_t marker[16], challenge[N], digest[N];
} statement = {.marker = "WLF attestation"};

/* The example edits this in the binary, so the compiler must leave it whole. */
__attribute__((used)) static char greeting[] = "Attesting, with checks on.\n";

static _Alignas(8) uint8_t traversal[ROOM], buffer[ROOM];
static wlf_params params;
static wlf_mmio mote;
static wlf_device signer;

/* Hashes the copy that runs. Call it before any initialised data has changed. */
static wlf_status measure(uint8_t digest[N]) {
  size_t length = 0;
  for (int i = 0; i < 4; i++) length = length << 8 | SOC_FLASH[SOC_IMAGE_AT + LENGTH_IN_HEADER + i];
  return wlf_digest(signer.engine, &params, SOC_RAM, length, digest);
}

static bool reply(wlf_status status) {
  soc_send(&(uint8_t){(uint8_t)status}, 1);
  return status == WLF_OK;
}

static bool copy_entropy(void *sent, uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) bytes[i] = ((const uint8_t *)sent)[i];
  return true;
}

static void give_id(void) {
  uint8_t entropy[12], id[WLF_DEVICE_ID_BYTES];
  soc_receive(entropy, sizeof entropy);
  if (reply(wlf_device_id(&signer, copy_entropy, entropy, id))) soc_send(id, sizeof id);
}

static void take_key(void) {
  uint32_t size;
  soc_receive(&size, sizeof size);
  for (uint32_t i = 0; i < size; i++) soc_receive(&buffer[i % ROOM], 1);
  wlf_status status = size <= ROOM ? wlf_device_install(&signer, buffer, size) : WLF_ERR_LENGTH;
  wlf_wipe(buffer, sizeof buffer);
  reply(status);
}

static void attest(void) {
  size_t size = wlf_signature_bytes(&params);
  soc_receive(statement.challenge, N);
  if (!reply(wlf_device_sign(&signer, &statement, sizeof statement, buffer, size))) return;
  soc_send(statement.digest, N);
  soc_send(buffer, size);
  wlf_device_prepare(&signer); /* if this fails, the next signature does the work */
}

int main(void) {
  wlf_params_make(&params, WLF_FIXED_FAMILY, WLF_FIXED_H, 1, 16);
  signer = (wlf_device){.engine = soc_engine(&mote),
                        .area = soc_signer_area(),
                        .memory = traversal,
                        .memory_bytes = sizeof traversal};
  if (measure(statement.digest) != WLF_OK) return 1;
  wlf_device_open(&signer); /* a new device has no key yet, and refuses to sign */
  soc_print(greeting);
  for (;;) {
    uint8_t letter;
    wlf_mmio_zeroise(&mote);
    soc_receive(&letter, 1);
    switch (letter) {
      case 'i': give_id(); break;
      case 'k': take_key(); break;
      case 'c': attest(); break;
      default: reply(WLF_ERR_ARGUMENT);
    }
  }
}
