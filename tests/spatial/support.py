"""Arrays for the tests."""

from dataclasses import replace

from winterleaf.spatial import Array, Costs
from winterleaf.spatial.array import SHIPPED

TINY = "XMSS-SHA2_2_256_w16"
FULL = "XMSS-SHA2_10_256"
TOML = SHIPPED["vck190"].read_text()


def vck190(**changes):
    return replace(Array.load("vck190"), **changes)


def ideal(**changes):
    """Nothing takes time but a compression, which takes one cycle: the paper's unit u."""
    costs = dict.fromkeys(["SHA2-256", "SHA2-512", "SHAKE128", "SHAKE256"], Costs(1, 0, 0))
    return vck190(**{"hop_cycles": 0, "costs": costs} | changes)
