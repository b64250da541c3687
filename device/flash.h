/* Writing flash, with each write read back. */
#ifndef WLF_DEVICE_FLASH_H
#define WLF_DEVICE_FLASH_H

#include "winterleaf/flash.h"

/* `at` is aligned to a unit, here and below. */
bool wlf_is_erased(const uint8_t *at, size_t size);

/* Programs erased flash. The last unit is filled with ones. */
bool wlf_program(const uint8_t *at, const void *data, size_t size);

/* Erases the pages that `size` bytes reach into, from the start of one, and programs them. */
bool wlf_rewrite(const uint8_t *at, size_t page_bytes, const void *data, size_t size);

#endif
