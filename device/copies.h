/* The copies of a device's traversal in flash. */
#ifndef WLF_DEVICE_COPIES_H
#define WLF_DEVICE_COPIES_H

#include "winterleaf/device.h"

/* Divides the area and the memory for d->stored, and starts an empty traversal that saves itself.
 */
wlf_status wlf_copies_lay_out(wlf_device *d);

/* Keeps the next save away from a page. */
void wlf_copies_spare(wlf_device *d, size_t page);

/* The traversal's store. */
bool wlf_copies_save(void *device, const uint8_t *state, size_t size);

/* Loads the newest copy that is sound, and moves the counter up to it. With none, the traversal
 * stays empty, and is rebuilt from the seeds when it is needed. */
wlf_status wlf_copies_load(wlf_device *d);

void wlf_copies_erase(const wlf_device *d);

#endif
