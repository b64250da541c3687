"""What a block's bench does: calls of its tasks, with results from hashlib and the C library."""

import hashlib
from functools import cached_property

from ...engines import Engine
from ...params import Params
from .. import messages
from ..designs import Design
from ..operations import Reference
from . import schemes
from .lines import Lines, command, value

_FAMILIES = {
    "SHA2-256": ("SHA2", "SET_HASH_SHA256"),
    "SHAKE128": ("SHAKE", "SET_HASH_SHAKE128"),
    "SHAKE256": ("SHAKE256", "SET_HASH_SHAKE256"),
    "KECCAK400": ("KECCAK400", ""),
}
_CANDIDATES = 2000


class _Key:
    """A throwaway key with two leaves, which keeps the simulation short."""

    def __init__(self, hash: str, w: int, signatures: list[str]) -> None:
        family, code = _FAMILIES[hash]
        self.hash, self._signatures = hash, signatures
        self.set = f"put(REG_SET, {code} << SET_HASH_SHIFT | 1 << SET_HEIGHT_SHIFT);"
        self.params = Params.named(f"XMSS-{family}_1_256_w{w}")
        self.reference = Reference(self.params)
        self.seeds = self.params.split_seeds(self.reference.seeds)
        self.root = self.reference.public_key.root

    def sign(self, index: int, message: bytes) -> bytes:
        return self.reference.signed(index, message, Engine())

    def stored(self, signature: bytes) -> str:
        """Adds it to the bench's signatures, and gives the numbers of its first and last value."""
        first, wide = len(self._signatures), bytes(28) + signature
        self._signatures += (value(wide[i : i + 32]) for i in range(0, len(wide), 32))
        return f"{first}, {len(self._signatures) - 1}"

    def leaf(self, index: int) -> bytes:
        return self.sign(1 - index, b"")[-32:]

    @cached_property
    def by_signing_steps(self) -> list[bytes]:
        """Messages of 31 bytes. The first is the quickest to sign, and the last to verify."""
        blank = self.sign(1, b"")
        texts = (f"A message for the bench, #{i:05}".encode() for i in range(_CANDIDATES))
        return sorted(texts, key=lambda m: messages.signing_steps(self.params, self.root, m, blank))


def _load(key: _Key, design: Design, variant: str = "") -> Lines:
    if design.has("tree") or design.is_stream:
        yield key.set
    yield f"put_value(REG_PUB_SEED, {value(key.seeds.pub_seed)});"
    if design.has_secrets and not design.is_mote:
        yield f"put_value(REG_SK_SEED, {value(key.seeds.sk_seed)});"
    yield f"run({command('LOAD_SEEDS', variant)});"


def _result(expected: bytes) -> str:
    return f"check_value(REG_RESULT, {value(expected)});"


def _compression() -> Lines:
    block = b"abc\x80".ljust(63, b"\0") + bytes([24])
    yield 'step("SHA-256 of abc");'
    yield f"put_value(REG_LEFT, {value(block[:32])});"
    yield f"put_value(REG_RIGHT, {value(block[32:])});"
    yield "run(OP_HASH_FIRST);"
    yield _result(hashlib.sha256(b"abc").digest())


def _prf(key: _Key, design: Design) -> Lines:
    data = bytes(range(200, 232))
    yield 'step("PRF and PRF_keygen");'
    yield from _load(key, design)
    yield f"put_value(REG_RIGHT, {value(data)});"
    yield "run(OP_PRF);"
    yield _result(hashlib.sha256((3).to_bytes(32) + key.seeds.pub_seed + data).digest())
    yield "run(OP_SECRET);"
    seeds = key.seeds.sk_seed + key.seeds.pub_seed
    yield _result(hashlib.sha256((4).to_bytes(32) + seeds + data).digest())


def _chain(key: _Key, design: Design) -> Lines:
    yield 'step("a chain");'
    yield from _load(key, design)
    yield "put_value(REG_RIGHT, 0);"
    yield f"run({command('CHAIN', stop=key.params.w - 1)});"
    yield _result(key.reference.chain(Engine()))


