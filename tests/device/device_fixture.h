/* A device on the model of flash, and a host that notices any index that signs twice. */
#ifndef WLF_TESTS_DEVICE_FIXTURE_H
#define WLF_TESTS_DEVICE_FIXTURE_H

#include "tests/device/flash_model.h"
#include "tests/support/fixture.h"
#include "winterleaf/device.h"

typedef struct file {
  uint8_t bytes[8192];
  size_t size;
} file;

/* All that outlasts a power cut. Assign one to go back in time. */
typedef struct history {
  uint64_t used[8]; /* a bit for each index that has left the device, by its key's `variant` */
  uint64_t last;
} history;

extern wlf_params set;
extern wlf_device device;
extern history released;
extern uint8_t signature[16384];
extern uint8_t variant;     /* of the entropy, and so of a key or an id */
extern wlf_keeping keeping; /* from the next reboot on */

/* Runs tests with a traversal, and again with the nodes in flash. */
void in_both_ways(void (*tests)(void));

/* A consistent engine with no strength, which lets a test sign thousands of times. */
extern const wlf_engine toy;

/* A new device with so many pages, or with more if its nodes need them. */
void start(const char *name, const wlf_engine *engine, size_t pages);

/* Loses all that was in RAM, and opens the device. */
wlf_status reboot(void);

bool entropy(void *available, uint8_t *bytes, size_t size);
wlf_status generate(void);

/* Signs and prepares. What comes out must be valid, and have a fresh index. */
wlf_status sign(void);
bool signature_is_zero(void);

/* As `split --format device` writes it: a whole key of this variant, for an id. */
file file_for(const uint8_t id[WLF_DEVICE_ID_BYTES]);
file stored_file(const char *name);
wlf_status install(const file *f);

/* Runs `step` from the present state again and again, with the power cut in each write in turn, and
 * then `recover`. At last it lets the step finish. */
void cut_each_write(void (*step)(void), void (*recover)(void));

#endif
