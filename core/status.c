#include "winterleaf/base.h"

const char *wlf_status_text(wlf_status status) {
  switch (status) {
    case WLF_OK: return "no error";
    case WLF_ERR_ARGUMENT:
      return "a call is out of order, as on a device with no key open or with one already, "
             "or mixes objects of different keys";
    case WLF_ERR_PARAMS: return "no such parameter set in this build";
    case WLF_ERR_LENGTH: return "the length does not fit the parameter set, or the stored key";
    case WLF_ERR_INDEX: return "the index lies outside the key's tree";
    case WLF_ERR_MISMATCH: return "the signature does not match the message and the key";
    case WLF_ERR_EXHAUSTED: return "too few indices remain";
    case WLF_ERR_STORAGE: return "storage failed";
    case WLF_ERR_ABSENT:
      return "the store does not hold the item, or there is no device key in the area or file";
    case WLF_ERR_FAULT: return "two computations of one value disagreed";
    case WLF_ERR_CANCELLED: return "cancelled, or the source of entropy failed";
    case WLF_ERR_UNSUPPORTED: return "the engine cannot run here, or cannot serve this key";
    case WLF_ERR_TIMEOUT: return "the hardware did not finish in time";
    case WLF_ERR_DEVICE:
      return "the hardware is absent, refused a command, or had a tamper or a reset";
    case WLF_ERR_DAMAGED: return "the stored bytes are damaged, or belong to another key";
    case WLF_ERR_ADDRESSEE: return "the key file was made for another device id";
    case WLF_ERR_REUSE: return "the device may have used these indices before, and needs a new key";
    case WLF_ERR_CHANGED: return "the message changed between its two readings";
  }
  return "unknown status";
}
