#define _POSIX_C_SOURCE 200809L
#include "signed_files.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Reads a regular file of at most `most` bytes, into room for one more, and returns its size. Gives
 * -1 for any other file, which stays unopened since a pipe would lose its writer, and on failure.
 */
static ssize_t read_small(const char *name, uint8_t *data, size_t most) {
  struct stat status;
  if (stat(name, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > (off_t)most)
    return -1;
  int file = open(name, O_RDONLY | O_CLOEXEC);
  if (file < 0) return -1;
  ssize_t size = read(file, data, most + 1); /* asks for more, so that a file which grew shows */
  close(file);
  return size == status.st_size ? size : -1;
}

size_t wlf_read_claims(wlf_claim *claims, size_t count, const char *names, size_t most_bytes,
                       size_t signature_bytes, uint8_t *room, size_t room_bytes) {
  size_t made = 0, used = 0;
  for (; made < count && room_bytes - used > signature_bytes + most_bytes; made++) {
    const char *name = names;
    size_t length = strlen(name);
    char signature_name[PATH_MAX];
    names += length + 1;
    claims[made] = (wlf_claim){.verdict = WLF_INVALID};
    if (length + sizeof ".sig" > sizeof signature_name) continue;
    memcpy(signature_name, name, length);
    memcpy(signature_name + length, ".sig", sizeof ".sig");

    uint8_t *signature = room + used, *message = signature + signature_bytes;
    if (read_small(signature_name, signature, signature_bytes) != (ssize_t)signature_bytes)
      continue;
    ssize_t size = read_small(name, message, most_bytes);
    if (size < 0) continue;
    claims[made].message = message, claims[made].message_size = (size_t)size;
    claims[made].signature = signature, claims[made].signature_size = signature_bytes;
    used += signature_bytes + (size_t)size;
  }
  return made;
}
