/* The WLF_FIXED_ macros change the size of structs, so files that differ in them must not link.
 *
 * A build that defines any of them spells them into its functions' names, at no cost in code. If
 * the linker misses a name such as wlf_verify_for_sha2_256_h16_d1_logw4_portable, or a plain
 * wlf_verify, then two files were compiled with different macros. */
#ifndef WINTERLEAF_LINKAGE_H
#define WINTERLEAF_LINKAGE_H

/* Joins two tokens, after expanding them. */
#define WLF_PASTE(a, b) WLF_PASTE_AS_IS(a, b)
#define WLF_PASTE_AS_IS(a, b) a##b

#if defined(WLF_FIXED_FAMILY) != defined(WLF_FIXED_H)
#error "define both WLF_FIXED_FAMILY and WLF_FIXED_H, or neither"
#endif

#ifdef WLF_FIXED_FAMILY
#ifndef WLF_FIXED_D
#define WLF_FIXED_D 1
#endif
#ifndef WLF_FIXED_LOG_W
#define WLF_FIXED_LOG_W 4
#endif
#define WLF_FAMILY_TAG WLF_PASTE(WLF_TAG_, WLF_FIXED_FAMILY)
#define WLF_SET_TAG WLF_SPELL_SET(WLF_FAMILY_TAG, WLF_FIXED_H, WLF_FIXED_D, WLF_FIXED_LOG_W)
#define WLF_SPELL_SET(family, h, d, log_w) WLF_SPELL_SET_AS_IS(family, h, d, log_w)
#define WLF_SPELL_SET_AS_IS(family, h, d, log_w) family##_h##h##_d##d##_logw##log_w
#else
#define WLF_SET_TAG any_set
#endif

/* A family may be given by its name or by its number. */
#define WLF_TAG_WLF_SHA2_256 sha2_256
#define WLF_TAG_WLF_SHA2_512 sha2_512
#define WLF_TAG_WLF_SHAKE_256 shake_256
#define WLF_TAG_WLF_SHAKE_512 shake_512
#define WLF_TAG_WLF_SHA2_192 sha2_192
#define WLF_TAG_WLF_SHAKE256_256 shake256_256
#define WLF_TAG_WLF_SHAKE256_192 shake256_192
#define WLF_TAG_WLF_KECCAK400_256 keccak400_256
#define WLF_TAG_WLF_LMS_SHA256_M32 lms_sha256_m32
#define WLF_TAG_WLF_LMS_SHA256_M24 lms_sha256_m24
#define WLF_TAG_WLF_LMS_SHAKE_M32 lms_shake_m32
#define WLF_TAG_WLF_LMS_SHAKE_M24 lms_shake_m24
#define WLF_TAG_WLF_SLH_DSA_SHA2_128 slh_dsa_sha2_128
#define WLF_TAG_WLF_SLH_DSA_SHA2_192 slh_dsa_sha2_192
#define WLF_TAG_WLF_SLH_DSA_SHA2_256 slh_dsa_sha2_256
#define WLF_TAG_WLF_SLH_DSA_SHAKE_128 slh_dsa_shake_128
#define WLF_TAG_WLF_SLH_DSA_SHAKE_192 slh_dsa_shake_192
#define WLF_TAG_WLF_SLH_DSA_SHAKE_256 slh_dsa_shake_256
#define WLF_TAG_0 WLF_TAG_WLF_SHA2_256
#define WLF_TAG_1 WLF_TAG_WLF_SHA2_512
#define WLF_TAG_2 WLF_TAG_WLF_SHAKE_256
#define WLF_TAG_3 WLF_TAG_WLF_SHAKE_512
#define WLF_TAG_4 WLF_TAG_WLF_SHA2_192
#define WLF_TAG_5 WLF_TAG_WLF_SHAKE256_256
#define WLF_TAG_6 WLF_TAG_WLF_SHAKE256_192
#define WLF_TAG_7 WLF_TAG_WLF_KECCAK400_256
#define WLF_TAG_8 WLF_TAG_WLF_LMS_SHA256_M32
#define WLF_TAG_9 WLF_TAG_WLF_LMS_SHA256_M24
#define WLF_TAG_10 WLF_TAG_WLF_LMS_SHAKE_M32
#define WLF_TAG_11 WLF_TAG_WLF_LMS_SHAKE_M24
#define WLF_TAG_12 WLF_TAG_WLF_SLH_DSA_SHA2_128
#define WLF_TAG_13 WLF_TAG_WLF_SLH_DSA_SHA2_192
#define WLF_TAG_14 WLF_TAG_WLF_SLH_DSA_SHA2_256
#define WLF_TAG_15 WLF_TAG_WLF_SLH_DSA_SHAKE_128
#define WLF_TAG_16 WLF_TAG_WLF_SLH_DSA_SHAKE_192
#define WLF_TAG_17 WLF_TAG_WLF_SLH_DSA_SHAKE_256

