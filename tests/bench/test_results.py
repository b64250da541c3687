"""How figures are measured, saved and marked."""

import json
from pathlib import Path

import pytest

from bench import record, results, sources
from bench.marked import Figure, simulated_or_modelled
from bench.report import versus
from winterleaf.hw import Design
from winterleaf.hw.designs import DESIGN_PACKAGE, top_path, write_tree
from winterleaf.hw.tools import Tool


class Bench:
    """One table of three figures, each of which depends on its own source."""

    def __init__(self):
        self.sources, self.measured, self.failures = dict.fromkeys("abc", "first"), [], {}

        @record.recorded(lambda name: [self.sources[name]])
        def size(name):
            if name in self.failures:
                raise self.failures[name]
            self.measured.append(name)
            return len(self.sources[name])

        self.size = size

    def refresh(self, *names, again=False):
        self.measured.clear()
        table = {"table": [self.size.request(name) for name in self.sources]}
        return results.refresh(lambda: table, names, again, jobs=1)


@pytest.fixture
def bench(monkeypatch):
    monkeypatch.setattr(record, "FILE", Path("results.json").absolute())
    record.FILE.write_text(json.dumps({"figures": {}, "tools": {}}))
    record.read.cache_clear()
    yield Bench()
    record.read.cache_clear()


def test_only_what_is_missing_or_stale_is_measured(bench):
    assert f"{bench.size('a')}" == "not measured"
    bench.refresh()
    assert bench.measured == ["a", "b", "c"]
    bench.sources["b"] = "second"
    assert [f"{bench.size(name)}" for name in "ab"] == ["5", "5‡"]
    bench.refresh()
    assert bench.measured == ["b"] and f"{bench.size('b')}" == "6"


def test_a_long_run_is_kept_for_as_long_as_the_short_one_that_it_rests_on_is_the_same(bench):
    @record.recorded(lambda: [], rests_on=lambda: [bench.size("a")])
    def long_run():
        bench.measured.append("long")
        return 100

    def refresh(source):
        bench.sources["a"], bench.measured = source, []
        assert not long_run.request().is_current
        results.refresh(lambda: {"t": [long_run.request(), bench.size.request("a")]}, [], False, 1)
        assert f"{long_run()}" == "100"
        return bench.measured

    assert refresh("first") == ["a", "long"]
    assert refresh("fifth") == ["a"]
    assert refresh("longer") == ["a", "long"]


def test_figures_and_tables_can_be_named(bench):
    bench.refresh("size/[ac]")
    assert bench.measured == ["a", "c"]
    bench.refresh("table")
    assert bench.measured == ["b"]
    bench.refresh("size/a", again=True)
    assert bench.measured == ["a"]
    with pytest.raises(SystemExit, match="no figure or table is named size/d"):
        bench.refresh("size/a", "size/d", again=True)
    assert bench.measured == []


def test_a_run_that_is_stopped_keeps_what_it_had_measured(bench):
    bench.failures = {"b": KeyboardInterrupt()}
    with pytest.raises(KeyboardInterrupt):
        bench.refresh()
    assert json.loads(record.FILE.read_text())["figures"]["size"]["a"]["value"] == 5


def test_a_figure_that_fails_keeps_its_old_value_and_stops_no_other(bench):
    bench.refresh()
    bench.sources, bench.failures = dict.fromkeys("abc", "second"), {"a": TypeError("broken")}
    assert bench.refresh() == ["size/a"]
    assert [f"{bench.size(name)}" for name in "abc"] == ["5‡", "6", "6"]


def test_marks_survive_arithmetic_and_a_loss_is_bold():
    product = Figure(3, stale=True) * Figure(4, modelled=True) / 2
    assert versus(product, 5) == "**6**†‡ (5)"
    assert versus(product, 5, more_is_better=True) == "6†‡ (5)"
    assert versus(product, 7, more_is_better=True) == "**6**†‡ (7)"
    assert versus(product * Figure(), 5) == "not measured (5)"


def test_a_current_model_replaces_a_stale_simulation():
    assert f"{simulated_or_modelled(Figure(1), Figure(2))}" == "1"
    assert f"{simulated_or_modelled(Figure(1, stale=True), Figure(2))}" == "2†"
    assert f"{simulated_or_modelled(Figure(1, stale=True), Figure(2, stale=True))}" == "1‡"


@pytest.mark.parametrize("name", ["leaf", "core-1x1", "mote", "stream"])
def test_a_design_elaborates_from_the_files_that_its_digest_covers(name):
    design = Design.named(name)
    covered = {line.split()[0] for line in sources.rtl(design)} | {DESIGN_PACKAGE}
    assert "src/winterleaf/hw/top.py" in covered  # which writes the top module
    covered.add(top_path("winterleaf_apb"))
    texts = {path: text for path, text in design.rtl().items() if path in covered}
    assert len(texts) < len(design.rtl())
    write_tree(Path(), texts)
    arguments = ["--lint-only", "-Wno-fatal", "--top-module", "winterleaf_apb", *texts]
    Tool.find("verilator").run(arguments, Path(), "verilator.log")
