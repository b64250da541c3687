"""The results that ship with the package."""

import os
from pathlib import Path

from winterleaf.hw import Design
from winterleaf.hw.explore import grid, shipped

from ...support import run


def test_every_named_design_and_both_sweeps_are_shipped():
    points = {point.design: point for point in shipped()}
    assert {*Design.built_in().values(), *grid()} <= points.keys()
    for point in map(points.get, grid()):
        assert all(0 < share < 1 for share in point.utilisation.values())
        assert not point.interpolated or point.area_error < 0.08


def test_a_budget_is_answered_without_a_tool_by_a_design_that_loads(monkeypatch):
    no_tools = os.environ | {"WINTERLEAF_VERILATOR": "absent", "WINTERLEAF_YOSYS": "absent"}
    answer = run("hw explore --verify 1ms --luts 10000", env=no_tools).out
    assert answer.startswith("# core-verify-2x1 is the smallest")
    Path("designs.toml").write_text(answer, encoding="utf-8")
    monkeypatch.setenv("WINTERLEAF_DESIGNS", "designs.toml")
    assert Design.named("core-verify-2x1").cores == 2