def _node(key: _Key) -> Lines:
    yield 'step("the root, from its leaves");'
    yield f"put_value(REG_LEFT, {value(key.leaf(0))});"
    yield f"put_value(REG_RIGHT, {value(key.leaf(1))});"
    yield f"run({command('NODE', '2')});"
    yield _result(key.root)


def _leaf(key: _Key) -> Lines:
    yield 'step("a leaf");'
    yield "run(OP_LEAF);"
    yield _result(key.leaf(0))


def _stream(key: _Key, design: Design) -> Lines:
    yield 'step("KEYGEN");'
    yield from _load(key, design)
    yield "put(REG_COMMAND, OP_KEYGEN);"
    for height, index, node in (0, 0, key.leaf(0)), (0, 1, key.leaf(1)), (1, 0, key.root):
        yield f"check_node({height} << TUSER_HEIGHT_SHIFT | {index}, {height}, {value(node)});"
    yield "await_done;"


def _holds_two_leaves(design: Design) -> bool:
    """Whether its node memory keeps the level that the leaves of the bench's key would lie in."""
    return design.holds_nodes and (design.height == 1 or design.kept_levels not in (1, 2))


def _keygen(key: _Key, design: Design) -> Lines:
    yield from _load(key, design)
    if _holds_two_leaves(design):
        yield f'step("KEYGEN with {key.hash}");'
        yield "run(OP_KEYGEN);"
        yield _result(key.root)
    else:
        yield from _leaf(key)


def _message(message: bytes) -> Lines:
    yield f"put_message({value(message)}, {len(message)});"
    yield "await_done;"


def _sign(key: _Key, design: Design) -> Lines:
    message, with_path = key.by_signing_steps[0], _holds_two_leaves(design)
    signature = key.sign(1, message)
    yield f'step("SIGN with {key.hash}");'
    yield from ("put(REG_FIRST, 1);", "put(REG_END, 2);")
    yield from _load(key, design, "LOAD_GUARDED")
    yield f"put_value(REG_KEY, {value(key.seeds.sk_prf)});"
    if with_path:
        yield "put(REG_ADDRESS, 1 << ADDRESS_NODES_SHIFT | 8);"
        nodes = key.root, key.leaf(0), key.leaf(1)
        yield from (f"put_value(REG_DATA, {value(node)});" for node in nodes)
    yield from ("put(REG_ADDRESS, 8 * BUFFER_ROOT);", f"put_value(REG_DATA, {value(key.root)});")
    if design.is_multi and not with_path:  # which its check needs
        yield f"put(REG_ADDRESS, 8 * (BUFFER_WOTS + {key.params.native.len}));"
        yield f"put_value(REG_DATA, {value(key.leaf(0))});"
    yield f"put(REG_COMMAND, {command('SIGN', '' if with_path else 'OPERATION_WITHOUT_PATH')});"
    yield from _message(message)
    yield "check(REG_NEXT, 2);"
    chains = "1 << ADDRESS_NODES_SHIFT" if design.is_stream else "8 * BUFFER_WOTS"
    yield f"check_signature({key.stored(signature if with_path else signature[:-32])}, {chains});"
    yield "zeroise;"


def _verify(key: _Key, design: Design, *, tampered: bool = False) -> Lines:
    message = key.by_signing_steps[-1]
    signature = bytearray(key.sign(1, message))
    signature[-1] ^= tampered
    yield f'step("VERIFY with {key.hash}{", of a tampered signature" * tampered}");'
    yield from _load(key, design)
    yield from ("put(REG_ADDRESS, 8 * BUFFER_ROOT);", f"put_value(REG_DATA, {value(key.root)});")
    values = key.stored(bytes(signature))
    if "dma" in design.options:
        yield from (
            "put_value(REG_DATA, 0);",
            f"put(REG_DMA, 1 << DMA_VERIFY_SHIFT | {len(message)} << DMA_BYTES_SHIFT);",
        )
        yield f"send_signature({values});"
        yield f"send({value(message)}, {len(message)}, 1);"
        yield "await_done;"
    else:
        yield from (f"put_signature({values});", "put(REG_COMMAND, OP_VERIFY);")
        yield from _message(message)
    yield f"check(REG_VERDICT, VERDICT_{'INVALID' if tampered else 'VALID'});"
    if not tampered:
        yield _result(key.root)
        yield from ("put(REG_DATA, 0);", "check(REG_VERDICT, VERDICT_INVALID);")  # an input changed


