"""Limits, the choice, the area's fit, and what the command writes."""

import csv
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from winterleaf import FormatError
from winterleaf.hw import Design, results
from winterleaf.hw.explore import (
    Limits,
    Point,
    as_html,
    choose,
    grid,
    interpolation,
    pareto_front,
    shipped,
)
from winterleaf.hw.explore.space import entry

from ...support import run


def core(cores, chains):
    return grid([cores], [chains], ["sha256"])[0]


@pytest.mark.parametrize(
    ("latency", "clock", "cycles"),
    [
        ("1ms", 100, 100_000),
        ("0.29 MS", "100MHz", 29_000),
        ("500µs", "50 mhz", 25_000),
        ("2s", "1.5GHz", 3_000_000_000),
        ("80k", 100, 80_000),
        ("1.5M cycles", 100, 1_500_000),
        ("100,000", 1, 100_000),
        (1e5, 1, 100_000),
    ],
)
def test_a_latency_becomes_cycles(latency, clock, cycles):
    assert Limits(verify=latency, clock=clock).cycles == {"verify": cycles}


@pytest.mark.parametrize("name", ["luts", "verify", "clock"])
@pytest.mark.parametrize("amount", ["", "0", -5, "nan", "inf", "1,5", "1m", "1e999", "9" * 5000])
def test_an_amount_that_makes_no_sense_is_refused(name, amount):
    with pytest.raises(FormatError, match="write it like"):
        Limits(**{name: amount})


@pytest.mark.parametrize(
    ("limits", "name"),
    [
        ({"verify": "2ms"}, "core-verify"),  # not sha256, which needs software
        ({"verify": "2ms", "sign": "2ms"}, "core-1x1"),
        ({"verify": "1ms", "luts": 10_000}, "core-2x1"),
        ({"verify": "1ms", "clock": 151}, "core-verify"),
        ({"verify": 85_252, "luts": 8100}, "core-2x1"),  # with 54 transfers and two midstates
        ({"verify": 85_251}, "core-shake-1x1"),
        ({"verify": "2ms", "worst_case": True}, "core-2x1"),
        ({"verify": "2ms", "transfer_cycles": 100}, "core-2x1"),
        ({"verify": "4.5ms", "image_size": 256 << 10}, "core-verify"),
        ({"verify": "4ms", "image_size": 256 << 10}, "core-2x1"),
        ({"verify": "1ms", "gates": "300k"}, "core-shake-1x1"),  # more LUTs than core-2x1
        ({"keygen": "100ms"}, "stream"),
    ],
)
def test_the_smallest_design_within_the_limits_is_chosen(made_up, limits, name):
    choice = choose(shipped(), Limits(**limits))
    assert (choice.point.design.name, choice.meets) == (name, True)


def test_the_nearest_design_comes_with_its_misses_and_the_alternatives(explore):
    report = json.loads(explore("--verify 400us --luts 8500 --json", 1))
    assert (report["choice"], report["error"]) == (None, "nothing_fits")
    choice = report["nearest"]
    assert choice["entry"] is None
    assert (choice["design"], choice["meets"]) == ("core-shake-1x1", False)
    assert choice["misses"] == pytest.approx({"verify": 50_108 / 40_000 - 1, "luts": 500 / 8500})
    assert "fast enough is core-6x6" in choice["notes"][0]
    assert "small enough is core-2x1: verify in 853 µs" in choice["notes"][1]


@pytest.mark.parametrize("options", ["--verify 2ms --image-size 1M", "--luts 100", "--gates 1k"])
def test_when_nothing_fits_a_script_gets_no_design_and_the_status_1(options):
    done = run(f"hw explore {options}", 1)
    assert done.out == "" and "The nearest is" in done.err


def test_a_routed_design_is_timed_at_its_own_clock_unless_one_is_given(explore):
    line = "--verify 600us --hash sha256"
    assert explore(line).startswith("# core-6x6")  # core-3x2 takes 732 µs at its 75.5 MHz
    assert explore(f"{line} --clock 100").startswith("# core-3x2")
    assert "75.5 MHz, at which it routes" in explore("--verify 740us --hash sha256")


def test_the_worst_case_stands_beside_the_mean(explore):
    answer = explore("--verify 2ms")
    assert re.search(r"mean +150,180 cycles.*limit.*\n.*worst +266,\d+ cycles", answer)
    assert "give --worst-case" in answer and "--worst-case" not in explore("--verify 3ms")


def test_a_hash_that_is_not_approved_is_named(explore):
    assert "SHAKE128, which these cycles are for, is not approved" in explore("--verify 600us")
    assert "approved" not in explore("--verify 2ms")


def test_of_two_designs_that_seem_equally_large_the_one_with_fewer_chains_is_chosen():
    points = [Point(core(2, n), {"verify": 90 - n}, luts=8000, ffs=0, brams=0) for n in (3, 1)]
    assert choose(points, Limits(verify=1000)).point.design.chains == 1


def test_the_front_holds_only_designs_that_nothing_beats(made_up):
    front = [point.design.name for point in pareto_front(shipped(), "verify")]
    assert front == ["core-verify", "core-1x6", "core-2x1", "core-shake-1x1", "core-6x6"]


def test_the_overview_lists_the_designs_that_are_worth_their_area(explore):
    rows = [line.split()[:2] for line in explore("--luts 8500").splitlines()[2:-2]]
    assert rows == [["core-verify", "4,500"], ["core-1x1", "6,100"], ["core-2x1", "8,100~"]]


