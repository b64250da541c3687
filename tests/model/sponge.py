"""The mote's hash for the model, from FIPS 202 and docs/mote.md.

The 400 bits are one integer, whose lowest lane is (0, 0), so that a step handles a row or more at
once: Python is slow, and a leaf takes 17,000 permutations."""

from functools import cache

RATE = 16
H_MSG = 2

# The lanes of Keccak-f[400] of the zero state, from the Keccak team's test values.
OF_ZEROES = [
    *[0x09F5, 0x40AC, 0x0FA9, 0x14F5, 0xE89F, 0xECA0, 0x5BD1, 0x7870, 0xEFF0, 0xBF8F, 0x0337],
    *[0x6052, 0xDC75, 0x0EC9, 0xE776, 0x5246, 0x59A1, 0x5D81, 0x6D95, 0x6E14, 0x633E, 0x58EE],
    *[0x71FF, 0x714C, 0xB38E],
]


def lanes(value, where):
    return sum(value << 16 * i for i in where)


def round_constants():
    lfsr = 1
    for _ in range(20):
        constant = 0
        for j in range(7):
            constant |= (lfsr & 1) << (2**j - 1)
            lfsr = lfsr << 1 ^ (0x171 if lfsr & 0x80 else 0)
        yield constant & 0xFFFF


def rho_and_pi():
    """For each lane but the first: where it is, how far it turns, and where it goes, in bits."""
    x, y = 1, 0
    for t in range(24):
        to_x, to_y = y, (2 * x + 3 * y) % 5
        yield 16 * (x + 5 * y), 16 - (t + 1) * (t + 2) // 2 % 16, 16 * (to_x + 5 * to_y)
        x, y = to_x, to_y


IOTA, MOVES = list(round_constants()), list(rho_and_pi())
ROW, EVERY_ROW, LOW_BITS = 2**80 - 1, lanes(1, range(0, 25, 5)), lanes(1, range(5))
FIRST_COLUMN, OTHER_COLUMNS = 0xFFFF * EVERY_ROW, (ROW - 0xFFFF) * EVERY_ROW


def permute(a):
    for constant in IOTA:
        c = (a ^ a >> 80 ^ a >> 160 ^ a >> 240 ^ a >> 320) & ROW
        turned = (c << 1 & ROW & ~LOW_BITS) | (c >> 15 & LOW_BITS)
        a ^= (((c << 16 | c >> 64) ^ (turned >> 16 | turned << 64)) & ROW) * EVERY_ROW
        b = a & 0xFFFF
        for source, turn, target in MOVES:
            b |= ((a >> source & 0xFFFF) * 0x10001 >> turn & 0xFFFF) << target
        next_lanes = (b & OTHER_COLUMNS) >> 16 | (b & FIRST_COLUMN) << 64
        after_those = (next_lanes & OTHER_COLUMNS) >> 16 | (next_lanes & FIRST_COLUMN) << 64
        a = b ^ (~next_lanes & after_those) ^ constant
    return a


@cache
def absorbed(function, data):
    """The state after whole blocks. Inputs that begin alike share the work."""
    if not data:
        return function << 8 * RATE
    return permute(absorbed(function, data[:-RATE]) ^ int.from_bytes(data[-RATE:], "little"))


def keyed(function, data):
    if function == H_MSG:
        padded = bytearray(data + b"\x01" + bytes(-(len(data) + 1) % RATE))
        padded[-1] |= 0x80
        data = bytes(padded)
    assert len(data) % RATE == 0
    state = absorbed(function, data)
    return b"".join(each.to_bytes(50, "little")[:RATE] for each in (state, permute(state)))
