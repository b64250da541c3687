/* The platform under docs/device.md's snippets. Flash is the file flash.bin, and the line is
 * standard input and output. One run is one boot, and exits with the status of what it was asked.
 */
#define _POSIX_C_SOURCE 200809L
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "winterleaf/device.h"

#ifdef WITH_NODES
#define open_signer open_signer_with_nodes
enum { PAGE = 2048, PAGES = 37 };
#else
enum { PAGE = 2048, PAGES = 16 };
#endif

const uint8_t *signer_flash;

wlf_status open_signer(void), make_key(void), send_public_key(void), send_id(void);
wlf_status send_signature(const void *message, size_t size), take_key(uint8_t *file, size_t size);

void wlf_flash_erase(const uint8_t *page) { memset((void *)page, 0xff, PAGE); }

void wlf_flash_program(const uint8_t *to, const uint32_t unit[WLF_FLASH_UNIT / 4]) {
  for (size_t i = 0; i < WLF_FLASH_UNIT; i++) ((uint8_t *)to)[i] &= ((const uint8_t *)unit)[i];
}

bool read_entropy(void *user, uint8_t *bytes, size_t size) {
  (void)user;
  return fread(bytes, size, 1, fopen("/dev/urandom", "rb")) == 1;
}

void transmit(const void *data, size_t size) { fwrite(data, size, 1, stdout); }

int main(int argc, char **argv) {
  static uint8_t input[8192];
  size_t size = fread(input, 1, sizeof input, stdin);
  int file = open("flash.bin", O_RDWR);
  signer_flash = mmap(NULL, PAGES * PAGE, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  wlf_status opened = open_signer();
  if (argc != 2 || (opened != WLF_OK && opened != WLF_ERR_ABSENT)) return 100;
  if (strcmp(argv[1], "make_key") == 0) return (int)make_key();
  if (strcmp(argv[1], "send_public_key") == 0) return (int)send_public_key();
  if (strcmp(argv[1], "send_id") == 0) return (int)send_id();
  if (strcmp(argv[1], "take_key") == 0) return (int)take_key(input, size);
  return (int)send_signature(input, size);
}
