/* The names of HSS's parameter sets: LMS_HASH_Mm, and then _Hh_Ww for each level from the top.
 *
 * The set of a public key names its top level alone. Then come _OTS_HASH_Nn if its one-time keys
 * have another hash, and _Ll if it has several levels. */
#include "core/lms_set.h"
#include "core/names.h"

static const char trees[][15] = {"LMS_SHA256_M32", "LMS_SHA256_M24", "LMS_SHAKE_M32",
                                 "LMS_SHAKE_M24"};
static const char one_time_keys[][16] = {"_OTS_SHA256_N32", "_OTS_SHA256_N24", "_OTS_SHAKE_N32",
                                         "_OTS_SHAKE_N24"};

void wlf_lms_write_name(const wlf_params *params, char *name) {
  const wlf_lms_types *t = params->types;
  char *at = wlf_put_text(name, trees[params->family - WLF_LMS_SHA256_M32]);
  for (; t < params->types + params->d && t->lms != 0; t++) {
    at = wlf_put_number(wlf_put_text(at, "_H"), wlf_lms_height(*t));
    at = wlf_put_number(wlf_put_text(at, "_W"), wlf_lmots_log_w(*t));
  }
  if (!params->standard) {
    at = wlf_put_text(at, one_time_keys[wlf_lmots_family(params->types[0]) - WLF_LMS_SHA256_M32]);
  }
  if (t < params->types + params->d) wlf_put_number(wlf_put_text(at, "_L"), params->d);
}

static bool read_as(wlf_params *params, wlf_family family, const char *at) {
  wlf_lms_types types[WLF_MAX_LEVELS];
  size_t levels = 0;
  for (; levels < WLF_MAX_LEVELS && wlf_take_text(&at, "_H"); levels++) {
    unsigned height = wlf_take_number(&at);
    if (!wlf_take_text(&at, "_W")) return false;
    types[levels] = wlf_lms_types_of(family, height, wlf_take_number(&at));
  }
  if (*at == '\0') return wlf_lms_params_from_types(params, types, levels) == WLF_OK;
  if (levels != 1 || types->lms == 0) return false;

  unsigned lmots = types->lmots;
  for (unsigned i = 0; i < WLF_COUNT(one_time_keys); i++) {
    if (!wlf_take_text(&at, one_time_keys[i])) continue;
    lmots = 1 + 4 * i + (lmots - 1) % 4;
    break;
  }
  levels = wlf_take_text(&at, "_L") ? wlf_take_number(&at) : 1;
  return *at == '\0' &&
         wlf_lms_params_of_key(params, (uint32_t)levels, types->lms, lmots) == WLF_OK;
}

bool wlf_lms_read_name(wlf_params *params, const char *name) {
  for (unsigned i = 0; i < WLF_COUNT(trees); i++) {
    if (wlf_take_text(&name, trees[i]))
      return read_as(params, (wlf_family)(WLF_LMS_SHA256_M32 + i), name);
  }
  return false;
}
