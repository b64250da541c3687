"""A netlist's simulation, timing and energy, on circuits small enough to work out by hand."""

import random
import re
from contextlib import closing

import pytest

from winterleaf import WinterleafWarning
from winterleaf.hw import asic
from winterleaf.hw.cells.energy import Energy
from winterleaf.hw.cells.liberty import Table, parse
from winterleaf.hw.cells.library import OSU, Library
from winterleaf.hw.cells.mapping import map_to_cells
from winterleaf.hw.cells.simulator import Simulator
from winterleaf.hw.tools import quietly
from winterleaf.hw.yosys import Circuit
from winterleaf.shipped import read_sources

from ..support import program, require

pytestmark = pytest.mark.long


def line(x, first, second):
    """The value at x of the line through two entries of a table."""
    (x0, y0), (x1, y1) = first, second
    return y0 + (y1 - y0) * (x - x0) / (x1 - x0)


def plane(load, slew, slews, *rows):
    """The same for a table's first two loads and first two slews."""
    at_slew = (line(slew, *zip(slews, row, strict=True)) for row in rows)
    return line(load, *zip((0.005, 0.0125), at_slew, strict=True))


# From the library's text, in pJ for one rise and one fall. Ports and clocks have a slew of 0.
VOLTS, SLOW, FAST = 1.8, (0.06, 0.24), (0.06, 0.18)
CLOCK_INSIDE = line(0, (0.06, 0.006865 + 0.11034), (0.24, 0.006943 + 0.129769))
CLOCK_PIN = CLOCK_INSIDE + 0.0279235 * VOLTS**2
D_PIN = line(0, (0.06, 0.045424 + 0.08841), (0.18, 0.045977 + 0.087952)) + 0.00882947 * VOLTS**2
LATCH_PIN = line(0, (0.06, 0.010031 + 0.060818), (0.24, 0.006536 + 0.076387)) + 0.0222524 * VOLTS**2
Q_ROWS = (0.040752 + 0.064773, 0.06407 + 0.076646), (0.041217 + 0.063395, 0.062027 + 0.075613)
Q_SLEW_ROWS = (0.036088 + 0.041962, 0.043386 + 0.04207), (0.04409 + 0.052151, 0.050885 + 0.051175)
INVERTER_ROWS = (
    (0.009213 + 0.023555, 0.004772 + 0.029044),
    (0.009047 + 0.023165, 0.005677 + 0.028621),
)
NAND_PINS = {  # by their capacitances
    0.0125: ((0.010032 + 0.044515, 0.006113 + 0.051923), (0.009375 + 0.045446, 0.006717 + 0.0506)),
    0.0129035: (
        (0.009782 + 0.03356, 0.004814 + 0.040104),
        (0.009413 + 0.033477, 0.005752 + 0.039273),
    ),
}
INVERTER_PF, FLIP_FLOP_NW = 0.00932456, 0.160725

REGISTER = "always_ff @(posedge clk_i) q_o <= d_i;"
GATES = """
  logic outer, inner;
  wlf_clock_gate u_outer (.clk_i, .enable_i(a_i), .test_enable_i(1'b0), .clk_o(outer));
  wlf_clock_gate u_inner (.clk_i(outer), .enable_i(b_i), .test_enable_i(1'b0), .clk_o(inner));
"""
GATED_REGISTER = GATES + "always_ff @(posedge inner) q_o <= d_i;"


@pytest.fixture(autouse=True)
def library():
    require(OSU.exists(), "qflow-tech-osu018 is not installed")
    return OSU.read_text("latin-1")


def circuit(body):
    """All have the same ports, and so share one build of the simulator."""
    ports = "input logic clk_i, rst_ni, a_i, b_i, input logic [7:0] d_i, output logic [7:0] q_o"
    texts = read_sources("hardware/rtl/common/wlf_clock_gate.sv", "hardware/rtl/common/wlf_sram.sv")
    return Circuit("toy", texts | {"toy.sv": f"module toy ({ports});\n{body}\nendmodule"}, "toy")


def mapped(body, liberty=None):
    return map_to_cells(circuit(body), Library.load(liberty), "area", quietly)


def cycle(simulator, **inputs):
    simulator.apply(clk_i=0, **inputs)
    return simulator.apply(clk_i=1)["q_o"]


