/* The system's memories, and the symbols that LiteX's start-up code needs. */
MEMORY {
  rom  : ORIGIN = 0x00000000, LENGTH = 128K
  sram : ORIGIN = 0x10000000, LENGTH = 32K
}

SECTIONS {
  .text : { KEEP(*crt0*(.text)) *(.text*) *(.rodata* .srodata*) . = ALIGN(4); } > rom
  .data : { _fdata = .; *(.data* .sdata*) . = ALIGN(4); _edata = .; } > sram AT > rom
  .bss  : { _fbss = .; *(.bss* .sbss*) . = ALIGN(4); _ebss = .; } > sram
  /DISCARD/ : { *(.eh_frame*) } /* nothing unwinds */
}

_fdata_rom = LOADADDR(.data);
_fstack = ORIGIN(sram) + LENGTH(sram);
