"""Sweeps with real simulations. A synthesis takes minutes, so Yosys has a stand-in."""

import csv
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from winterleaf import Params
from winterleaf.hw.explore import grid, measuring, work
from winterleaf.hw.messages import signing_steps
from winterleaf.hw.operations import Reference, count_cycles
from winterleaf.hw.tools import cache_folder

from ...model.xmss import Model
from ...support import COMMAND, run, seeds_for

SWEEP = "hw explore --cores 1,2 --chains 1 --hash shake --w 4"
YOSYS = """#!{python}
import json, os, pathlib, re, sys, time
here = pathlib.Path(__file__).parent
package = pathlib.Path("hardware/rtl/top/wlf_design_pkg.sv").read_text()
cores = int(re.search(r"cores: (\\d+)", package)[1])
with (here / "calls").open("a") as calls:
    print(cores, os.getpid(), file=calls)
if (here / "hang").exists():
    time.sleep(100)
if (here / f"fail-{{cores}}").exists():
    sys.exit("ERROR: out of memory")
cells = {{"design": {{"num_cells_by_type": {{"LUT6": 1000 * cores}}}}}}
pathlib.Path("cells.json").write_text(json.dumps(cells))
"""


@pytest.fixture
def syntheses(monkeypatch):
    """Returns the hash cores and the process of each that has started."""
    Path("yosys").write_text(YOSYS.format(python=sys.executable))
    Path("yosys").chmod(0o755)
    Path("calls").touch()
    monkeypatch.setenv("WINTERLEAF_YOSYS", "./yosys")
    return lambda: [[*map(int, line.split())] for line in Path("calls").read_text().splitlines()]


@pytest.mark.long
def test_a_sweep_survives_a_failure_and_repeats_only_that_step(syntheses):
    Path("fail-2").touch()
    line = [*COMMAND, *SWEEP.split(), "--csv", "designs.csv"]
    failed = subprocess.run(line, capture_output=True, text=True)
    assert failed.returncode == 2 and "[4/4]" in failed.stderr
    cause = failed.stderr.splitlines()[-1]
    assert "synthesis of core-shake-2x1-w4" in cause and "out of memory" in cause
    rows = csv.DictReader(Path("designs.csv").read_text().splitlines())
    assert [(row["design"], row["luts"]) for row in rows] == [("core-shake-1x1-w4", "1000")]

    def simulations():
        found = cache_folder().glob("builds/core-shake-?x1-w4-simulate-*/value.json")
        return {path: path.stat().st_mtime_ns for path in found}

    before = simulations()
    Path("fail-2").unlink()
    one, two = json.loads(run(f"{SWEEP} --json").out)["points"]
    assert sorted(cores for cores, _ in syntheses()) == [1, 2, 2]
    assert len(before) >= 2 and simulations() == before
    assert (two["luts"], two["keygen_kind"], two["sign_kind"]) == (2000, "modelled", "simulated")
    for name in ("keygen", "sign", "verify"):
        assert one[f"{name}_cycles"] / 2 < two[f"{name}_cycles"] < one[f"{name}_cycles"]
        assert 0.3 < two[f"{name}_utilisation"] < one[f"{name}_utilisation"] < 1


@pytest.mark.long
def test_an_interrupted_sweep_leaves_no_tool_running(syntheses):
    Path("hang").touch()
    with subprocess.Popen([*COMMAND, *SWEEP.split(), "-j1"], stderr=subprocess.DEVNULL) as sweep:
        while not syntheses() and sweep.poll() is None:
            time.sleep(0.05)
        sweep.send_signal(signal.SIGTERM)
        assert sweep.wait(60) == 2
    [(_, tool)] = syntheses()
    with pytest.raises(ProcessLookupError):
        os.kill(tool, 0)


@pytest.mark.long
def test_the_modelled_keygen_is_close_to_a_taller_tree_s():
    [design] = grid([2], [1], ["shake"], [4])
    with measuring.BriefEngine(design) as engine:
        keygen = Reference.of(Params.named("XMSS-SHAKE_4_256_w4")).keygen
        simulated = count_cycles(engine, keygen, "keygen")
        assert measuring.keygen_cycles(engine, 4) == pytest.approx(simulated, rel=0.005)


class CountingModel(Model):
    """Counts the rounds of its keyed hashes, by the bytes that each one absorbs."""

    rounds = 0

    def keyed(self, function, key, data):
        blocks = (32 + len(key + data) + 9 + 63) // 64
        cached = function == 4 or (function, key) == (3, self.seed)
        self.rounds += 64 * (blocks - cached) - 8 * (function in (0, 1))
        return super().keyed(function, key, data)


@pytest.mark.parametrize("w", [4, 8, 16])
def test_utilisation_counts_the_rounds_that_the_model_runs(w):
    name = f"XMSS-SHA2_2_256_w{w}"
    params, model, message = Params.named(name), CountingModel(name, seeds_for(name)), bytes(32)
    root = model.root
    assert work.rounds(params, "keygen") == model.rounds

    model.rounds = 0
    signature = model.sign(1, message)
    steps = signing_steps(params, root, message, signature)
    assert work.rounds(params, "sign", steps) == model.rounds

    # Between them, signing and verifying make one leaf, and its way up to the root.
    model.rounds = 0
    node = model.leaf(0, 0, 1)
    for _ in range(model.height):
        model.rand_hash(node, node, bytes(28))
    model.keyed(3, model.sk_prf, message)
    for _ in range(2):
        model.keyed(2, bytes(96), message)
    assert sum(work.rounds(params, name, steps) for name in ("sign", "verify")) == model.rounds
