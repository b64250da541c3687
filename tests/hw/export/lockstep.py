"""A top module that holds a block twice, as SystemVerilog and as Verilog, and compares every output
in every cycle. With +random it ignores the bench, and makes up inputs of its own."""

import re

_MODULE = """\
module {top} ({declarations});
  bit random = $test$plusargs("random") != 0;
  int cycles = 0;
{signals}
  {top}_sv u_sv ({to_sv});
  {top}_v u_v ({to_v});

  always @(negedge clk_i) if ($urandom % 4 == 0) begin
{made_up}
  end

  always @(posedge clk_i) begin
    cycles <= cycles + 1;
    if (cycles > 4 && {{{of_sv}}} != {{{of_v}}}) $fatal(1, "the two differ in cycle %0d", cycles);
    if (random && cycles == 30000) begin
      $display("PASS at random");
      $finish;
    end
  end
endmodule
"""

# Most transfers should be whole, and reach a register.
_MADE_UP = {
    "wb_adr": "$urandom % 110",
    "addr_i": "$urandom % 110 * 4",
    "strb|wb_sel|keep": "$urandom % 16 != 0 ? '1 : $urandom",
    "hsize": "2",
    "prot|nonsec": "$urandom % 16 != 0 ? {name} : $urandom",
    "zeroise": "$urandom % 2000 == 0",
    "test_mode": "cycles > 28000",
    "": "$urandom >> $urandom % 2 * ($urandom % 32)",
}


def lockstep(block):
    inputs = [p for p in block.ports if not p.is_output and p.name not in ("clk_i", "rst_ni")]
    outputs = [p for p in block.ports if p.is_output]

    def connections(side):
        named = [f".{p.name}(random ? made_up_{p.name} : {p.name})" for p in inputs]
        return ", ".join([*named, *(f".{p.name}({side}_{p.name})" for p in outputs), ".*"])

    def made_up(name):
        rule = next(rule for pattern, rule in _MADE_UP.items() if re.search(pattern, name))
        return f"    made_up_{name} <= {rule.format(name=name)};"

    signals = [f"  bit {p.range} made_up_{p.name};" for p in inputs]
    for p in outputs:
        signals.append(f"  wire {p.range} sv_{p.name}, v_{p.name};")
        signals.append(f"  assign {p.name} = random ? 0 : v_{p.name};")
    return _MODULE.format(
        top=block.top,
        declarations=", ".join(f"{p.direction} {p.range} {p.name}" for p in block.ports),
        signals="\n".join(signals),
        to_sv=connections("sv"),
        to_v=connections("v"),
        made_up="\n".join(made_up(p.name) for p in inputs),
        of_sv=", ".join(f"sv_{p.name}" for p in outputs),
        of_v=", ".join(f"v_{p.name}" for p in outputs),
    )
