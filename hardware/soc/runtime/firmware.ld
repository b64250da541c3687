/* Firmware, which the boot ROM copies to the start of RAM and enters there. */
MEMORY { RAM : ORIGIN = 0x10000000, LENGTH = 128K }

SECTIONS {
  /* The instruction cache is direct-mapped, so what runs together must lie within 4 kB. What all
   * hashing needs is in the middle, between the single hashes and the loops of chains and nodes.
   * Static functions go by their bare names here, so no other file may use those. */
  .text : {
    KEEP(*(.start))
    *(.text.wlf_hash_end*)
    *(.text.time_level .text.level_* .text.wlf_xmss_keyed)
    *(.text.wlf_sha256_absorb* .text.keyed_prf .text.keyed_hash)
    *(.text.memset .text.memcpy .text.rounds .text.padded_prf .text.padded)
    *(.text.wlf_mmio_put_value .text.wlf_mmio_read_result .text.wlf_mmio_finish)
    *(.text.compress .text.load .text.wlf_sha256_thash .text.wlf_mmio_chains)
    *(.text.wlf_mmio_nodes .text.wlf_xmss_thash .text.wlf_mmio_thash .text.xmss_chains)
    *(.text.xmss_nodes .text.wlf_ltree_add)
    *(.text .text.*)
  } > RAM
  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } > RAM
  .data : { *(.data .data.* .sdata .sdata.*) } > RAM
  .bss (NOLOAD) : ALIGN(4) { bss_start = .; *(.bss .bss.* .sbss .sbss.*) bss_end = .; } > RAM
  .stack (NOLOAD) : { . += 16K; } > RAM
  stack_top = ORIGIN(RAM) + LENGTH(RAM);
  /DISCARD/ : { *(.eh_frame) }
}
