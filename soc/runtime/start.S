/* Sets up the stack and the zeroed data, and calls main. Other data is loaded with the code. */
  .section .start, "ax"
  .globl _start
_start:
  la sp, stack_top
  la t0, trapped
  csrw mtvec, t0
  la t0, bss_start
  la t1, bss_end
  j 2f
1:
  sw zero, 0(t0)
  addi t0, t0, 4
2:
  bltu t0, t1, 1b
  call main
  tail soc_halt

trapped:
  li a0, 255
  tail soc_halt
