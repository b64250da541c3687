"""The `stream` design at its pins: a receiver that stalls, and zeroising."""

import pytest

from winterleaf.hw import Design

from .test_benches import bench  # noqa: F401

pytestmark = pytest.mark.long


def test_two_pipelines_on_their_bus(bench):  # noqa: F811
    assert bench(Design("small", "stream", cores=2, w=4), "winterleaf_apb", "stream") == 3
