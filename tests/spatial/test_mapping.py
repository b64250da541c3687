"""Partitioning, placing, routing and the search."""

import json
from collections import Counter
from itertools import pairwise, product
from xml.etree import ElementTree

import pytest

from winterleaf import FormatError, Params
from winterleaf.spatial import MappingError, Plan, map_keygen
from winterleaf.spatial.partition import Partition
from winterleaf.spatial.routing import route

from .support import FULL, TINY, vck190

SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize(
    ("mapping", "params", "changes"),
    [
        ("axios", FULL, {}),
        ("axios", FULL, {"columns": 20, "rows": 20, "link_streams": 2}),
        ("auto", FULL, {}),
        ("auto", "XMSS-SHA2_20_256", {"columns": 7, "rows": 11, "link_streams": 1}),
        ("auto", FULL, {"columns": 90, "rows": 1, "link_streams": 1}),
        ("auto", FULL, {"streams_in": 1, "streams_out": 1}),
        ("auto", FULL, {"memory_bytes": 1600}),
        ("auto", FULL, {"columns": 1, "rows": 1}),
    ],
    ids=str,
)
def test_the_written_placement_is_legal(mapping, params, changes):
    array = vck190(**changes)
    written = json.loads(map_keygen(mapping, params, array).as_json())
    sites = {tile["name"]: (tile["column"], tile["row"]) for tile in written["placement"]}
    assert len(set(sites.values())) == len(written["placement"]) == written["tiles"]
    assert max(tile["memory_bytes"] for tile in written["placement"]) <= array.memory_bytes
    for end, ports in ("from", array.streams_out), ("to", array.streams_in):
        assert max(Counter(stream[end] for stream in written["streams"]).values()) <= ports

    links, used = Counter(), set(sites.values())
    for stream in written["streams"]:
        if stream["to"] != "host":
            path = list(map(tuple, stream["route"]))
            assert (path[0], path[-1]) == (sites[stream["from"]], sites[stream["to"]])
            links.update(pairwise(path))
            used.update(path)
    assert used <= set(product(range(array.columns), range(array.rows)))
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in links)
    assert max(links.values(), default=0) <= array.link_streams


def test_axios_has_the_papers_tiles():
    tiles = map_keygen("axios", FULL).placement.graph.tiles
    parts = Counter(tile.name.split(".")[1].rstrip("0123456789") for tile in tiles)
    assert parts == {"seed": 4 * 1, "step": 4 * 60, "ltree": 4 * 35, "pair": 10, "fold": 1}


@pytest.mark.parametrize(
    ("mapping", "changes", "cause"),
    [
        ("axios", {"columns": 49}, "needs 395 tiles, and VCK-190 has 392"),
        ("axios", {"streams_in": 1}, "copy0.step0.f needs streams_in = 2"),
        ("axios", {"streams_out": 1}, "copy0.step0.spill needs streams_out = 2"),
        ("axios", {"fifo_bytes": 20_000}, "copy0.step0.f needs memory_bytes = 40,"),
        ("axios", {"columns": 400, "rows": 1, "link_streams": 1}, "must cross from column"),
        ("auto", {"memory_bytes": 500}, "no mapping fits.*memory_bytes"),
        ("auto", {"costs": {}}, r"no costs for SHA2-256.*\[costs.sha2-256\]"),
    ],
    ids=str,
)
def test_an_array_that_is_too_small_is_told_what_it_lacks(mapping, changes, cause):
    with pytest.raises(MappingError, match=cause):
        map_keygen(mapping, FULL, vck190(**changes))


def test_streams_go_around_a_full_link_until_there_is_no_way():
    array, ends = vck190(columns=4, rows=4, link_streams=1), ((0, 0), (1, 0))
    assert sorted(map(len, route([ends] * 2, array))) == [2, 4]
    with pytest.raises(MappingError, match="link_streams = 1: the last routing tried has 2"):
        route([ends] * 3, array)  # a corner has two links


@pytest.mark.parametrize("plan", [Plan(0, 1), Plan(18, 1), Plan(1, 269), Plan(1, 2, fan_in=0)])
def test_an_impossible_plan_is_refused(plan):
    with pytest.raises(FormatError, match="must be from 1 to"):
        map_keygen(plan, TINY)


def test_the_search_comes_within_two_percent_of_simulating_every_plan():
    array = vck190(columns=4, rows=3)
    plans = [
        Plan(depth, copies, cached)
        for depth, cached in product(range(1, 13), (False, True))
        for copies in range(1, 12 // depth + 1)
    ]
    fastest = min(map_keygen(plan, TINY, array).run().cycles for plan in plans)
    assert map_keygen("auto", TINY, array).run().cycles <= 1.02 * fastest


@pytest.mark.parametrize("fifo_bytes", [0, 128])
@pytest.mark.parametrize(
    "plan",
    [Plan(1, 13), Plan(2, 20), Plan(3, 7, False), Plan(6, 9, fan_in=1), Plan(17, 4)],
    ids=str,
)
def test_the_estimate_is_near_the_simulation(plan, fifo_bytes):
    params, array = Params.named("XMSS-SHA2_4_256_w16"), vck190(fifo_bytes=fifo_bytes)
    partition = Partition(plan, params, array)
    assert partition.lower_bound() <= partition.estimate()
    assert partition.estimate() == pytest.approx(map_keygen(plan, params, array).run().cycles, 0.05)


def test_auto_is_estimated_within_a_tenth_of_tiles_that_never_wait():
    plan, floor = map_keygen("auto", FULL).plan, 4_665_338 * 4342 / 400
    assert floor < Partition(plan, Params.named(FULL), vck190()).estimate() < 1.1 * floor


def test_the_first_block_is_cached_only_where_there_is_one():
    assert map_keygen("auto", FULL).plan.cached
    assert not map_keygen("auto", "XMSS-SHAKE256_10_256").plan.cached


def test_the_picture_shows_every_tile_and_stream_and_keeps_a_name_as_text():
    name = '</text><script>alert("&")</script>'
    mapped = map_keygen("axios", FULL, vck190(name=name))
    picture, graph = ElementTree.fromstring(mapped.as_svg()), mapped.placement.graph
    titles = [title.text for title in picture.iter(f"{SVG}title")]
    assert sorted(titles) == sorted(tile.name for tile in graph.tiles)
    assert len(picture.findall(f"{SVG}path")) == len(graph.streams) - 1
    assert picture.find(f"{SVG}text").text == f"{name}: axios mapping, modelled"
    assert picture.find(f".//{SVG}script") is None
