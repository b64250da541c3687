"""Standard cells: area, timing and power, a user's library, and the netlist's simulation."""

import gzip
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from winterleaf import WinterleafWarning
from winterleaf.hw import asic, export, run_netlist
from winterleaf.hw import run as run_rtl
from winterleaf.hw.cells.library import OSU
from winterleaf.hw.yosys import Circuit
from winterleaf.shipped import read_sources

from ..support import program, require, run

pytestmark = pytest.mark.long

# Areas in um2, from the library's text.
NAND, FLIP_FLOP, XOR = 24, 96, 56

TOY = """
package wlf_design_pkg;
  typedef struct packed {bit clock_gate;} config_t;
  localparam config_t Config = '0;
endpackage

module mixer (input logic [7:0] a_i, b_i, output logic [7:0] mixed_o);
  assign mixed_o = a_i ^ b_i;
endmodule

module holder (input logic clk_i, input logic [7:0] d_i, output logic [7:0] q_o);
  always_ff @(posedge clk_i) q_o <= d_i;
endmodule

module toy (
  input logic clk_i, rst_ni, write_i, input logic [3:0] place_i, input logic [7:0] data_i,
  output logic [7:0] held_o, shallow_o, deep_o
);
  logic [7:0] mixed;
  mixer u_mixer (.a_i(data_i), .b_i(held_o), .mixed_o(mixed));
  holder u_holder (.clk_i, .d_i(mixed), .q_o(held_o));
  wlf_ram #(.T(logic [7:0]), .Depth(4)) u_shallow (.wipe_i('0),
    .write_address_i(place_i[1:0]), .read_address_i(place_i[3:2]), .data_o(shallow_o), .*);
  wlf_sram #(.Width(8), .Depth(16)) u_deep (
    .enable_i(rst_ni), .address_i(place_i), .data_o(deep_o), .*);
endmodule
"""


@pytest.fixture(autouse=True)
def library():
    require(OSU.exists(), "qflow-tech-osu018 is not installed")
    program("sta")
    return OSU.read_text("latin-1")


def toy(**options):
    texts = read_sources(
        "hardware/rtl/registers/wlf_codes_pkg.sv", "hardware/rtl/common/wlf_pkg.sv"
    )
    texts |= read_sources("hardware/rtl/common/wlf_*ram.sv") | {"toy.sv": TOY}
    return asic.measure(Circuit("toy", texts, "toy"), **options)


def test_area_is_split_by_module_and_by_kind():
    figures = toy()
    modules = figures["modules"]
    assert modules["holder"] == {"logic_um2": 0, "ffs_um2": 8 * FLIP_FLOP, "memory_um2": 0}
    assert modules["mixer"] == {"logic_um2": 8 * XOR, "ffs_um2": 0, "memory_um2": 0}
    assert modules["shallow"]["memory_um2"] == figures["memory_um2"] > 32 * (FLIP_FLOP + NAND)
    assert (figures["ffs"], figures["memory_bits"], figures["macro_bits"]) == (40, 32, 128)
    assert figures["area_um2"] == sum(sum(kinds.values()) for kinds in modules.values())
    assert figures["gates"] == round(figures["area_um2"] / NAND)


def test_a_users_library_may_have_its_own_names_and_units(library):
    own = re.sub(r"\bcell \((\w+)\)", r'cell ("my_\1")', library).replace("osu018_stdcells", "mine")
    own = re.sub(r"area : ([\d.]+)", lambda found: f"area : {float(found[1]) / 4}", own)
    own = own.replace('time_unit : "1ns"', 'time_unit : "100ps"')
    Path("my cells.lib.gz").write_bytes(
        gzip.compress(own.replace("\n", "\r\n").encode("utf-8-sig"))
    )
    theirs, ours = toy(liberty="my cells.lib.gz"), toy()
    assert (theirs["library"], theirs["gate"]) == ("mine", "my_NAND2X1")
    assert theirs["area_um2"] == pytest.approx(ours["area_um2"] / 4, rel=0.1)
    assert theirs["gates"] == pytest.approx(ours["gates"], rel=0.1)
    assert theirs["fmax_mhz"] == pytest.approx(ours["fmax_mhz"] * 10, rel=0.2)


def test_without_opensta_there_is_area_and_the_command_that_installs_it(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    with pytest.warns(WinterleafWarning, match="apt-get install opensta"):
        figures = toy()
    assert figures["gates"] > 0 and not {"fmax_mhz", "power_mw"} & figures.keys()


def test_the_exported_constraints_cover_every_path_and_confirm_the_fmax():
    figures = json.loads(run("hw synth mote --target asic --json -o cells").out)
    export("mote", "ip")
    least = 1000 / figures["fmax_mhz"]
    Path("check.tcl").write_text(f"""
        read_liberty {OSU}; read_verilog cells/netlist.v; link_design winterleaf_apb
        read_sdc ip/winterleaf.sdc
        check_setup -verbose -no_input_delay -no_output_delay -no_clock -loops
        foreach scale {{1.01 0.99}} {{
          create_clock -name clk -period [expr {{$scale * {least}}}] clk_i
          set path [find_timing_paths -from [all_registers -clock_pins] -to [all_registers]]
          puts [expr {{[get_property [lindex $path 0] slack] >= 0 ? "met" : "missed"}}]
        }}""")
    sta = ["sta", "-no_init", "-no_splash", "-exit", "check.tcl"]
    assert subprocess.check_output(sta, stderr=subprocess.STDOUT, text=True) == "met\nmissed\n"
    reported = re.search(r"^all +(\S+) mW", Path("cells/power.txt").read_text(), re.M)
    assert float(reported[1]) == figures["power_mw"]
    assert str(figures["activity"]) in figures["power_kind"]


def test_the_netlist_makes_the_right_leaf_in_the_cycles_of_its_rtl():
    assert run_netlist("mote") == run_rtl("mote", ["leaf"])


def test_the_clock_changes_a_netlists_power_but_not_its_energy():
    line = "hw run mote --netlist --ops chain"
    report = json.loads(run(f"{line} --json").out)
    chain, cycles = report["energy"]["chain"], report["cycles"]["chain"]
    assert report["cycles"] == run_rtl("mote", ["chain"])
    assert chain["power_mw"] == pytest.approx(1000 * chain["energy_uj"] * 100 / cycles, rel=0.03)
    in_modules = sum(sum(parts.values()) for parts in chain["modules"].values())
    assert in_modules == pytest.approx(chain["energy_uj"], rel=1e-3)
    slower = re.search(r"^mW at 50 MHz +(\S+)\nuJ +(\S+)", run(f"{line} --mhz 50").out, re.M)
    expected = chain["power_mw"] / 2, chain["energy_uj"]
    assert tuple(map(float, slower.groups())) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("synth mote --liberty text", "for the target asic"),
        ("synth mote --target asic --liberty text", "does not begin with"),
        ("synth mote --target asic --liberty binary", "it is binary"),
        ("synth mote --target asic --liberty cut", "cut as a Liberty library"),
        ("synth mote --target asic -o text", "exists already"),
        ("run mote --goal speed", "needs --netlist"),
        ("run mote --mhz 50", "needs --netlist"),
        ("run mote --netlist --mhz 0", "not a clock"),
        ("run mote --netlist --mhz nan", "not a clock"),
        ("run mote --netlist --soc", "without --netlist"),
    ],
)
def test_bad_input_gets_one_line(library, line, cause):
    Path("text").write_text("module cells; endmodule")
    Path("binary").write_bytes(bytes(range(256)))
    Path("cut").write_text(library[:20_000])
    assert cause in run(f"hw {line}", 2).err