/* Each family's scheme, for the preprocessor, which cannot read an enum. */
#define WLF_OF_XMSS 0
#define WLF_OF_LMS 1
#define WLF_OF_SLH_DSA 2
#define WLF_SCHEME_sha2_256 WLF_OF_XMSS
#define WLF_SCHEME_sha2_512 WLF_OF_XMSS
#define WLF_SCHEME_shake_256 WLF_OF_XMSS
#define WLF_SCHEME_shake_512 WLF_OF_XMSS
#define WLF_SCHEME_sha2_192 WLF_OF_XMSS
#define WLF_SCHEME_shake256_256 WLF_OF_XMSS
#define WLF_SCHEME_shake256_192 WLF_OF_XMSS
#define WLF_SCHEME_keccak400_256 WLF_OF_XMSS
#define WLF_SCHEME_lms_sha256_m32 WLF_OF_LMS
#define WLF_SCHEME_lms_sha256_m24 WLF_OF_LMS
#define WLF_SCHEME_lms_shake_m32 WLF_OF_LMS
#define WLF_SCHEME_lms_shake_m24 WLF_OF_LMS
#define WLF_SCHEME_slh_dsa_sha2_128 WLF_OF_SLH_DSA
#define WLF_SCHEME_slh_dsa_sha2_192 WLF_OF_SLH_DSA
#define WLF_SCHEME_slh_dsa_sha2_256 WLF_OF_SLH_DSA
#define WLF_SCHEME_slh_dsa_shake_128 WLF_OF_SLH_DSA
#define WLF_SCHEME_slh_dsa_shake_192 WLF_OF_SLH_DSA
#define WLF_SCHEME_slh_dsa_shake_256 WLF_OF_SLH_DSA
#if defined(WLF_FIXED_FAMILY) && !defined(WLF_FIXED_SCHEME)
#define WLF_FIXED_SCHEME WLF_PASTE(WLF_SCHEME_, WLF_FAMILY_TAG)
#endif

#if !defined(WLF_FIXED_ENGINE)
#define WLF_ENGINE_TAG _any_engine
#elif defined(WLF_MMIO_FEATURES)
#define WLF_ENGINE_TAG _mmio
#else
#define WLF_ENGINE_TAG _portable
#endif

#ifdef WLF_ONE_FILE
/* `export --format verifier` defines that. All its functions are static. */

#elif defined(WLF_FIXED_FAMILY) || defined(WLF_FIXED_ENGINE)
#define WLF_TAGGED(name) WLF_PASTE(name##_for_, WLF_PASTE(WLF_SET_TAG, WLF_ENGINE_TAG))

/* What a program calls. */
#define wlf_params_make WLF_TAGGED(wlf_params_make)
#define wlf_params_from_oid WLF_TAGGED(wlf_params_from_oid)
#define wlf_params_from_name WLF_TAGGED(wlf_params_from_name)
#define wlf_params_standard WLF_TAGGED(wlf_params_standard)
#define wlf_lms_params_from_types WLF_TAGGED(wlf_lms_params_from_types)
#define wlf_public_key_bytes WLF_TAGGED(wlf_public_key_bytes)
#define wlf_signature_bytes WLF_TAGGED(wlf_signature_bytes)
#define wlf_public_key_decode WLF_TAGGED(wlf_public_key_decode)
#define wlf_private_key_init WLF_TAGGED(wlf_private_key_init)
#define wlf_verify WLF_TAGGED(wlf_verify)
#define wlf_verify_begin WLF_TAGGED(wlf_verify_begin)
#define wlf_verify_update WLF_TAGGED(wlf_verify_update)
#define wlf_verify_finish WLF_TAGGED(wlf_verify_finish)
#define wlf_digest WLF_TAGGED(wlf_digest)
#define wlf_keygen WLF_TAGGED(wlf_keygen)
#define wlf_sign WLF_TAGGED(wlf_sign)
#define wlf_sign_begin WLF_TAGGED(wlf_sign_begin)
#define wlf_sign_update WLF_TAGGED(wlf_sign_update)
#define wlf_sign_finish WLF_TAGGED(wlf_sign_finish)
#define wlf_slh_dsa_verify_begin WLF_TAGGED(wlf_slh_dsa_verify_begin)
#define wlf_slh_dsa_verify_stream WLF_TAGGED(wlf_slh_dsa_verify_stream)
#define wlf_slh_dsa_sign WLF_TAGGED(wlf_slh_dsa_sign)
#define wlf_slh_dsa_sign_begin WLF_TAGGED(wlf_slh_dsa_sign_begin)
#define wlf_cache_init WLF_TAGGED(wlf_cache_init)
#define wlf_traversal_bytes WLF_TAGGED(wlf_traversal_bytes)
#define wlf_traversal_init WLF_TAGGED(wlf_traversal_init)
#define wlf_device_key_decode WLF_TAGGED(wlf_device_key_decode)
#define wlf_device_key_encode WLF_TAGGED(wlf_device_key_encode)
#define wlf_engine_portable WLF_TAGGED(wlf_engine_portable)
#define wlf_mmio_open WLF_TAGGED(wlf_mmio_open)
#define wlf_boot_check WLF_TAGGED(wlf_boot_check)
#define wlf_boot_load WLF_TAGGED(wlf_boot_load)
#define wlf_device_open WLF_TAGGED(wlf_device_open)
#define wlf_device_generate WLF_TAGGED(wlf_device_generate)
#define wlf_device_id WLF_TAGGED(wlf_device_id)
#define wlf_device_install WLF_TAGGED(wlf_device_install)
#define wlf_device_sign WLF_TAGGED(wlf_device_sign)
#define wlf_device_prepare WLF_TAGGED(wlf_device_prepare)
#define wlf_device_erase WLF_TAGGED(wlf_device_erase)