def _digits(key: _Key, message: bytes, signature: bytes) -> list[int]:
    """Those of H_msg and of their checksum: RFC 8391, algorithm 5."""
    data = (2).to_bytes(32) + signature[4:36] + key.root + signature[:4].rjust(32, b"\0") + message
    shakes = {"SHAKE128": hashlib.shake_128, "SHAKE256": hashlib.shake_256}
    digest = (
        shakes[key.hash](data).digest(32) if key.hash in shakes else hashlib.sha256(data).digest()
    )
    w = key.params.w
    log_w = w.bit_length() - 1

    def base_w(number: int, count: int) -> list[int]:
        return [number >> log_w * i & w - 1 for i in reversed(range(count))]

    digits = base_w(int.from_bytes(digest) << -256 % log_w, -(-256 // log_w))
    checksum = sum(w - 1 - digit for digit in digits)
    return digits + base_w(checksum, len(signature) // 32 - 2 - len(digits))


def _batch(key: _Key, design: Design) -> Lines:
    message = key.by_signing_steps[-1]
    signature = key.sign(1, message)
    digits = [*_digits(key, message, signature), 0]  # and one for the path's node
    yield 'step("a batch of one");'
    yield from _load(key, design)
    yield f"put(REG_COMMAND, {command('LEAF', 'LEAF_VERIFY')});"
    for digit, at in zip(digits, range(36, len(signature), 32), strict=True):
        yield f"feed({value(signature[at : at + 32])}, 1 << DIGIT_LEAF_SHIFT | {digit});"
    yield from (f"check_node(0, 1, {value(key.root)});", "await_done;")


def _digest(design: Design) -> Lines:
    is_shake = design.hash == "shake"
    yield 'step("the digest of abc");'
    yield f"put(REG_SET, SET_HASH_{'SHAKE256' if is_shake else 'SHA256'} << SET_HASH_SHIFT);"
    yield f"put(REG_COMMAND, {command('HASH_FIRST', 'HASH_MESSAGE')});"
    yield from _message(b"abc")
    abc = hashlib.shake_256(b"abc").digest(32) if is_shake else hashlib.sha256(b"abc").digest()
    yield _result(abc)


def _operations(key: _Key, design: Design) -> Lines:
    if design.does("sign"):
        yield from _sign(key, design)
    if design.does("verify"):
        yield from _verify(key, design)


def _xmss_steps(design: Design, signatures: list[str]) -> tuple[list[str], list[str]]:
    quick: list[str] = []
    slow: list[str] = []
    first, *others = (_Key(hash, design.w, signatures) for hash in design.hashes)
    if design.is_stream:
        quick += _stream(first, design)
        slow += _batch(first, design)
    if design.has("hash") and design.has_secrets and first.hash == "SHA2-256":
        quick += _compression()
        quick += _prf(first, design) if design.has("keyed") else []
    if design.has("chain") and design.has_secrets:
        quick += _chain(first, design)
    if design.has("leaf") and design.has_secrets:
        quick += _node(first)
    if design.level == "leaf":
        slow += (*_load(first, design), *_leaf(first))  # another scheme's steps unload the seeds
    if design.has("tree") or design.is_stream:
        quick += _digest(design) if "digest" in design.options else []
        quick += _operations(first, design)
        slow += (line for key in others for line in _operations(key, design))
        slow += _verify(first, design, tampered=True) if design.does("verify") else []
        slow += _keygen(first, design) if design.holds_nodes and design.does("keygen") else []
    return quick, slow


def steps(design: Design) -> tuple[list[str], list[str], list[str]]:
    """Those of every run, the slow ones that +full adds, and the values of their signatures."""
    signatures: list[str] = []
    quick, slow = _xmss_steps(design, signatures) if "xmss" in design.schemes else ([], [])
    for is_slow, lines in schemes.steps(design, signatures):
        (slow if is_slow else quick).extend([*lines, "put(REG_SCHEME, 0);"])
    return quick, slow, signatures
