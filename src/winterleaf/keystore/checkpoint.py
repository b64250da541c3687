"""The work of an unfinished `keygen`, in KEY.partial, from which a later run resumes.

New seeds are stored as two shares whose XOR they are. One is in the checkpoint, under the key's
passphrase if it has one, and the other is in the record, so neither file tells anything alone.

Such a checkpoint finishes only against the record that it began under, while that record has the
same id and does not know the key. The commit that enters the key therefore voids every copy of the
checkpoint, and so does copying or restoring the record.

Seeds that the caller gives are not stored. Their key signs only after a statement anyway.
"""

import fcntl
import json
import os
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple, Self

from .. import drafts, files, locks, process
from ..errors import ClaimRefused, FormatError, PassphraseError, StorageError, WinterleafError
from ..files import CHECKPOINT_MARKER
from ..native.calls import CHUNK, Item
from ..params import Params
from . import frames
from .encryption import MacKey, Passphrase, StoredSeeds
from .items import Items
from .record import Record, Snapshot, record_id

SECONDS = 1.0  # between two writes, and before the first, so that a small key has no checkpoint

_PROGRESS = 255  # the kind of a frame whose `tree` counts the leaves that are done


class _Share(NamedTuple):
    """The checkpoint's share of new seeds, and where the other one is."""

    record: str
    id: str
    secret: StoredSeeds


def _xor(a: bytes, b: bytes) -> bytes:
    return bytes(x ^ y for x, y in zip(a, b, strict=False))


