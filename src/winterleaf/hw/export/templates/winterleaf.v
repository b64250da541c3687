// @@origin. Its top module is @@top.
// Generated from the SystemVerilog, which is the source to read. SPDX-License-Identifier: Apache-2.0

// Yosys relies on Verilog's rules for widths, and keeps a struct's fields in one vector.
// verilator lint_off CASEINCOMPLETE
// verilator lint_off CASEOVERLAP
// verilator lint_off DECLFILENAME
// verilator lint_off UNOPTFLAT
// verilator lint_off UNUSED
// verilator lint_off WIDTH
@@modules