def picojoules(body, data=(0, 0), liberty=None, **inputs):
    """Each part's energy in two cycles at 1 MHz, in which d_i takes those values in turn."""
    cells = mapped(body, liberty)
    with closing(Simulator(cells)) as simulator:
        for _ in range(2):  # the first run leaves the random start behind
            before = simulator.transitions()
            for value in data:
                cycle(simulator, d_i=value, **inputs)
        figures = Energy(cells).of(simulator.transitions() - before, 2, mhz=1)
    assert figures["power_mw"] == pytest.approx(1000 * figures["energy_uj"] / 2, rel=1e-3)
    return {name[:-3]: 1e6 * uj for name, uj in figures.items() if name.endswith("_uj")}


def about(value):
    return pytest.approx(value, rel=1e-3)


def test_an_idle_flip_flop_costs_its_clock_and_its_leakage():
    assert round(CLOCK_INSIDE, 2) == 0.11
    clock, leakage = 2 * 8 * CLOCK_PIN, 2 * 8 * FLIP_FLOP_NW / 1000
    expected = {"energy": clock + leakage, "clock_pins": clock, "leakage": leakage}
    assert picojoules(REGISTER) == about(expected | {"clock_gates": 0, "flip_flops": 0, "logic": 0})


def test_each_bit_that_changes_costs_a_flip_flop_and_the_gate_that_it_drives():
    body = "logic [7:0] held; always_ff @(posedge clk_i) held <= d_i; assign q_o = ~held;"
    energy = picojoules(body, data=(0b111, 0))
    assert energy["flip_flops"] == about(3 * (D_PIN + plane(INVERTER_PF, 0, SLOW, *Q_ROWS)))
    slew = plane(INVERTER_PF, 0, SLOW, *Q_SLEW_ROWS) / 2
    inverter = INVERTER_PF * VOLTS**2 + plane(0, slew, FAST, *INVERTER_ROWS)
    assert energy["logic"] == about(3 * inverter)


def test_a_gates_energy_is_that_of_the_input_that_changes():
    body = "assign q_o = {7'b0, ~&d_i[1:0]};"
    energies = [picojoules(body, data=(0b11, held))["logic"] for held in (0b01, 0b10)]
    expected = [pf * VOLTS**2 + plane(0, 0, FAST, *rows) for pf, rows in NAND_PINS.items()]
    assert sorted(energies) == about(sorted(expected))


def test_a_flip_flop_pays_for_its_clock_only_while_every_gate_before_it_is_open():
    both, outer, neither = (
        picojoules(GATED_REGISTER, a_i=a, b_i=b) for a, b in ((1, 1), (1, 0), (0, 1))
    )
    assert both["clock_pins"] == about(2 * 8 * CLOCK_PIN)
    assert outer["clock_pins"] == neither["clock_pins"] == 0
    assert neither["clock_gates"] > 2 * LATCH_PIN  # the outer latch is always clocked
    assert outer["clock_gates"] > neither["clock_gates"] + 2 * LATCH_PIN
    assert both["clock_gates"] > outer["clock_gates"]


def test_data_costs_energy_at_a_flip_flop_whose_clock_is_stopped():
    assert picojoules(GATED_REGISTER, data=(0xFF, 0))["flip_flops"] == about(8 * D_PIN)


def test_energy_follows_the_librarys_units(library, tmp_path):
    own = library.replace("(1,pf)", "(100, ff)").replace('"1nW"', '"1pW"')
    (tmp_path / "own.lib").write_text(own)
    energy = picojoules(REGISTER, liberty=tmp_path / "own.lib")
    assert energy["clock_pins"] == about(2 * 8 * CLOCK_PIN / 10)
    assert energy["leakage"] == about(2 * 8 * FLIP_FLOP_NW / 1e6)


