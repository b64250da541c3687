"""The root that the tiles compute, and the time that they take."""

from dataclasses import dataclass

import pytest

from winterleaf import FormatError, Params
from winterleaf.spatial import Costs, Deadlock, Plan, fit, map_keygen
from winterleaf.spatial.calibration import leaf_cycles, thash_f_cycles, wots_cycles
from winterleaf.spatial.graph import HOST, Graph
from winterleaf.spatial.hashing import Hasher
from winterleaf.spatial.placement import place
from winterleaf.spatial.simulation import simulate

from ..support import model_for, seeds_for
from .support import FULL, TINY, ideal, vck190


@pytest.mark.parametrize("mapping", ["axios", "auto"])
@pytest.mark.parametrize(
    "name",
    [
        "XMSS-SHA2_1_256_w16",
        "XMSS-SHA2_4_256_w16",
        "XMSS-SHAKE256_3_256_w16",
        "XMSS-SHA2_2_192_w4",
        "XMSS-SHA2_2_512_w2",
        "XMSS-SHAKE_2_256_w16",
        "XMSSMT-SHA2_9/3_256_w16",
    ],
)
def test_the_root_is_the_true_one(name, mapping):
    assert map_keygen(mapping, name, ideal()).run(seeds_for(name)).root == model_for(name).root


@pytest.mark.parametrize("fifo_bytes", [0, 128])
@pytest.mark.parametrize(
    "mapping",
    ["axios", Plan(1, 268), Plan(1, 7, fan_in=1), Plan(2, 33), Plan(5, 3, False), Plan(17, 23)],
    ids=str,
)
def test_neither_the_plan_nor_the_fifos_change_the_root(mapping, fifo_bytes):
    done = map_keygen(mapping, TINY, vck190(fifo_bytes=fifo_bytes)).run()
    assert done.root == model_for(TINY).root


def test_without_overheads_the_cycles_are_the_papers_equations():
    assert thash_f_cycles(Params.named(FULL), ideal()) == 4
    assert wots_cycles(Params.named(FULL), ideal()) == 60 + 2 * 66


@pytest.mark.parametrize(
    ("name", "cached", "secret", "step", "parent", "once"),
    [
        (TINY, False, 3, 6, 9, 0),
        (TINY, True, 2, 4, 6, 2),
        ("XMSS-SHAKE256_2_256_w16", True, 1, 3, 4, 0),
    ],
)
def test_one_tile_takes_the_sum_of_all_compressions(name, cached, secret, step, parent, once):
    array = ideal(clock_mhz=2, static_watts=3, tile_watts=0.5)
    done = map_keygen(Plan(1, 1, cached), name, array).run()
    cycles = once + 4 * (67 * (secret + 15 * step) + 66 * parent) + 3 * parent
    assert (done.cycles, done.use) == (cycles, {"copy0": 1})
    assert (done.seconds, done.joules) == pytest.approx((cycles / 2e6, 3.5 * cycles / 2e6))


def test_the_papers_tiles_together_do_every_compression_once():
    done = map_keygen("axios", TINY, ideal()).run()
    first_blocks, leaf = 4, 67 * (2 + 15 * 6) + 66 * 9
    assert sum(done.use.values()) * done.cycles == pytest.approx(first_blocks + 4 * leaf + 3 * 9)


def test_a_fused_tile_restarts_once_for_each_chain():
    arrays = (ideal(costs={"SHA2-256": Costs(1, 0, restart)}) for restart in (0, 1000))
    fast, slow = (map_keygen(Plan(1, 1), TINY, array).run().cycles for array in arrays)
    assert slow - fast == 4 * 67 * 1000


def test_the_bottleneck_is_the_tile_with_the_most_work():
    done = map_keygen(Plan(17, 1), TINY, ideal(clock_mhz=1, static_watts=0, tile_watts=1e6)).run()
    assert done.bottleneck == "copy0.part16"
    assert done.use["copy0.part16"] * done.cycles == pytest.approx(1 + 267 * 6)
    assert done.use["copy0.part1"] * done.cycles == pytest.approx(1 + 268 * 4)
    assert done.joules == pytest.approx(17 + 268 * 62 + 267 * 6)


