/* Firmware that does what the UART asks, and counts the cycles. hw/soc/monitor.py is its far end.
 *
 * A request is a letter, a length and that many bytes. A reply is a status, the cycles, a length
 * and that many bytes. Numbers are little-endian. */
#include "core/bytes.h"
#include "soc/monitor/levels.h"
#include "soc/runtime/soc.h"
#include "winterleaf/device.h"
#include "winterleaf/verify.h"

/* For the longest signature with n = 32, and the traversals of XMSS^MT 20/4 and 40/2. */
enum { ROOM = 28 * 1024, TRAVERSAL_ROOM = 12 * 1024 };

static WLF_ALIGNED uint8_t buffer[ROOM];
static _Alignas(8) uint8_t traversal[TRAVERSAL_ROOM];
static wlf_params params;
static wlf_device signer = {.memory = traversal, .memory_bytes = sizeof traversal};

/* The system has no source of entropy, so the host sends it. */
static bool take_entropy(void *sent, uint8_t *bytes, size_t size) {
  wlf_copy(bytes, sent, size);
  wlf_wipe(sent, size);
  return true;
}

static wlf_status public_key(wlf_status opened, size_t *size) {
  if (opened != WLF_OK) return opened;
  *size = wlf_public_key_bytes(&params);
  return wlf_device_public_key(&signer, buffer, *size);
}

/* The request is a signature, a public key and a message, in that order. */
static wlf_status verify(size_t size) {
  size_t signature_bytes = wlf_signature_bytes(&params), key_bytes = wlf_public_key_bytes(&params);
  size_t skipped = signature_bytes + key_bytes;
  wlf_public_key key;
  wlf_verifier verifier;
  if (size < skipped) return WLF_ERR_LENGTH;
  wlf_public_key_decode(&key, params.scheme, buffer + signature_bytes, key_bytes);
  wlf_verify_begin(&verifier, signer.engine, &key, buffer, signature_bytes);
  wlf_verify_update(&verifier, buffer + skipped, size - skipped);
  return wlf_verify_finish(&verifier) == WLF_VALID ? WLF_OK : verifier.status;
}

/* wlf_device_sign without its verification, which is how the papers time a signature. */
static wlf_status sign_unchecked(size_t size, uint8_t *signature, size_t signature_bytes) {
  wlf_reservation reservation;
  wlf_status status = wlf_reserve(&reservation, &signer.stored.key, &signer.counter, 1);
  if (status != WLF_OK) return status;
  return wlf_sign(signer.engine, &signer.stored.key, signer.paths, &reservation, buffer, size,
                  signature, signature_bytes);
}

/* The signature follows the message, on a word. */
static wlf_status sign(bool checked, size_t size, const uint8_t **reply, size_t *reply_size) {
  size_t at = (size + 3) / 4 * 4, signature_bytes = wlf_signature_bytes(&params);
  if (at + signature_bytes > ROOM) return WLF_ERR_LENGTH;
  *reply = buffer + at, *reply_size = signature_bytes;
  return checked ? wlf_device_sign(&signer, buffer, size, buffer + at, signature_bytes)
                 : sign_unchecked(size, buffer + at, signature_bytes);
}

/* A request that times only a part of its work sets `cycles`. */
static wlf_status serve(uint8_t letter, size_t size, const uint8_t **reply, size_t *reply_size,
                        uint64_t *cycles) {
  switch (letter) {
    case 'g': /* k, then the seeds */
      return public_key(wlf_device_generate(&signer, &params, buffer[0], take_entropy, buffer + 1),
                        reply_size);
    case 'd': /* entropy */
      *reply_size = WLF_DEVICE_ID_BYTES;
      return wlf_device_id(&signer, take_entropy, buffer, buffer);
    case 'i': return public_key(wlf_device_install(&signer, buffer, size), reply_size);
    case 'k': signer.keeps = WLF_KEEP_NODES; return WLF_OK;
    case 'o': return public_key(wlf_device_open(&signer), reply_size);
    case 'e': return wlf_device_erase(&signer);
    case 's':
    case 'u': return sign(letter == 's', size, reply, reply_size);
    case 'p': return wlf_device_prepare(&signer);
    case 'v': return verify(size);
    case 'l': *reply_size = params.n; return run_level(signer.engine, &params, buffer, cycles);
#if !defined(WLF_FIXED_ENGINE) && !defined(WLF_MMIO_BASE)
    case 'x': signer.engine = with_optimisations(buffer[0]); return WLF_OK;
#endif
    case 'n': *reply = (const uint8_t *)&soc_interrupts, *reply_size = 4; return WLF_OK;
    default: return WLF_ERR_ARGUMENT;
  }
}

int main(void) {
  wlf_mmio accelerator; /* beside the stack's other data, so that the cache holds both */
  wlf_params_make(&params, WLF_FIXED_FAMILY, WLF_FIXED_H, WLF_FIXED_D, 1 << WLF_FIXED_LOG_W);
  signer.engine = soc_engine(&accelerator);
  signer.area = soc_signer_area();
#ifdef BY_INTERRUPT
  wlf_mmio_use_interrupt(&accelerator, soc_sleep, NULL);
#endif
  for (;;) {
    uint8_t letter;
    size_t size, reply_size = 0;
    const uint8_t *reply = buffer;
    soc_receive(&letter, 1);
    soc_receive(&size, 4);
    if (size > ROOM) return 1;
    soc_receive(buffer, size);

    uint64_t cycles = 0, start = soc_cycles();
    uint32_t status = serve(letter, size, &reply, &reply_size, &cycles);
    uint64_t end = soc_cycles();
    if (cycles == 0) cycles = end - start;
    if (status != WLF_OK) reply_size = 0;
    soc_send(&status, 4);
    soc_send(&cycles, 8);
    soc_send(&reply_size, 4);
    soc_send(reply, reply_size);
  }
}
