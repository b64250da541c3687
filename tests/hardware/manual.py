"""Runs a worked example from the manual's own table."""

import hashlib
import random
import re
from functools import cache

from winterleaf.hw import registers as regs

from ..support import ROOT, model_for, seeds_for, sign_at, signer_for
from .registers import Registers

SET, INDEX = "XMSS-SHA2_10_256", 5
MESSAGE = random.Random(1).randbytes(203)


def rows(page, heading):
    """The cells of the first table under a heading."""
    text = (ROOT / "docs" / page).read_text("utf-8").split(f"# {heading}\n")[1]
    lines = re.search(r"(^\|.*\n)+", text, re.M)[0].splitlines()[2:]
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines]


@cache
def values():
    """What the examples' names stand for, from the CPU. Only the path's nodes are filled in, and
    the two leaves from which the design rebuilds the second of those."""
    signer, public_key = signer_for(SET)
    signature, seeds, nodes = sign_at(signer, INDEX, MESSAGE), seeds_for(SET), [bytes(32)] * 2048
    for height in range(10):
        nodes[(1024 + INDEX) >> height ^ 1] = signature[-320:][32 * height :][:32]
    for leaf in INDEX ^ 2, INDEX ^ 3:
        nodes[1024 + leaf] = model_for(SET).leaf(0, 0, leaf)
    return {
        "root": public_key[-64:-32],
        "seed": public_key[-32:],
        "sk_seed": seeds[:32],
        "sk_prf": seeds[32:64],
        "nodes": b"".join(nodes[1:]),
        "signature": signature,
        "message": MESSAGE,
        "words": MESSAGE[:200],
        "tail": MESSAGE[200:] + b"\3",
        "digest": hashlib.sha256(MESSAGE).digest(),
        "bytes(28)": bytes(28),
    }


def _wait(engine, offset, name, condition):
    field, wanted = condition.split(" = ")
    shift = getattr(regs, f"{name}_{field}_SHIFT")
    polls = (engine.read(offset) >> shift & 1 for _ in range(200_000))
    assert int(wanted) in polls, f"{name}.{condition} never came"


def follow(engine, heading, page="core.md", **changed):
    """Resets the design, and does as the example says. A read must give the value on the page."""
    engine.reset()
    named, registers = values() | changed, Registers(engine)
    for action, at, name, value, _ in rows(page, heading):
        if action == "send":
            engine.device.send(engine.device.bus.user, named[value], len(named[value]))
            continue
        if action == "stream":
            registers.give(named[value])
            continue
        offset = int(at, 16)
        assert offset == getattr(regs, f"REG_{name}")
        if action == "wait":
            _wait(engine, offset, name, value)
            continue
        data = named.get(value) or int(value, 0).to_bytes(4, "little")
        offsets = [offset + i * (name not in ("DATA", "MESSAGE")) for i in range(0, len(data), 4)]
        if action == "write":
            for i, each in enumerate(offsets):
                registers.put(each, data[4 * i : 4 * i + 4])
        else:
            read = b"".join(engine.read(each).to_bytes(4, "little") for each in offsets)
            assert read == data, f"{name} differs"
    assert registers.cause() == 0
