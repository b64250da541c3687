"""The `stream` design's datapath, without its registers."""

from pathlib import Path

import pytest
from cocotb_tools.runner import get_results, get_runner

from winterleaf.errors import ToolError
from winterleaf.hw.simulation import compiler_settings
from winterleaf.hw.tools import Tool

ROOT = Path(__file__).parents[2]
PACKAGES = [
    "registers/wlf_codes_pkg.sv",
    "common/wlf_pkg.sv",
    "hash/wlf_sha256_pkg.sv",
    "stream/wlf_stream_pkg.sv",
]
SOURCES = [ROOT / "hardware/rtl" / name for name in PACKAGES] + [
    path
    for folder in ("common", "stream")
    for path in sorted((ROOT / "hardware/rtl" / folder).glob("*.sv"))
    if not path.stem.endswith("_pkg")
]


def lint(top, *arguments):
    # The shared packages hold constants that only other designs use.
    waiver = 'lint_off -rule UNUSEDPARAM -file "*_pkg.sv"'
    Path("shared.vlt").write_text(f"`verilator_config\n{waiver}\n")
    command = ["--lint-only", "-Wall", "--top-module", top, "shared.vlt", *SOURCES, *arguments]
    Tool.find("verilator").run(command, Path.cwd(), "lint.log")


@pytest.mark.long
def test_every_node_matches_the_model(monkeypatch, pinned_verilator):
    monkeypatch.setenv("MAKEFLAGS", f"{compiler_settings()} OPT_FAST=-Og OPT_GLOBAL=-O0")
    monkeypatch.syspath_prepend(ROOT)
    runner = get_runner("verilator")
    runner.build(
        sources=SOURCES,
        hdl_toplevel="wlf_stream",
        parameters={"Pipelines": 2},
        build_args=["--assert", "--output-split", "0"],
        timescale=("1ns", "1ns"),
    )
    results = runner.test(f"{__package__}.benches.stream", "wlf_stream", seed=1)
    assert get_results(results) == (3, 0)


@pytest.mark.parametrize(("pipelines", "log_w"), [(1, 2), (4, 8)])
def test_it_is_clean_under_lint(pipelines, log_w):
    lint("wlf_stream", f"-GPipelines={pipelines}", f"-GLogW={log_w}")


def test_the_timing_wrapper_is_clean_under_lint():
    lint("wlf_stream_slice_top", ROOT / "hardware/rtl/synth/wlf_stream_slice_top.sv")


@pytest.mark.parametrize(
    ("override", "message"),
    [("-GPipelines=3", "Pipelines must be 1, 2 or 4"), ("-GLogW=1", "LogW must be from 2 to 8")],
)
def test_an_impossible_parameter_stops_elaboration(override, message):
    with pytest.raises(ToolError):
        lint("wlf_stream", override)
    assert message in Path("lint.log").read_text()