class Checkpoint:
    """The store of a node cache while a key is generated. Entering it resumes from the file, if
    there is one. `seeds` are the key's, and `items` are those that its file is to hold."""

    def __init__(
        self,
        key_path: Path,
        params: Params,
        given_seeds: bytes | None,
        passphrase: Passphrase | None,
        record: Record,
    ) -> None:
        self.path = Path(f"{key_path}.partial")
        self._params, self._passphrase, self._record = params, passphrase, record
        self.is_fresh = given_seeds is None
        self._use(os.urandom(params.seed_bytes) if given_seeds is None else given_seeds)
        self._share: _Share | None = None
        self._stack = ExitStack()
        self._descriptor: int | None = None
        self._size = self._leaves = 0
        self._chunks: dict[Item, bytes] = {}  # from the file, until the cache asks for them
        self._unwritten: dict[Item, bytes] = {}

    def _use(self, seeds: bytes) -> None:
        self.seeds, self._mac_key = seeds, MacKey(seeds, self._params.name, "sp800-208")
        self.items = Items(self._params, self._mac_key, None)

    def __enter__(self) -> Self:
        with self._stack:
            if os.path.lexists(self.path):
                self._resume()
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        with self._stack:
            if isinstance(error, KeyboardInterrupt) and self._descriptor is not None:
                with suppress(OSError):
                    self._write()
                error.add_note(f"Run the same command again to resume from {self.path}.")

    def load(self, item: Item) -> bytes | None:
        return self._chunks.pop(item, None) or self.items.load(item)

    def save(self, item: Item, data: bytes) -> None:
        self._unwritten[item] = data
        self.items.save(item, data)

    def counting(self, count_leaves: Callable[[int], None]) -> Callable[[int], None]:
        """Wraps a leaf counter, so that it starts at the work that is done, and writes new work."""
        due, leaves = time.monotonic() + SECONDS, self._leaves
        count_leaves(leaves)

        def count(more: int) -> None:
            nonlocal due, leaves
            if self._unwritten and time.monotonic() >= due:
                self._leaves = leaves
                self._write()
                due = time.monotonic() + SECONDS
            leaves += more
            count_leaves(more)

        return count

    def check_unfinished(self, snapshot: Snapshot) -> None:
        """Raises if another run may have finished this key. Call it under the record's lock."""
        if not self._share:
            return
        if snapshot.id != self._share.record:
            raise self._refusal(
                ClaimRefused,
                f"was begun under the record {self._share.record}, and {self._record.name} is "
                "another, or was copied or restored since. The key may be finished elsewhere",
                "Resume it against that record",
            )
        pub_seed = self._params.split_seeds(self.seeds).pub_seed
        if any(snapshot.keys_with(pub_seed)):
            raise self._refusal(
                ClaimRefused, "is of a key that has been finished already", "Use that key"
            )
        if not (path := self._share_path(self._share)).exists():
            cause = f"is of a key that has been finished already, or else {path} was removed"
            raise self._refusal(ClaimRefused, cause, "Look for that key")

    def remove(self) -> None:
        if self._descriptor is not None:
            drafts.remove_own(self.path, os.fstat(self._descriptor))
            self._descriptor = None
        if self._share:
            self._share_path(self._share).unlink()

    def _share_path(self, share: _Share) -> Path:
        return self._record.folder / f"record.keygen-{share.id}"

    def _refusal(self, kind: type[WinterleafError], cause: str, way: str) -> WinterleafError:
        return kind(f"the checkpoint {self.path} {cause}. {way}, or remove it to make a new key.")

    def _lock(self) -> int:
        descriptor = self._stack.enter_context(locks.lockable(self.path, os.O_RDWR))
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise StorageError(f"another `keygen` is at work on {self.path}.") from None
        self._descriptor = descriptor
        return descriptor

    def _write(self) -> None:
        data = self.items.frames_of(self._unwritten | {Item(_PROGRESS, 0, self._leaves, 0): b"."})
        descriptor = self._begin() if self._descriptor is None else self._descriptor
        with drafts.naming_errors(self.path):
            drafts.write_at(descriptor, data, self._size)
            drafts.sync(descriptor)
        self._size += len(data)
        self._unwritten.clear()

    def _begin(self) -> int:
        """Writes the record's share, and then the file's header."""
        fields: dict[str, Any] = {"params": self._params.name, "share": None}
        with process.uninterrupted():
            if self.is_fresh:
                other = os.urandom(len(self.seeds))
                secret = StoredSeeds.encrypt(
                    _xor(self.seeds, other), self._passphrase, CHECKPOINT_MARKER
                )
                self._share = _Share(record_id(self._record.folder), os.urandom(8).hex(), secret)
                fields["share"] = self._share._asdict() | {"secret": asdict(secret)}
                with drafts.new_file(self._share_path(self._share), other, 0o600) as draft:
                    drafts.publish_durably(draft)
            text = json.dumps(fields, default=bytes.hex).encode()
            header = b"%s%s\n%s" % (CHECKPOINT_MARKER, text, self._mac_key.tag("checkpoint", text))
            with drafts.new_file(self.path, header, 0o600) as draft:
                drafts.publish_durably(draft)
            self._size = len(header)
            return self._lock()

    def _resume(self) -> None:
        if not files.head(self.path).startswith(CHECKPOINT_MARKER):
            raise FormatError(
                f"{self.path} is where `keygen` keeps its checkpoint, and is something else. "
                "Move it away, or give the key another name."
            )
        with os.fdopen(descriptor := self._lock(), "rb", closefd=False) as file:
            file.seek(len(CHECKPOINT_MARKER))
            text, tag, self._size = file.readline(4096).rstrip(b"\n"), file.read(32), file.tell()
        self._read_header(text)
        if self._share:
            with self._record.locked() as snapshot:
                self.check_unfinished(snapshot)
                other = self._share_path(self._share).read_bytes()
                self._use(_xor(self._decrypt(self._share.secret), other))
                self.check_unfinished(snapshot)  # now that it knows the key's PUB_SEED
        if not self._mac_key.accepts(tag, "checkpoint", text):
            cause = "is damaged" if self._share else "is of other seeds, or is damaged"
            raise self._refusal(FormatError, cause, "Check that it is the right file")
        self._read_items(descriptor)

    def _read_header(self, text: bytes) -> None:
        try:
            fields = json.loads(text)
            name, share = Params.named(fields["params"]), fields["share"]
            if share:
                secret = StoredSeeds.from_json(share["secret"])
                self._share = _Share(str(share["record"]), bytes.fromhex(share["id"]).hex(), secret)
                if not secret.is_plausible():
                    raise ValueError
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise self._refusal(FormatError, "is damaged", "Restore it") from None
        if name != self._params:
            raise self._refusal(FormatError, f"is of {name}", f"Give --params {name}")
        if self.is_fresh and not share:
            raise self._refusal(FormatError, "is of given seeds", "Give that --seed-file")
        if share and not self.is_fresh:
            raise self._refusal(FormatError, "is of new seeds", "Leave out --seed-file")

    def _decrypt(self, secret: StoredSeeds) -> bytes:
        if self._passphrase is None and secret.encrypted:
            raise self._refusal(PassphraseError, "has a passphrase", "Give that passphrase")
        if self._passphrase is None:
            return secret.seeds
        if not secret.encrypted:
            raise self._refusal(PassphraseError, "has no passphrase", "Give --no-passphrase")
        if (share := secret.decrypt(self._passphrase, CHECKPOINT_MARKER)) is None:
            raise self._refusal(PassphraseError, "has another passphrase", "Give that one")
        return share

    def _read_items(self, descriptor: int) -> None:
        """Takes the frames before the first that is torn or fails authentication. The work of the
        rest is done again."""

        def read(offset: int, size: int) -> bytes:
            return os.pread(descriptor, size, offset)

        for item, (tag, offset, size) in frames.each(
            read, self._size, os.fstat(descriptor).st_size
        ):
            if not self.items.accepts(item, tag, data := read(offset, size)):
                break
            self._size = offset + size
            if item.kind == _PROGRESS:
                self._leaves = item.tree
            elif item.kind == CHUNK:
                self._chunks[item] = data
            else:
                self.items.save(item, data)
        os.ftruncate(descriptor, self._size)
