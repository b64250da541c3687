# FuseSoC's target `synth`: Yosys's generic gates, with each memory left whole.
source edalize_yosys_procs.tcl

# FuseSoC names the files one at a time, but a package must be read together with its users.
proc read_verilog {args} { lappend ::files [lindex $args end] }
read_files
yosys @@reader {*}$files

yosys synth -flatten -top $top -run :fine
yosys techmap
yosys opt -fast
yosys check -assert
yosys stat
yosys write_verilog -noattr $name.v