def test_progress_counts_the_chains():
    reports = []
    map_keygen("auto", TINY).run(progress=lambda *report: reports.append(report))
    assert reports == [(done, 268) for done in range(1, 269)]


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        (FULL, {"prf": 4342, "thash_f": 18_099, "wots": 921_902}),
        ("XMSS-SHAKE256_10_256", {"prf": 15_282, "thash_f": 31_012, "wots": 1_579_646}),
    ],
)
def test_the_shipped_costs_come_from_the_first_three_rows_alone(name, rows):
    params, array = Params.named(name), vck190()
    assert fit(params, vck190(costs={}), **rows) == array.costs[params.hash]
    assert thash_f_cycles(params, array) == pytest.approx(rows["thash_f"], 0.001)
    assert wots_cycles(params, array) == pytest.approx(rows["wots"], 0.001)


def test_rows_that_contradict_each_other_are_not_fitted():
    with pytest.raises(FormatError, match="thash_f row is below"):
        fit(Params.named(FULL), vck190(), prf=4342, thash_f=10_000, wots=921_902)


def test_the_papers_leaf_and_root_are_predicted_within_a_fifth():
    assert leaf_cycles(Params.named(FULL), vck190()) == pytest.approx(1_201_422, 0.2)
    eight, sixteen = (map_keygen("axios", f"XMSS-SHA2_{h}_256_w16").run().cycles for h in (3, 4))
    assert sixteen + (sixteen - eight) * (1024 - 16) / 8 == pytest.approx(163e6, 0.2)


@dataclass
class Script:
    """r0 reads port 0, w1 writes port 1, and a number spends so many cycles."""

    text: str
    kernels = ("spill",)

    async def run(self, cpu):
        for word in self.text.split():
            if word[0] == "r":
                await cpu.read(int(word[1]))
            elif word[0] == "w":
                await cpu.write(1, b"", int(word[1]))
            else:
                cpu.spend(int(word))


def play(scripts, streams, array):
    """Messages are 64 bytes, and the last tile's last output goes to the host."""
    graph = Graph(Params.named(TINY), 64, frozenset())
    tiles = {name: graph.add(name, Script(text)) for name, text in scripts.items()}
    for writer, reader in streams.split():
        graph.connect(tiles[writer], tiles[reader])
    graph.connect(len(tiles) - 1, HOST)
    return simulate(place(graph, array), Hasher(graph.params, seeds_for(TINY)))


@pytest.mark.parametrize(
    ("fifo_bytes", "cycles"), [(0, 1300), (127, 1200), (128, 1100), (192, 1000)]
)
def test_a_full_fifo_holds_its_writer_back(fifo_bytes, cycles):
    scripts = {"b": "100 r0 100 r0 100 r0", "a": "w0 w0 w0 1000 w1"}
    assert play(scripts, "ab", ideal(fifo_bytes=fifo_bytes)).cycles == cycles


def test_a_message_costs_both_ends_its_bytes_and_takes_time_on_the_link():
    array = ideal(hop_cycles=7, costs={"SHA2-256": Costs(1, 0.5, 0)})
    done = play({"a": "100 w0", "b": "r0 w0"}, "ab", array)
    assert (done.cycles, done.busy) == (100 + 32 + 7 + 32 + 32, [132, 64])


def test_a_deadlock_from_shallow_fifos_names_its_ring_and_no_bystander():
    scripts = {"a": "5 w0 w0 w0 w1", "b": "r1 r0 r0 r0 w0", "c": "r0 w0"}
    assert play(scripts, "ab ab bc", ideal(fifo_bytes=192)).cycles == 5
    ring = "cycle 5, modelled: b waits to read from a; a waits to write to b"
    with pytest.raises(Deadlock, match=ring) as caught:
        play(scripts, "ab ab bc", ideal(fifo_bytes=128))
    assert caught.value.tiles == ("b", "a")


@pytest.mark.parametrize(
    ("last", "wait", "tiles"),
    [
        ("r0 r0 w0", "b waits to read from a", ("b", "a")),
        ("r0", "host waits to read from b", ("b",)),
    ],
)
def test_waiting_for_a_tile_that_has_ended_is_a_deadlock(last, wait, tiles):
    with pytest.raises(Deadlock, match=f"{wait}, which has ended") as caught:
        play({"a": "w0", "b": last}, "ab", ideal())
    assert caught.value.tiles == tiles
