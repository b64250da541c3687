"""A bench's steps for LMS and SLH-DSA, with the smallest standard sets."""

from collections.abc import Iterator

from ..._native import ffi, lib
from ...engines import Engine
from ...native.calls import check
from ...native.verifier import decode_public_key
from ...params import Params
from ..designs import Design
from ..operations import Reference
from .lines import Lines, command, value

_MESSAGE = b"A message for the bench"
_SELECTIONS = {
    "lms": "SCHEME_KIND_LMS | SCHEME_SIZE_N24 << SCHEME_SIZE_SHIFT | 1 << SCHEME_WIDTH_SHIFT",
    "slh-dsa": "SCHEME_KIND_SLH_DSA | SCHEME_SIZE_N16 << SCHEME_SIZE_SHIFT",
}


class _Key:
    """A throwaway key and one signature, which in LMS is by leaf 0."""

    def __init__(self, design: Design, scheme: str, signatures: list[str]) -> None:
        self.design, self._signatures = design, signatures
        self.is_shake = design.hash == "shake"
        lms = f"LMS_{'SHAKE' if self.is_shake else 'SHA256'}_M24_H5_W2"
        slh_dsa = f"SLH-DSA-{'SHAKE' if self.is_shake else 'SHA2'}-128s"
        self.params = Params.named(lms if scheme == "lms" else slh_dsa)
        self.reference, n = Reference.of(self.params), self.params.n
        self.root, seeds = self.reference.public_key.root, self.reference.seeds
        signature = self.reference.signed(0, _MESSAGE, Engine())
        if scheme == "lms":
            self.pub_seed, self.sk_seed, self.r = seeds[:16], seeds[16:], signature[12 : 12 + n]
            self.prefix = self.pub_seed + bytes(4) + b"\x81\x81" + self.r
            self.values = signature[12 + n : -5 * n - 4] + signature[-5 * n :]
        else:
            self.pub_seed, self.sk_seed, self.r = seeds[2 * n :], seeds[:n], signature[:n]
            self.prefix = self.r + self.pub_seed + self.root + bytes(2)
            self.values = signature[n:]

    def stored(self, values: bytes) -> tuple[int, int]:
        """Adds values to the bench's signatures, and gives the numbers of the first and last."""
        first, n = len(self._signatures), self.params.n
        self._signatures += (value(values[i : i + n]) for i in range(0, len(values), n))
        return first, len(self._signatures) - 1

    def load(self, what: str, variant: str = "") -> Lines:
        yield f'step("{what} with {self.params}");'
        yield f"put(REG_SCHEME, {_SELECTIONS[self.params.family]});"
        hash = "SHAKE256" if self.is_shake else "SHA256"
        yield f"put(REG_SET, SET_HASH_{hash} << SET_HASH_SHIFT | 5 << SET_HEIGHT_SHIFT);"
        yield f"put_value(REG_PUB_SEED, {value(self.pub_seed)});"
        if self.design.has_secrets:
            yield f"put_value(REG_SK_SEED, {value(self.sk_seed)});"
        if variant:
            yield from ("put(REG_FIRST, 0);", "put(REG_END, 1);")
        yield f"run({command('LOAD_SEEDS', variant)});"

    def put_root(self) -> Lines:
        yield "put(REG_ADDRESS, 8 * BUFFER_ROOT);"
        yield f"put_value(REG_DATA, {value(self.root)});"


def _levels(key: _Key) -> Lines:
    yield from key.load("a chain")
    yield "put_value(REG_RIGHT, 0);"
    yield f"run({command('CHAIN', stop=key.params.w - 1)});"
    yield f"check_value(REG_RESULT, {value(key.reference.chain(Engine()))});"
    if key.design.has("leaf"):
        yield "run(OP_LEAF);"
        yield f"check_value(REG_RESULT, {value(key.reference.leaf(Engine()))});"


def _verify(key: _Key, *, tampered: bool = False) -> Lines:
    yield from key.load("VERIFY" + ", tampered," * tampered)
    yield from key.put_root()
    yield from ("put_value(REG_DATA, 0);", f"put_value(REG_DATA, {value(key.prefix[:32])});")
    yield from ("put(REG_COMMAND, OP_VERIFY);", "await_status(STATUS_LISTENS_SHIFT, 1);")
    text = key.prefix + _MESSAGE + b"!" * tampered
    while len(text) >= 32:
        yield f"put_value(REG_MESSAGE, {value(text[:32])});"
        text = text[32:]
    yield f"put_message({value(text)}, {len(text)});"
    first, last = key.stored(key.values)
    yield from (f"give_values({first}, {last}, {key.params.n // 4});", "await_done;")
    yield f"check(REG_VERDICT, VERDICT_{'INVALID' if tampered else 'VALID'});"


def _sign(key: _Key) -> Lines:
    """It is for LMS. SLH-DSA takes millions of cycles."""
    params, digest = key.params, ffi.new("uint8_t[]", key.params.n)
    native = decode_public_key(params, key.reference.public_key.raw)
    engine = Engine().native(params)
    check(lib.wlf_run_message(engine, native, key.r, 0, _MESSAGE, len(_MESSAGE), digest))
    first, last = key.stored(key.values)
    yield from key.load("SIGN", "LOAD_GUARDED")
    yield from key.put_root()
    yield from ("put_value(REG_DATA, 0);", f"put_value(REG_DATA, {value(bytes(digest))});")
    yield f"put_values({last - 4}, {last}, BUFFER_WOTS + {last - first - 4});"
    yield f"run({command('SIGN', 'OPERATION_ONE_LAYER')});"
    yield from ("check(REG_NEXT, 1);", f"check_values({first}, {last});", "zeroise;")


def steps(design: Design, signatures: list[str]) -> Iterator[tuple[bool, Lines]]:
    """Each step, and whether it is slow. They leave XMSS selected."""
    for scheme in (name for name in _SELECTIONS if name in design.schemes):
        key = _Key(design, scheme, signatures)
        if design.has_secrets:
            yield scheme != "lms", _levels(key)
        if design.does("verify"):
            yield scheme != "lms", _verify(key)
        if design.does("verify") and scheme == "lms":
            yield True, _verify(key, tampered=True)
        if design.does("sign") and scheme == "lms":
            yield True, _sign(key)
