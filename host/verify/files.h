/* Reading the files that the arguments name, and verifying them. */
#ifndef WLF_VERIFY_FILES_H
#define WLF_VERIFY_FILES_H

#include "host/verify/report.h"

/* `params` may be NULL. After a problem, the ring must not be used. */
problem load_keys(keyring *ring, const char *pub, const wlf_params *params);

/* Reads the file once, whatever the number of keys. If `sig` is NULL, that is FILE.sig. */
outcome check_file(const keyring *ring, const char *file, const char *sig);

#endif
