/* Firmware, which the boot ROM copies to the start of RAM and enters there. */
MEMORY { RAM : ORIGIN = 0x10000000, LENGTH = 128K }

SECTIONS {
  /* The instruction cache is direct-mapped, so the inner loops must lie within 4 kB. */
  .text : {
    KEEP(*(.start))
    *(.text.rounds .text.compress .text.load .text.wlf_sha256_thash .text.wlf_mmio_chains)
    *(.text.wlf_mmio_nodes .text.wlf_xmss_thash .text.wlf_mmio_thash .text.xmss_chains)
    *(.text.wlf_mmio_padded .text.wlf_mmio_put_value .text.wlf_mmio_finish .text.memcpy)
    *(.text.xmss_nodes .text.wlf_ltree_add .text.memset)
    *(.text .text.*)
  } > RAM
  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } > RAM
  .data : { *(.data .data.* .sdata .sdata.*) } > RAM
  .bss (NOLOAD) : ALIGN(4) { bss_start = .; *(.bss .bss.* .sbss .sbss.*) bss_end = .; } > RAM
  .stack (NOLOAD) : { . += 16K; } > RAM
  stack_top = ORIGIN(RAM) + LENGTH(RAM);
  /DISCARD/ : { *(.eh_frame) }
}