def test_the_answer_says_what_is_estimated_and_is_a_designs_file(explore, monkeypatch):
    answer = explore("--verify 1ms --luts 10,000")
    assert re.search(r"8,100 LUTs.* interpolated", answer)
    assert re.search(r"keygen +170,000,000 cycles, 1.7 s +modelled", answer)
    assert "100 MHz is assumed. On an ECP5, core-3x2 routes at 75.5 MHz" in answer
    Path("designs.toml").write_text(answer)
    monkeypatch.setenv("WINTERLEAF_DESIGNS", "designs.toml")
    design = Design.named("core-2x1")
    assert (design.level, design.cores, design.chains) == ("tree", 2, 1)


def test_every_entry_loads_as_its_design(monkeypatch):
    designs = [*Design.built_in().values(), *grid([4], [15], ws=[4, 16], operations=["verify"])]
    Path("designs.toml").write_text("".join(map(entry, designs)))
    monkeypatch.setenv("WINTERLEAF_DESIGNS", "designs.toml")
    assert list(Design.all().values()) == designs


def test_a_design_of_the_user_does_not_take_a_shipped_one_s_figures(made_up, monkeypatch):
    before = shipped()
    Path("own.toml").write_text('[core-2x1]\nlevel = "leaf"\n[mine]\nlevel = "tree"\nchains = 6\n')
    monkeypatch.setenv("WINTERLEAF_DESIGNS", "own.toml")
    assert shipped() == before


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ("--verify 800us --hash SHA256", "core-3x2"),
        ("--verify 2ms --ops keygen,sign,verify", "core-1x1"),
        ("--verify 2ms --cores 1,6 --chains 6 --hash sha256", "core-1x6"),
    ],
)
def test_options_narrow_the_shipped_designs_without_a_tool(explore, options, name):
    assert explore(options).startswith(f"# {name} is the smallest")


def test_the_csv_gives_the_kind_of_each_figure(explore):
    rows = {row["design"]: row for row in csv.DictReader(explore("--csv -").splitlines())}
    columns = "luts", "area_kind", "verify_cycles", "keygen_kind", "verify_mean", "ecp5_mhz"
    cells = {name: " ".join(rows[name][column] for column in columns) for name in rows}
    assert cells["core-2x1"] == "8100 interpolated 85000 modelled 85252 "
    assert cells["core-3x2"] == "10200 synthesised 55000 modelled 55252 75.5"
    assert rows["sha256"]["verify_kind"] == "simulated, without the software's time"


def test_the_fit_s_error_is_that_at_a_design_left_out():
    known = {core(1, 1): 6100, core(1, 6): 6600, core(6, 6): 16_600, core(3, 2): 12_000}
    assert interpolation.error(known) == pytest.approx(1 - 10_200 / 12_000)
    del known[core(3, 2)]
    assert interpolation.error(known) is None


def test_noise_does_not_make_a_chain_save_area():
    known = {core(1, 1): 6100, core(1, 6): 6000, core(3, 2): 10_000, core(6, 6): 15_500}
    areas = [interpolation.interpolate(known, core(3, chains)) for chains in range(3, 7)]
    assert 10_000 <= areas[0] <= areas[-1]


def test_designs_in_a_line_give_no_area_beside_it():
    line = [core(1, 1), core(5, 3)]
    assert interpolation.reaches(line, core(3, 2))
    assert not interpolation.reaches(line, core(3, 3))
    assert not interpolation.reaches(line[:1], core(3, 2))


@pytest.mark.long
def test_the_page_stands_alone_and_its_charts_draw(made_up):
    import vl_convert

    points, markup = shipped(), "</script><b>"
    points[1] = replace(points[1], design=replace(points[1].design, summary=markup))
    page = as_html(points, Limits(verify="2ms"))
    assert markup not in page and "&lt;/script&gt;&lt;b&gt;" in page
    assert not re.search(r"\b(src|href)=", re.sub(r"(?s)<script>.*</script>", "", page))
    assert "vegaEmbed=" in page.replace(" ", "")

    charts = json.loads(re.search(r'id="charts">(.*?)</script>', page)[1])
    verify, heat = (vl_convert.vegalite_to_svg(charts[i]) for i in (0, 4))
    assert ">core-verify</text>" in verify
    assert "7,177 on the Artix-7, reported" in verify  # Thoma's Table 1
    assert all(f">{text}</text>" in heat for text in ("85k", "688M", "91%"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--verify soon", "not a latency"),
        ("--image-size big", "not a size"),
        ("--image-size 0x20000000000", "to 1 TiB"),
        ("--transfer-cycles 1", "from 2 to"),
        ("--gates none", "not a number of gates"),
        ("--cores 6-1", "not a small number"),
        ("--cores 33", "cores must be from 1 to 32"),
        ("--w 5", "w must be a power of two"),
        ("--hash md5", "not a hash to sweep"),
        ("--ops leaf", "some of keygen, sign, verify"),
        ("--ops verify --sign 1ms", "--ops leaves out"),
        ("--csv - --json", "Only one output"),
        ("--cores 9 --csv absent/designs.csv", "absent"),
    ],
)
def test_bad_options_are_refused_before_any_work(options, cause):
    assert cause in run(f"hw explore {options}", 2).err


def test_a_design_with_a_stale_figure_says_so(explore):
    data = json.loads(results.FILE.read_text())
    results.FILE.write_text(json.dumps(data | {"stale": {"swept_area": ["core-6x6"]}}))
    stale = {point.design.name for point in shipped() if point.stale}
    assert stale == {"core-6x6", "core-2x1"}  # the second's area is interpolated from the first's
    assert "figures are stale" in explore("--verify 35k --hash sha256")
    assert "stale" not in explore("--verify 2ms --hash sha256")
    assert "16,600‡" in explore("")
