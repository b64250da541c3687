/* The boot ROM. Its last kilobyte is the table of keys, and it works above any image's place.
 * hw/soc/firmware.py makes a larger one for some sets. */
MEMORY {
  ROM : ORIGIN = 0, LENGTH = 16K - 1K
  RAM : ORIGIN = 0x10000000 + 120K, LENGTH = 8K
}

SECTIONS {
  .text : { KEEP(*(.start)) *(.text .text.*) } > ROM
  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } > ROM
  .bss (NOLOAD) : ALIGN(4) { bss_start = .; *(.bss .bss.* .sbss .sbss.*) } > RAM
  .data : { *(.data .data.* .sdata .sdata.*) } > RAM
  rom_keys = ORIGIN(ROM) + LENGTH(ROM);
  stack_top = ORIGIN(RAM) + LENGTH(RAM);
  /* The stack is cleared too. What it held before the reset could become a return address, if a
   * glitch skipped the saving of one. */
  bss_end = stack_top;
  /DISCARD/ : { *(.eh_frame) }
}

ASSERT(SIZEOF(.data) == 0, "nothing initialises the ROM's data")
