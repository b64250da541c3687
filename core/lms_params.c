/* Making the parameter sets of LMS and HSS. */
#include "core/lms_set.h"
#include "core/set.h"

wlf_lms_types wlf_lms_types_of(wlf_family family, unsigned height, unsigned log_w) {
  bool has_width = log_w == 1 || log_w == 2 || log_w == 4 || log_w == 8;
  if (!WLF_FAMILY_IS_LMS(family) || !has_width || height == 0 || height > 25 || height % 5 != 0) {
    return (wlf_lms_types){0};
  }
  return (wlf_lms_types){(uint8_t)WLF_LMS_TYPE(family, height),
                         (uint8_t)WLF_LMOTS_TYPE(family, log_w)};
}

void wlf_lms_one_level(wlf_params *params, wlf_family family, wlf_lms_types types) {
  *params = (wlf_params)WLF_LMS_SET(family, wlf_lms_height(types), wlf_lmots_log_w(types));
}

/* RFC 8554 lets a tree and its one-time keys differ in their hashes. SP 800-208 does not. */
wlf_status wlf_lms_params_of_key(wlf_params *params, uint32_t levels, uint32_t lms,
                                 uint32_t lmots) {
#ifdef WLF_FIXED_SET
  const wlf_params *only = wlf_known(NULL);
  if (only->scheme != WLF_HSS || levels != 1) return WLF_ERR_PARAMS;
  if (lms != only->types[0].lms || lmots != only->types[0].lmots) return WLF_ERR_PARAMS;
  *params = *only;
#else
  if (levels < 1 || levels > WLF_MAX_LEVELS) return WLF_ERR_PARAMS;
  if (!wlf_is_lms_type(lms) || !wlf_is_lmots_type(lmots)) return WLF_ERR_PARAMS;
  const wlf_lms_types top = {(uint8_t)lms, (uint8_t)lmots};
  if (!wlf_lms_has_hashes(top)) return WLF_ERR_PARAMS;
#ifdef WLF_FIXED_FAMILY
  if (levels != WLF_FIXED_D) return WLF_ERR_PARAMS;
#endif
  wlf_lms_one_level(params, wlf_lms_family(top), top);
  params->d = (uint8_t)levels, params->types[0] = top;
  params->standard = wlf_lmots_family(top) == params->family;
#endif
  return WLF_OK;
}

wlf_status wlf_lms_params_from_types(wlf_params *params, const wlf_lms_types *types,
                                     size_t levels) {
  wlf_params made;
  if (levels < 1 || levels > WLF_MAX_LEVELS) return WLF_ERR_PARAMS;
  wlf_status status = wlf_lms_params_of_key(&made, (uint32_t)levels, types->lms, types->lmots);
  if (status != WLF_OK) return status;

  uint32_t signature_bytes = 0;
  made.h = 0;
  for (size_t level = 0; level < levels; level++) {
    const wlf_lms_types t = made.types[level] = types[level];
    if (!wlf_is_lms_type(t.lms) || wlf_lms_family(t) != made.family) return WLF_ERR_PARAMS;
    if (!wlf_is_lmots_type(t.lmots) || wlf_lmots_family(t) != made.family) return WLF_ERR_PARAMS;
    made.h = (uint8_t)(made.h + wlf_lms_height(t));
    signature_bytes += (uint32_t)(wlf_lms_tree_shape(t).bytes + wlf_lms_tree_key_bytes(t));
  }
  if (WLF_NARROW_SIZES && signature_bytes > INT16_MAX) return WLF_ERR_PARAMS;
  *params = made;
  return WLF_OK;
}

wlf_status wlf_lms_params_make(wlf_params *params, wlf_family family, unsigned h, unsigned d,
                               unsigned w) {
  wlf_lms_types types[WLF_MAX_LEVELS];
  if (d < 1 || d > WLF_MAX_LEVELS || h % d != 0 || w == 0 || (w & (w - 1)) != 0)
    return WLF_ERR_PARAMS;
  for (unsigned level = 0; level < d; level++)
    types[level] = wlf_lms_types_of(family, h / d, WLF_LOG2(w));
  return wlf_lms_params_from_types(params, types, d);
}

wlf_status wlf_lms_params_standard(wlf_params *params, unsigned position) {
  if (position >= WLF_LMS_SETS) return WLF_ERR_PARAMS;
  const wlf_lms_types types = {(uint8_t)(5 + position / 4),
                               (uint8_t)(1 + position / 20 * 4 + position % 4)};
  return wlf_lms_params_from_types(params, &types, 1);
}
