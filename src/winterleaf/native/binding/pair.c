#include "pair.h"

#include "core/hash_blocks.h"

static wlf_pair_absorber *kernel_of(const wlf_engine *engine, const wlf_public_key *key,
                                    const wlf_private_key *secret) {
  wlf_context ctx;
  return wlf_context_init(&ctx, engine, key, secret) == WLF_OK ? ctx.levels.whole.absorb_pair
                                                               : NULL;
}

static wlf_pair_absorber *shared_kernel(const wlf_signer *signer, const wlf_verifier *verifier) {
  if (signer->status != WLF_OK || verifier->status != WLF_OK) return NULL;
  if (signer->message.buffered != verifier->message.buffered) return NULL;
  wlf_pair_absorber *kernel = kernel_of(signer->engine, &signer->key->pub, signer->key);
  return kernel == kernel_of(verifier->engine, verifier->key, NULL) ? kernel : NULL;
}

bool wlf_are_pair(const wlf_signer *signer, const wlf_verifier *verifier) {
  return shared_kernel(signer, verifier) != NULL;
}

static void update_in_turn(wlf_signer *signer, wlf_verifier *verifier, const uint8_t *data,
                           size_t size) {
  wlf_sign_update(signer, data, size);
  wlf_verify_update(verifier, data, size);
}

void wlf_pair_update(wlf_signer *signer, wlf_verifier *verifier, const uint8_t *data, size_t size) {
  size_t block = wlf_block_bytes(verifier->key->params.hash), done = 0;
  wlf_pair_absorber *absorb_pair = size >= block ? shared_kernel(signer, verifier) : NULL;
  if (absorb_pair) {
    wlf_hash_stream *a = &signer->message, *b = &verifier->message;
    size_t head = (block - a->buffered) % block, count = (size - head) / block;
    update_in_turn(signer, verifier, data, head);
    absorb_pair(verifier->key->params.hash, (wlf_hash_state *[]){&a->state, &b->state},
                (const uint8_t *[]){data + head, data + head}, count);
    a->length += count * block, b->length += count * block;
    done = head + count * block;
  }
  update_in_turn(signer, verifier, data + done, size - done);
}
