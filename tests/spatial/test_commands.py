"""`winterleaf spatial`."""

import json
from pathlib import Path

import pytest

from ..model.xmss import Model
from ..support import model_for, run, snapshot
from .support import TINY, TOML


def test_run_prints_the_root_of_the_given_seeds():
    seeds = bytes(range(100, 196))
    Path("seeds").write_bytes(seeds)
    line = f"spatial run --mapping AXIOS --params {TINY} --seed-file seeds --json"
    fields = json.loads(run(line).out)
    assert (fields["root"], fields["kind"]) == (Model(TINY, seeds).root.hex(), "modelled")
    assert fields["tiles"] == len(fields["use"]) == 395
    assert fields["cycles"] == pytest.approx(1_201_422, 0.2)  # four leaves at once
    assert fields["use"][fields["bottleneck"]] == max(fields["use"].values())


def test_every_printed_figure_says_that_it_is_modelled():
    Path("small.toml").write_text(TOML.replace("columns = 50", "columns = 1"))
    summary, tiles = run(f"spatial run --params {TINY} --array small.toml --each-tile").out.split(
        "\n\n"
    )
    rows = dict(line.split("  ", 1) for line in summary.splitlines())
    assert rows["root"].strip() == model_for(TINY).root.hex()
    for figure in "tiles", "cycles", "time", "energy", "mean use", "bottleneck":
        assert rows[figure].endswith(", modelled")
    assert tiles.splitlines()[0].endswith("modelled") and tiles.count("%") == 8


def test_map_writes_both_files_and_changes_them_only_when_forced():
    run("spatial map --mapping axios")
    assert json.loads(Path("placement-axios.json").read_text())["tiles"] == 395
    assert Path("placement-axios.svg").read_text().startswith("<svg")
    before = snapshot()
    run("spatial map --mapping axios")
    assert "--force" in run("spatial map -o placement-axios.svg", 2).err
    assert snapshot() == before
    fields = json.loads(run("spatial map -o placement-axios.svg --force --json").out)
    assert fields["files"] == ["placement-axios.json", "placement-axios.svg"]
    assert json.loads(Path("placement-axios.json").read_text())["mapping"] == "auto"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("map --mapping axios --array array.json", "needs 395 tiles"),
        ("map --array array.json -o array --force", "named twice"),
        ("map --array none.toml", "none.toml: No such file"),
        ("map -o none/placement", "No such file"),
        ("map -o ..", "is a folder"),
        ("map -o -", "needs a name"),
        ("run --mapping best", "axios"),
        ("run --params XMSS-SHA2_10_512", "no costs for SHA2-512"),
        ("run --seed-file array.json", "needs 96 raw bytes"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(line, cause):
    Path("array.json").write_text(TOML.replace("columns = 50", "columns = 2"))
    before = snapshot()
    assert cause in run(f"spatial {line}", 2).err
    assert snapshot() == before
