SECTIONS {
  .text 0 : { *(.text .text.*) }
  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) }
  .data : { *(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.*) }
  /DISCARD/ : { *(.eh_frame .ARM.exidx .ARM.exidx.*) }
}

ASSERT(SIZEOF(.data) == 0, "the library has no mutable global")
