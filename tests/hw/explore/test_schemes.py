"""`hw explore --scheme`, on the results that ship."""

import json

import pytest

from winterleaf import FormatError
from winterleaf.hw.explore import Limits, choose, serving, shipped

from ...support import run


def chosen(schemes, **limits):
    return choose(serving(shipped(), schemes), Limits(clock=100, **limits))


def test_the_limits_hold_for_the_slowest_scheme_that_is_listed():
    assert chosen(["lms"], verify="1ms").point.design.name == "core-multi-verify"
    both = chosen(["lms", "slh-dsa"], verify="1ms")
    assert both.meets and both.point.design.name == "core-multi-shake"
    assert both.point.cycles["verify"] > chosen(["lms"], verify="300us").point.cycles["verify"]


def test_a_design_with_no_routed_clock_says_so_and_gives_that_of_the_nearest():
    notes = " ".join(chosen(["lms", "slh-dsa"], verify="1ms").notes)
    assert (
        "On an ECP5, core-multi routes at" in notes and "This design has not been routed" in notes
    )


def test_an_image_and_a_slow_bus_take_longer():
    point = chosen(["slh-dsa"], verify="2ms").point
    plain = point.latency("verify", Limits().workload)
    image = point.latency("verify", Limits(image_size=32 + 64_000).workload)
    assert image.mean - plain.mean == 68_000 and plain.worst > 1.5 * plain.mean
    assert point.latency("verify", Limits(transfer_cycles=9).workload).mean > plain.mean


def test_no_such_design_competes_to_sign_an_image():
    assert chosen(["lms"], sign="5ms").point.design.name == "core-multi"
    with pytest.raises(FormatError, match="Leave out --image-size"):
        chosen(["lms"], sign="5ms", image_size=1000)


def test_the_command_names_the_sets_and_refuses_what_it_cannot_sweep():
    found = json.loads(run("hw explore --scheme LMS,slh-dsa --verify 2ms --clock 100 --json").out)
    assert found["choice"]["params"] == "LMS_SHA256_M32_H10_W4 SLH-DSA-SHA2-128s"
    assert "is not a scheme" in run("hw explore --scheme rsa", status=2).err
    assert "named designs" in run("hw explore --scheme lms --cores 2", status=2).err
