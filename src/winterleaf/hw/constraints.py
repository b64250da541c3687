"""The timing constraints of a design alone: what an export holds, and what OpenSTA reads."""


def sdc(pipelined: bool = False) -> str:
    return f"""\
# One clock, and no false or multicycle path. The period is a starting point for a 28 nm FPGA.
# Inside a larger design, which has its own clock, this file is not needed.
set period {6.5 if pipelined else 11.0}
create_clock -name clk -period $period [get_ports clk_i]

# rst_ni may fall at any time, but must rise in step with clk_i, so it is timed like the rest.
# The pattern is every other input, of any bus. Only clk_i has too short a name for it.
set inputs [get_ports {{*rst_ni ????*_i*}}]
set_input_delay -clock clk [expr {{0.3 * $period}}] $inputs
set_output_delay -clock clk [expr {{0.3 * $period}}] [all_outputs]
"""
