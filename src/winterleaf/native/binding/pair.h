/* A signer and the verifier that checks it, hashing their message side by side. They share no
 * result, so a fault in either still shows. */
#ifndef WLF_BINDING_PAIR_H
#define WLF_BINDING_PAIR_H

#include "winterleaf/winterleaf.h"

WLF_API_BEGIN

/* Whether both are under way, at the same place in a message, on engines with one `absorb_pair`. */
bool wlf_are_pair(const wlf_signer *signer, const wlf_verifier *verifier);

/* wlf_sign_update and wlf_verify_update: at once for a pair, and otherwise in turn. */
void wlf_pair_update(wlf_signer *signer, wlf_verifier *verifier, const uint8_t *data, size_t size);

WLF_API_END

#endif
