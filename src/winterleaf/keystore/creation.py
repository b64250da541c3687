"""New key files: generated, imported, or split off. Each appears whole, or not at all."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from .. import files
from ..engines import Engine
from ..errors import FormatError, WinterleafWarning
from ..formats.private import ForeignKey
from ..native.signer import Derivation, Signer
from ..params import Params
from ..progress import Progress, counter
from ..public_key import PublicKey
from .custody import Custody, disagreement
from .holding import Holding
from .items import Items
from .keyfile import KeyFile, State
from .record import Record
from .sealing import Authenticator, Passphrase, Sealed, check_passphrase


def leaves_below_top(params: Params) -> int:
    """The work of reaching a first signature from the top tree: each lower tree, twice."""
    return 2 * (params.d - 1) << params.tree_height


@dataclass(frozen=True)
class Grown:
    """A key whose trees are built, and which has no file yet."""

    public_key: PublicKey
    derivation: Derivation
    seeds: bytes
    guard: Authenticator
    items: Items
    next_index: int


def check_ready(path: Path, passphrase: Passphrase | None, record: Record) -> None:
    """Fails now, and not after minutes of work."""
    check_passphrase(passphrase)
    files.check_new(path)
    record.create()


def grow(
    params: Params,
    derivation: Derivation,
    seeds: bytes,
    engine: Engine,
    progress: Progress | None,
    *,
    next_index: int = 0,
    root: bytes | None = None,
) -> Grown:
    guard = Authenticator(seeds, params.name, derivation)
    items = Items(params, guard, None)
    signer = Signer(params, derivation, seeds, engine, items)
    count_leaves = counter(progress, (1 << params.tree_height) + leaves_below_top(params))
    try:
        public_key = PublicKey(params, signer.keygen(count_leaves))
        if root in (None, public_key.root):
            signer.prepare(next_index, count_leaves)
    finally:
        signer.wipe()
    return Grown(public_key, derivation, seeds, guard, items, next_index)


def regrow(keys: list[ForeignKey], engine: Engine, progress: Progress | None) -> Grown:
    """The root proves that the layout and the derivation were read correctly."""
    for key in keys:
        grown = grow(
            key.params,
            key.derivation,
            key.seeds,
            engine,
            progress,
            next_index=key.index,
            root=key.root,
        )
        if grown.public_key.root == key.root:
            return grown
    raise FormatError("its seeds do not give its root. Check --format and --params")


@contextmanager
def _draft_file(path: Path) -> Iterator[KeyFile]:
    with files.draft(path, mode=0o600) as hidden:
        yield KeyFile(hidden, str(path))
        files.publish_new(hidden, path)


def _fill(file: KeyFile, guard: Authenticator, state: State, sealed: Sealed, items: Items) -> None:
    with file.transaction(write=True, create=True) as connection:
        file.write_state(connection, guard, state)
        file.write_secret(connection, sealed)
        items.write(connection, state.holding)
        connection.commit()


def create(path: Path, key: Grown, passphrase: Passphrase | None, record: Record) -> None:
    """Writes a key's original file. If the record knows that key already, the new file counts as
    one more copy of its original, and so cannot repeat an index."""
    holding = Holding.original(key.next_index, key.public_key.params.capacity)
    sealed = Sealed.seal(key.seeds, passphrase, key.public_key.raw)
    with _draft_file(path) as file, record.locked(key.public_key) as ledger:
        original = next((known for known in ledger.holdings if known.generation == 0), holding)
        holding = replace(holding, id=original.id)
        state = State(key.public_key, key.derivation, key.public_key.params.capacity, holding)
        _fill(file, key.guard, state, sealed, key.items)
        allowed, relatives = holding.allowed(ledger.holdings), ledger.relatives()
        ledger.commit(allowed)

    if allowed != holding:
        _warn(
            f"the record knows this key already ({disagreement(holding, allowed)}). "
            f"{path} will not sign before `winterleaf recover --key {path}`."
        )
    elif ledger.holdings:
        _warn(f"the record knows this key already, so {path} is a copy. Use only one of them.")
    if relatives:
        _warn(
            f"a different key ({relatives[0]}) was made from the same seeds. If they use the same "
            "hash, they share leaves, and signing with both lets others forge."
        )


def _warn(message: str) -> None:
    warnings.warn(message, WinterleafWarning, stacklevel=4)


def split(custody: Custody, count: int, path: Path) -> None:
    """The new file holds no index until its source and the record have both given the range up."""
    params, guard = custody.public_key.params, custody.guard
    files.check_new(path)
    with _draft_file(path) as file, custody.locked() as change:
        kept, moved = change.require(count).split(count)
        items = Items(params, guard, None)
        items.unwritten = items.needed_by(change.connection, moved)
        state = replace(change.state, granted=count, holding=moved)
        empty = replace(state, holding=replace(moved, end=moved.next))
        _fill(file, guard, empty, custody.file.read_secret(change.connection), items)
        change.commit(kept, moved)
        with file.transaction(write=True) as connection:
            file.write_state(connection, guard, state)
            connection.commit()


def split_for_device(
    custody: Custody, count: int, path: Path, encode: Callable[[int, int], bytes]
) -> Holding:
    """The same for a device's file, whose bytes `encode` gives for a range. They may take long, so
    they are made first, and reach the disk only once the range is given up."""
    files.check_new(path)
    while True:
        with custody.locked() as change:
            end = change.require(count).end
        data = encode(end - count, end)
        with files.draft(path, bytes(len(data)), 0o600) as hidden, custody.locked() as change:
            kept, moved = change.require(count).split(count)
            if moved.end != end:
                continue  # another split came between
            change.commit(kept, moved)
            with hidden.open("r+b") as file:
                file.write(data)
            files.sync(hidden)
            files.publish_new(hidden, path)
            return moved