def test_data_crosses_nested_clock_gates_without_a_race():
    body = """
      logic [7:0] first, second, third;
      always_ff @(posedge clk_i) first <= d_i;
      always_ff @(posedge outer) second <= first;
      always_ff @(posedge inner or negedge rst_ni)
        if (!rst_ni) third <= 8'h5a;
        else third <= second + third;
      always_ff @(posedge clk_i) q_o <= third;
    """
    choose = random.Random(1)
    with closing(Simulator(mapped(GATES + body))) as simulator:
        for _ in range(2):
            cycle(simulator, a_i=1)
        first, second, third = 0, 0, 0x5A
        for _ in range(300):
            a, b, d, running = (
                *choose.choices((0, 1), k=2),
                choose.randrange(256),
                choose.random() > 0.1,
            )
            third = third if running else 0x5A
            assert cycle(simulator, a_i=a, b_i=b, d_i=d, rst_ni=running) == third
            simulator.apply(a_i=1, b_i=1)  # while the clock is high, this opens no gate
            third = (second + third) % 256 if a and b and running else third
            first, second = d, first if a else second


def test_a_macro_is_simulated_behind_a_clock_gate():
    body = """wlf_sram #(.Width(8), .Depth(16)) u_sram (.clk_i(outer), .enable_i(rst_ni),
      .write_i(b_i), .address_i(d_i[3:0]), .data_i(d_i), .data_o(q_o));"""
    with closing(Simulator(mapped(GATES + body))) as simulator:
        words = [0x11 * address ^ 0xA0 for address in range(16)]
        for word in words:
            cycle(simulator, rst_ni=1, a_i=1, b_i=1, d_i=word)
        cycle(simulator, a_i=0, d_i=0x33)
        assert [cycle(simulator, a_i=1, b_i=0, d_i=address) for address in range(16)] == words
        assert cycle(simulator, rst_ni=0, d_i=0) == words[-1]


def test_a_latch_counts_as_three_gates_and_as_no_flip_flop():
    cells = mapped(GATED_REGISTER)
    listed = sum(cells.library.cells[c.type].area for c in cells.netlist.cells if c.type[0] != "$")
    counts = asic.count(circuit(GATED_REGISTER))
    assert (counts["ffs"], counts["latches"], counts["area_um2"]) == (8, 2, listed + 2 * 3 * 24)


def test_a_clock_gates_enable_has_a_whole_cycle_as_data_has():
    program("sta")
    slow = """
      logic [15:0] x, y, product;
      logic gated;
      always_ff @(posedge clk_i) {x, y} <= {x[7:0], y, d_i};
      assign product = x * y;
    """
    data = slow + "always_ff @(posedge clk_i) q_o <= 8'(product[15]);"
    enable = """
      wlf_clock_gate u_gate (.clk_i, .enable_i(product[15]), .test_enable_i(1'b0), .clk_o(gated));
      always_ff @(posedge gated) q_o <= d_i;
    """
    plain, gated = (asic.measure(circuit(body), goal="speed") for body in (data, slow + enable))
    assert gated["fmax_mhz"] == pytest.approx(plain["fmax_mhz"], rel=0.1)
    assert gated["critical_path"] == "top to gate"


def test_modelled_power_has_each_clock_running_and_a_tenth_of_the_bits_changing():
    program("sta")
    figures = asic.measure(circuit(REGISTER))
    each = CLOCK_PIN + 0.1 / 2 * (D_PIN + plane(0, 0, SLOW, *Q_ROWS))
    assert figures["power_mw"] == about(8 * each * figures["fmax_mhz"] / 1000)


def test_a_library_with_no_voltage_still_gives_area_and_fmax(library, tmp_path):
    program("sta")
    (tmp_path / "own.lib").write_text(re.sub(r"nom_voltage.*", "", library))
    with pytest.warns(WinterleafWarning, match="no power.*nom_voltage"):
        figures = asic.measure(circuit(REGISTER), liberty=tmp_path / "own.lib")
    assert figures["fmax_mhz"] > 0 and "power_mw" not in figures


def test_a_table_takes_its_axes_from_its_template_and_stops_at_its_last_entry():
    template, table = parse("""library ("a") { /* b (c) { */
      power_lut_template (t) {
        variable_1 : "input_transition_time"; variable_2 : total_output_net_capacitance
        index_1 ("1, 2"); index_2 ("8, 9");
      }
      rise_power (t) { index_2 ("10, 20, 40"); values ("1, 2, 4", \\
        "5, 6, 16"); } }""").children
    at = Table.of(table, {"t": template})
    assert [at(1, 30), at(1.5, 15), at(1, 0), at(9, 99)] == [3, 3.5, 0, 16]
