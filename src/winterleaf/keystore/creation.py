"""A key's original file, generated or imported. It appears whole, or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .. import drafts, process
from ..engines import Engine
from ..errors import FormatError, WrongKey
from ..formats.private import ForeignKey
from ..native.signer import Derivation, LeafCounter, Signer, check_seeds
from ..params import Params
from ..progress import Progress, counter
from ..public_key import PublicKey
from . import keyfile, statement
from .checkpoint import Checkpoint
from .encryption import MacKey, Passphrase, StoredSeeds, check_new_passphrase
from .header import State
from .items import Items
from .ownership import FileRange
from .record import Record
from .transaction import log_event


def _range_of(params: Params, next_index: int, end: int | None) -> FileRange:
    return FileRange.new(0, next_index, 0 if params.stateless else end or params.capacity)


@dataclass(frozen=True)
class NewKey:
    """What `keygen` and `import` are told, apart from the key itself."""

    path: Path
    passphrase: Passphrase | None
    unused: range | None
    record: Record
    engine: Engine
    progress: Progress | None

    def generate(self, params: Params, given_seeds: bytes | None) -> bytes:
        """Returns the seeds. Only those that are fresh from this machine's entropy have no past."""
        indices = _range_of(params, 0, None)
        work = Checkpoint(self.path, params, given_seeds, self.passphrase, self.record)
        self._check(params, work.seeds, indices)
        with work:
            count_leaves = work.counting(self._counter(params))
            signer = Signer(params, "sp800-208", work.seeds, self.engine, work)
            key = self._build(signer, indices, None, count_leaves)
            self._create(key, "sp800-208", work.seeds, indices, work.items, work)
        return work.seeds

    def take_over(self, readings: Sequence[ForeignKey], expected: PublicKey | None) -> bytes:
        """Returns the seeds. The root proves which reading of the other tool's file is right. A
        file of HSS has none, so only `expected` can tell that it is damaged."""
        for key in readings:
            params, derivation, seeds = key.params, key.derivation, key.seeds
            indices = _range_of(params, key.index, key.end)
            self._check(params, seeds, indices)
            items = Items(params, MacKey(seeds, params.name, derivation), None)
            signer = Signer(params, derivation, seeds, self.engine, items)
            public_key = self._build(signer, indices, key.root, self._counter(params))
            public_key = replace(public_key, prehash=key.prehash)
            if key.root in (None, public_key.root):
                if not public_key.is_among(expected):
                    raise WrongKey("the key to import is damaged, or is not that of --pub.")
                self._create(public_key, derivation, seeds, indices, items, None)
                return seeds
        raise FormatError("its seeds do not give its root. Check --format and --params")

    def _check(self, params: Params, seeds: bytes, indices: FileRange) -> None:
        """Raises now what would otherwise fail after minutes of work."""
        check_seeds(params, seeds)
        *secret_seeds, pub_seed = params.split_seeds(seeds)
        if any(pub_seed in secret for secret in secret_seeds):
            raise FormatError(
                "a secret seed repeats the one that goes into the public key, so anyone could "
                f"sign. The seeds ({params.seed_names}) must be random and independent"
            )
        check_new_passphrase(self.passphrase)
        drafts.check_new(self.path)
        if self.unused is not None:
            params.check_stateful("--unused")
            statement.narrowed(indices, self.unused, "the key")
        with self.record.locked(create=True) as snapshot:
            statement.check_no_relative(snapshot, params, pub_seed, None)

    def _counter(self, params: Params) -> LeafCounter:
        return counter(self.progress, params.tree_leaves + params.lower_leaves)

    def _build(
        self, signer: Signer, indices: FileRange, root: bytes | None, count_leaves: LeafCounter
    ) -> PublicKey:
        """Builds the top tree, and the trees of the first signature unless `root` is another."""
        try:
            key = PublicKey(signer.params, signer.keygen(count_leaves))
            if root in (None, key.root):
                signer.prepare(self.unused.start if self.unused else indices.next, count_leaves)
        finally:
            signer.wipe()
        return key

    def _create(
        self,
        key: PublicKey,
        derivation: Derivation,
        seeds: bytes,
        indices: FileRange,
        items: Items,
        work: Checkpoint | None,
    ) -> None:
        """The record goes first, so that a file never exists which should sign and cannot."""
        stored, record = StoredSeeds.encrypt(seeds, self.passphrase, key.raw), self.record
        mac_key, initial_count = MacKey(seeds, key.params.name, derivation), indices.end
        is_fresh, cache = bool(work and work.is_fresh), items.encode()
        with record.locked(create=True) as snapshot:
            if work:
                work.check_unfinished(snapshot)
            statement.check_no_relative(snapshot, key.params, key.pub_seed, key.raw)
            ledger = snapshot.ledger(key)
            if self.unused is not None:
                indices = statement.claim(indices, self.unused, "the key", key, record, ledger)
            elif is_fresh and not key.params.stateless:
                indices = ledger.claim(indices)
            data = keyfile.encode(
                State(key, derivation, stored, initial_count, indices), cache, mac_key
            )
            with drafts.new_file(self.path, data, 0o600) as draft, process.uninterrupted():
                drafts.check_new(self.path)
                with snapshot.saving():
                    if work:  # before the key exists, so that no secret is left beside it
                        work.remove()
                drafts.publish_durably(draft)
        if indices.owner:
            log_event(record, key, "made" if is_fresh else "stated unused", indices)
