/* Reading many small files with their signatures. From Python, that takes twice the time. */
#ifndef WLF_BINDING_SIGNED_FILES_H
#define WLF_BINDING_SIGNED_FILES_H

#include "winterleaf/winterleaf.h"

WLF_API_BEGIN

/* Makes a claim of each FILE in `names` and its FILE.sig, whose bytes go into `room`. Each name
 * ends with a zero byte. A claim's signature is NULL unless both are regular files, FILE has at
 * most `most_bytes`, and FILE.sig has `signature_bytes`.
 *
 * Returns how many claims it has made, which is less than `count` if the room ran out. */
size_t wlf_read_claims(wlf_claim *claims, size_t count, const char *names, size_t most_bytes,
                       size_t signature_bytes, uint8_t *room, size_t room_bytes);

WLF_API_END

#endif