/* Through these, each file of the library is tied to the others. The inner loops keep their plain
 * names, by which a linker script may place them. */
#define wlf_context_init WLF_TAGGED(wlf_context_init)
#define wlf_public_half_of WLF_TAGGED(wlf_public_half_of)
#define wlf_secret_half_of WLF_TAGGED(wlf_secret_half_of)
#define wlf_hash_end WLF_TAGGED(wlf_hash_end)
#define wlf_hash_update WLF_TAGGED(wlf_hash_update)
#define wlf_ots_sign WLF_TAGGED(wlf_ots_sign)
#define wlf_merkle_climb WLF_TAGGED(wlf_merkle_climb)
#define wlf_paths_serve WLF_TAGGED(wlf_paths_serve)
#define wlf_tree_complete WLF_TAGGED(wlf_tree_complete)
#define wlf_bds_at WLF_TAGGED(wlf_bds_at)
#define wlf_layer_of WLF_TAGGED(wlf_layer_of)
#define wlf_mac_matches WLF_TAGGED(wlf_mac_matches)
#define wlf_scrub_stack WLF_TAGGED(wlf_scrub_stack)
#define wlf_xmss_public WLF_TAGGED(wlf_xmss_public)
#define wlf_xmss_secret WLF_TAGGED(wlf_xmss_secret)
#define wlf_xmss_adrs WLF_TAGGED(wlf_xmss_adrs)
#define wlf_xmss_decode_key WLF_TAGGED(wlf_xmss_decode_key)
#define wlf_xmss_params_make WLF_TAGGED(wlf_xmss_params_make)
#define wlf_lms_public WLF_TAGGED(wlf_lms_public)
#define wlf_lms_secret WLF_TAGGED(wlf_lms_secret)
#define wlf_lms_begin WLF_TAGGED(wlf_lms_begin)
#define wlf_lms_decode_key WLF_TAGGED(wlf_lms_decode_key)
#define wlf_hss_outline_of WLF_TAGGED(wlf_hss_outline_of)
#define wlf_slh_dsa_public WLF_TAGGED(wlf_slh_dsa_public)
#define wlf_slh_dsa_secret WLF_TAGGED(wlf_slh_dsa_secret)
#define wlf_slh_dsa_begin WLF_TAGGED(wlf_slh_dsa_begin)
#define wlf_slh_dsa_decode_key WLF_TAGGED(wlf_slh_dsa_decode_key)
#define wlf_slh_dsa_params_make WLF_TAGGED(wlf_slh_dsa_params_make)
#define wlf_slh_dsa_locate WLF_TAGGED(wlf_slh_dsa_locate)
#define wlf_treehash WLF_TAGGED(wlf_treehash)
#define wlf_sha256_absorb WLF_TAGGED(wlf_sha256_absorb)
#define wlf_sha512_absorb WLF_TAGGED(wlf_sha512_absorb)
#define wlf_keccak_absorb WLF_TAGGED(wlf_keccak_absorb)
#define wlf_keccak400_absorb WLF_TAGGED(wlf_keccak400_absorb)
#define wlf_mmio_write_seeds WLF_TAGGED(wlf_mmio_write_seeds)
#define wlf_mmio_load_address WLF_TAGGED(wlf_mmio_load_address)
#endif

#endif
