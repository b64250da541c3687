"""Writes a top module: a bus's adapter and `wlf_design`, behind plain ports."""

import textwrap
from collections.abc import Container

from .ports import ALWAYS, OTHERS, Bus, Port

_MODULE = """\
// A Winterleaf accelerator on {bus.title}. wlf_design_pkg says which design it is.
module {bus.top} (
{ports}
);

  wlf_pkg::bus_req_t req;
  wlf_pkg::bus_rsp_t rsp;
  wlf_pkg::prot_t prot;
  logic req_valid, {ready}, {reset};
{unused}
  {bus.adapter} u_adapter (
{adapter}
  );

  wlf_design u_design (
{design}
  );

endmodule
"""


def _unused(port: Port) -> str:
    return f"unused_{port.name.removesuffix('_o')}"


def _connections(named: list[str], absent: list[Port]) -> str:
    ties = [f".{p.name}({_unused(p) if p.is_output else p.tied_off})" for p in absent]
    text = ", ".join([*named, *ties, ".*"])
    return textwrap.fill(text, 100, initial_indent="    ", subsequent_indent="    ")


def top_module(bus: Bus, groups: Container[str]) -> str:
    """It has only the ports of these groups, and ties the others off."""

    def absent(ports: tuple[Port, ...]) -> list[Port]:
        return [port for port in ports if port.group != ALWAYS and port.group not in groups]

    ready = "req_ready" if bus.needs_ready else "unused_req_ready"
    reset = "rst_n" if bus.is_clocked else "unused_rst_n"
    adapter = [".req_o(req)", ".prot_o(prot)", ".req_valid_o(req_valid)", ".rsp_i(rsp)"]
    adapter += [f".req_ready_i({ready})"] * bus.needs_ready + [f".rst_ni({reset})"] * bus.is_clocked
    design = [".req_i(req)", ".prot_i(prot)", ".req_valid_i(req_valid)", ".rsp_o(rsp)"]
    design += [f".req_ready_o({ready})", f".rst_no({reset})"]
    ports = (f"  {p.direction:6} logic {p.range:7} {p.name}" for p in bus.ports_of(groups))
    outputs = (port for port in absent(OTHERS) if port.is_output)
    return _MODULE.format(
        bus=bus,
        ready=ready,
        reset=reset,
        ports=",\n".join(ports),
        unused="".join(f"  logic {port.range:7} {_unused(port)};\n" for port in outputs),
        adapter=_connections(adapter, absent(bus.ports)),
        design=_connections(design, absent(OTHERS)),
    )
