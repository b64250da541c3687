/* Sets up the stack and the zeroed data, and calls main. Other data is loaded with the code. */
  .section .start, "ax"
  .globl _start
_start:
  /* What a register held before the reset must not stand in for a skipped instruction's result. */
  .irp n, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  li x\n, 0
  .endr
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
