"""The explorer's latencies and gates, beside simulation and synthesis."""

import json
from statistics import fmean

import pytest

from winterleaf import Engine, Params
from winterleaf.hw import Design, HardwareEngine, results
from winterleaf.hw.explore import Workload, gates, grid, shipped
from winterleaf.hw.explore.space import params_of
from winterleaf.hw.export.block import Block
from winterleaf.hw.messages import mean_signing_steps, signing_step_range, signing_steps
from winterleaf.hw.operations import Reference
from winterleaf.hw.ports import BUSES

from ...hardware.benches import device as d
from ...hardware.registers import Registers
from ...support import long_except, sign_at


def point_of(name):
    return next(point for point in shipped() if point.design.name == name)


def typical_images(params, size, count=4):
    """Images and their signatures, whose chains take the mean number of steps between them."""
    reference, owed = Reference.of(params), 0
    for index in range(count):
        images = [number.to_bytes(size) for number in range(64)]
        blank = sign_at(reference.signer(Engine()), index, b"")
        owed += mean_signing_steps(params)
        steps = {x: signing_steps(params, reference.public_key.root, x, blank) for x in images}
        image = min(images, key=lambda x: abs(owed - steps[x]))
        owed -= steps[image]
        yield index, image, sign_at(reference.signer(Engine()), index, image)


@pytest.mark.parametrize(
    "name",
    long_except(["core-1x1", "core-verify", "core-3x2", "core-shake-3x2", "stream"], "core-1x1"),
)
def test_the_mean_is_within_a_hundredth_of_the_simulated_driver(name):
    point, size = point_of(name), 20_001
    params = params_of(point.design)
    reference, taken = Reference.of(params), {"sign": [], "verify": []}
    with HardwareEngine(name) as engine:
        engine.native(params)
        for index, image, signature in typical_images(params, size):
            before = engine.cycles
            reference.public_key.verify(image, signature, engine=engine)
            taken["verify"].append(engine.cycles - before)
            if point.design.does("sign"):
                signer, before = reference.signer(engine), engine.cycles
                assert sign_at(signer, index, image) == signature
                taken["sign"].append(engine.cycles - before)
    for operation in filter(point.design.does, taken):
        modelled = point.latency(operation, Workload(size)).mean
        assert modelled == pytest.approx(fmean(taken[operation]), rel=0.01), operation


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "family", "code"),
    [
        ("core-verify", "SHA2", 0),
        ("core-verify-tiny", "SHA2", 0),
        ("core-9x7", "SHA2", 0),
        ("core-agile", "SHA2", 0),
        ("core-agile", "SHAKE", 1),
        ("core-agile", "SHAKE256", 2),
    ],
)
def test_a_slow_bus_slows_the_hashing_as_modelled(name, family, code):
    """Reads of ID stand for the cycles that a slower system would spend between two words."""
    params, size = Params.named(f"XMSS-{family}_10_256"), 64 * 21 * 17
    with HardwareEngine(name) as engine:
        registers = Registers(engine)
        registers.write(d.SET, code << 8 | 10)
        registers.run(d.LOAD_SEEDS)
        registers.write(d.COMMAND, d.VERIFY)
        registers.until_it_listens()
        for transfer in (2, 4, 6, 40):
            for words in (100, size // 4):  # the first few bring it to its steady state
                before = engine.cycles
                for _ in range(words):
                    registers.write(d.MESSAGE, 0)
                    for _ in range(transfer // 2 - 1):
                        registers.read(d.ID)
            long, short = (Workload(n, transfer).hashing(engine.design, params) for n in (size, 0))
            assert long - short == pytest.approx(engine.cycles - before, rel=0.01), transfer


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "slack"), [("core-verify", 1.02), ("core-3x2", 1.15), ("core-shake-3x2", 1.25)]
)
def test_the_slowest_digest_stays_within_the_worst_case(name, slack):
    """No message is known to hash to zeroes, so the digest is given as that of one layer."""
    point = point_of(name)
    with HardwareEngine(name) as engine:
        registers = Registers(engine)
        before = engine.cycles
        registers.write(d.SET, (point.design.hash == "shake") << 8 | 10)
        registers.run(d.LOAD_SEEDS)
        registers.store(0, bytes(32 * 80))
        assert registers.run(d.VERIFY, 2) == 0
        simulated = engine.cycles - before
    assert simulated <= point.latency("verify", Workload()).worst <= slack * simulated


def test_the_steps_range_from_a_digest_of_zeroes_to_one_of_ones():
    """The checksum of the first is 0x3C0, and that of the second is 0."""
    assert signing_step_range(Params.named("XMSS-SHA2_10_256")) == (0x3 + 0xC, 64 * 15)


@pytest.mark.parametrize(
    "design",
    [
        *map(Design.named, ["core-verify-tiny", "core-agile", "core-9x7", "core-shake-6x4"]),
        *map(Design.named, ["core-multi", "core-multi-verify"]),
        *grid([2, 11], [15], ["sha256"], [4]),
        Design("signer", "tree", pipelined=True, chains=3, operations=("sign",), kept_levels=8),
    ],
    ids=lambda design: design.name,
)
def test_the_register_files_are_those_of_the_rtl(design):
    """But for a cache that nothing reads, which synthesis removes."""
    files = [each for each in Block(design, BUSES["apb"]).memories if each.module == "wlf_ram"]
    used = [each for each in files if design.cached or "u_cache" not in each.instance]
    assert gates.register_file_bits(design) == sum(each.depth * each.width for each in used)


def test_the_modelled_gates_are_near_those_that_were_synthesised():
    counts = json.loads(results.FILE.read_text())["figures"]["cell_counts"]
    cores = [point for point in shipped() if point.named and point.design.level == "tree"]
    assert len(cores) == 12
    for point in cores:
        assert point.gates == pytest.approx(counts[point.design.name]["value"]["gates"], rel=0.02)
