import json
from contextlib import nullcontext

import pytest

from winterleaf.cli import winterleaf
from winterleaf.hw import results
from winterleaf.hw.explore import grid, work
from winterleaf.hw.explore.space import params_of
from winterleaf.hw.messages import mean_signing_steps


def _named(name, luts, modelled=(), **cycles):
    area = {"luts": luts, "ffs": luts // 2, "brams": 1}
    return {"design": name, "cycles": cycles, "modelled": modelled} | area


def _swept(name, verify):
    cycles = {"keygen": 2000 * verify, "sign": verify - 5000, "verify": verify}
    design = next(design for design in grid() if design.name == name)
    params = params_of(design)
    rounds = {op: work.rounds(params, op, mean_signing_steps(params)) for op in cycles}
    shares = {op: rounds[op] / design.cores / count for op, count in cycles.items()}
    return {"design": name, "cycles": cycles, "utilisation": shares}


# Made up, in round numbers. A SHA-256 core has 4,000 LUTs, and 2,000 a core and 100 a chain more.
FIGURES = {
    "named": [
        _named("sha256", 2000, leaf=600_000, verify=10_000),
        _named("core-verify", 4500, verify=150_000),
        _named("core-1x1", 6100, keygen=300_000_000, sign=140_000, verify=150_000),
        _named("core-3x2", 10_200, ["keygen"], keygen=100_000_000, sign=50_000, verify=55_000),
        _named("core-shake-1x1", 9000, keygen=90_000_000, sign=40_000, verify=50_000),
        _named("stream", 40_000, keygen=5_000_000),
    ],
    "swept_area": [
        {"design": "core-1x6", "luts": 6600, "ffs": 3300, "brams": 1},
        {"design": "core-6x6", "luts": 16_600, "ffs": 8300, "brams": 1},
    ],
    "swept_cycles": [
        _swept("core-1x6", 149_000),
        _swept("core-2x1", 85_000),
        _swept("core-3x2", 56_000),
        _swept("core-6x6", 30_000),
    ],
    "routed": [{"design": "core-3x2", "mhz": 75.5}],
}


@pytest.fixture
def made_up(tmp_path, monkeypatch):
    """FIGURES stand in for the shipped ones, and there is no tool."""
    figures = {
        name: {value["design"]: {"value": value} for value in values}
        for name, values in FIGURES.items()
    }
    monkeypatch.setattr(results, "FILE", tmp_path / "results.json")
    results.FILE.write_text(json.dumps({"figures": figures}))
    monkeypatch.setenv("WINTERLEAF_VERILATOR", "absent")
    monkeypatch.setenv("WINTERLEAF_YOSYS", "absent")


@pytest.fixture
def explore(made_up, capfd):
    """Runs the command in this process, and returns what it printed."""

    def run(line, status=0):
        with pytest.raises(SystemExit, match=str(status)) if status else nullcontext():
            winterleaf.main(["hw", "explore", *line.split()], standalone_mode=False)
        return capfd.readouterr().out

    return run
