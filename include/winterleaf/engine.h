/* An engine does the hashing. Every engine gives the same bytes; host.h finds the fast ones. */
#ifndef WINTERLEAF_ENGINE_H
#define WINTERLEAF_ENGINE_H

#include "winterleaf/fixed.h"

WLF_API_BEGIN

typedef struct wlf_engine wlf_engine;

/* Plain C, for any target. */
const wlf_engine *wlf_engine_portable(void);

const char *wlf_engine_name(const wlf_engine *engine);

/* The types below are private. They stand here so that callers can allocate what holds them. */

struct wlf_context;

struct wlf_engine {
  const char *name;
  wlf_status (*bind)(struct wlf_context *ctx, const wlf_engine *engine);
};

typedef union wlf_hash_state {
  uint32_t sha256[WLF_STATE_BYTES / 4];
  uint64_t sha512[WLF_STATE_BYTES / 8];
  uint64_t keccak[WLF_STATE_BYTES / 8];
  uint16_t keccak400[WLF_STATE_BYTES / 2];
} wlf_hash_state;

typedef struct wlf_hash_stream {
  wlf_hash_state state;
  uint64_t length;
  unsigned buffered;
  uint8_t buffer[WLF_BLOCK_BYTES];
  wlf_hash_id hash;
} wlf_hash_stream;

WLF_API_END

#endif
