"""Private keys."""

import warnings
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NoReturn, Self, Unpack

from . import files, messages, process
from .base_key import BaseKey
from .batch import Batch
from .engines import Engine
from .errors import (
    FormatError,
    KeyExhausted,
    PassphraseError,
    WinterleafError,
    WinterleafWarning,
    WrongKey,
)
from .files import Source, StrPath
from .formats.private import ImportFormat, read_private_key
from .keystore import audit, device_key, exporting, splitting
from .keystore.creation import NewKey
from .keystore.encryption import MacKey, Passphrase, StoredSeeds
from .keystore.ids import parse_id
from .keystore.items import Items
from .keystore.keyfile import FORMAT, KeyFile, KeyInfo
from .keystore.log import LogEntry
from .keystore.ownership import Standing
from .keystore.recognition import Recogniser
from .keystore.record import Record
from .keystore.session import Session, open_session, prepare
from .keystore.transaction import KeyStore
from .messages import Message
from .mode import SignOptions
from .native.device_key import DEFAULT_K, check_k
from .native.signer import Signer
from .params import DEFAULT_SET, Params
from .progress import Progress, counter
from .public_key import PublicKey
from .sequences import batched

if TYPE_CHECKING:
    from .keystore.requests import Requests

_LOW_PERCENT = 5


class SigningKey(BaseKey):
    """An open key file. Threads, processes and forked children may all sign with it at once.

    `record` is the folder of the record that owns its indices: by default WINTERLEAF_RECORD, or
    else the user's state directory. Opening or making a key turns the process's core dumps off.

    `unused` is a statement, as range(next_index, end), that those indices were never used or split
    off, and that no other record can still sign with them. A wrong one lets others forge.

    A key of SLH-DSA has no indices. Its file may be copied or read-only, and its record only logs.
    """

    def __init__(self, file: KeyFile, seeds: bytes, record: Record, engine: Engine) -> None:
        """Private: use `open`, `generate` or `import_from`."""
        with file.locked() as contents:
            params, derivation = contents.state.public_key.params, contents.state.derivation
        self._mac_key = MacKey(seeds, params.name, derivation)
        file = replace(file, mac_key=self._mac_key)
        self.public_key, self.params = file.info().public_key, params
        self._store = KeyStore(file, record, self.public_key)
        self._derivation, self._seeds, self._engine = derivation, seeds, engine
        self._latest_session = open_session(self._store, derivation, seeds, engine)

    @classmethod
    def generate(
        cls,
        path: StrPath,
        params: str | Params = DEFAULT_SET,
        *,
        passphrase: Passphrase | None,
        seeds: bytes | None = None,
        unused: range | None = None,
        experimental: bool = False,
        record: StrPath | None = None,
        engine: str | Engine = "auto",
        progress: Progress | None = None,
    ) -> Self:
        """Makes a new key file, and never replaces one. A `passphrase` of None leaves it
        unencrypted. `seeds` is SK_SEED, SK_PRF and PUB_SEED, or LMS's I and SEED, and by default
        random. Given seeds may have signed before, so their key signs only after `unused`, here or
        in `adopt`.

        Long work is kept in PATH.partial, from which the same call resumes if it is interrupted."""
        process.forbid_core_dumps()
        params = Params.named(params)
        params.check_standard_hash(unless=experimental)
        new = NewKey(Path(path), passphrase, unused, Record(record), Engine.of(engine), progress)
        seeds = new.generate(params, None if seeds is None else bytes(memoryview(seeds)))
        return cls(KeyFile.at(path), seeds, new.record, new.engine)

    @classmethod
    def import_from(
        cls,
        source: Source,
        form: ImportFormat,
        path: StrPath,
        params: str | Params | None = None,
        *,
        passphrase: Passphrase | None,
        source_passphrase: Passphrase | Callable[[], Passphrase | None] | None = None,
        public_key: PublicKey | None = None,
        unused: range | None = None,
        record: StrPath | None = None,
        engine: str | Engine = "auto",
        progress: Progress | None = None,
    ) -> Self:
        """Makes a key file from another tool's. It signs only after `unused`, here or in
        `adopt`. With `public_key`, it refuses any other key. `source_passphrase` unlocks a source
        that is encrypted."""
        process.forbid_core_dumps()
        params = Params.named(params) if params else None
        new = NewKey(Path(path), passphrase, unused, Record(record), Engine.of(engine), progress)
        data = files.read_small(source, "a private key")
        with files.reading(source, "a private key"):
            seeds = new.take_over(
                read_private_key(data, form, params, source_passphrase), public_key
            )
        return cls(KeyFile.at(path), seeds, new.record, new.engine)

    @classmethod
    def open(
        cls,
        path: StrPath,
        *,
        passphrase: Passphrase | Callable[[], Passphrase | None] | None = None,
        public_key: PublicKey | Iterable[PublicKey] | None = None,
        record: StrPath | None = None,
        engine: str | Engine = "auto",
    ) -> Self:
        """Changes nothing. `passphrase` may be a function, which is called only if the key is
        encrypted. With `public_key`, which may be several, it refuses any other key."""
        process.forbid_core_dumps()
        file, engine = KeyFile.at(path), Engine.of(engine)
        with file.locked() as contents:
            stored, own = contents.state.seeds, contents.state.public_key
        if not own.is_among(public_key):
            raise WrongKey(f"{file.name} is not the private key of the public key that was given.")
        seeds: bytes | None = stored.seeds
        if stored.encrypted:
            passphrase = passphrase() if callable(passphrase) else passphrase
            if passphrase is None:
                raise PassphraseError(
                    f"{file.name} is encrypted. Give its passphrase at a terminal, "
                    "with --passphrase-file, or in WINTERLEAF_PASSPHRASE."
                )
            seeds = stored.decrypt(passphrase, own.raw)
        if seeds is None:
            raise PassphraseError(f"wrong passphrase for {file.name}, or its secret is damaged.")
        return cls(file, seeds, Record(record), engine)

    def sign(
        self, message: Message, *, name: str | None = None, **options: Unpack[SignOptions]
    ) -> bytes:
        """Returns a raw signature, verified and logged. `name` is for the log."""
        messages.check_readable(message)
        messages.name_of(message, name)
        self.public_key.mode_of(**options)
        self._store.record.check_room(1)
        with self.reserve(1) as batch:
            return batch.sign(message, name=name, **options)

    def _signatures(
        self, many: Sequence[Message], progress: Progress | None, group: int, options: SignOptions
    ) -> Generator[bytes, None, None]:
        """Signs from one reservation, and syncs the log once for each `group`."""
        self.public_key.mode_of(**options)
        if not many:
            return
        self._store.record.check_room(len(many))
        on_read = counter(progress, sum(map(messages.size_of, many))) if progress else None
        with self.reserve(len(many)) as batch:
            for some in batched(many, group):
                signatures = [batch.sign(message, on_read=on_read, **options) for message in some]
                if batch.remaining:
                    batch.sync()
                else:
                    batch.close()
                yield from signatures

    @property
    def remaining(self) -> int | None:
        return self.info().remaining

    @property
    def own_files(self) -> list[Path]:
        """The key file, and the files of its record."""
        return [self._store.file.path, *self._store.record.files_of(self.public_key)]

    def indices_in(self, folder: StrPath) -> list[int]:
        """The indices, in order, of this key's signatures, images and certificates in a folder and
        below it, as evidence for a statement. It does not look into archives."""
        return self._recogniser().indices_in(Path(folder))

    def recogniser(self) -> Callable[[bytes], bool]:
        return self._recogniser().is_own

    def _recogniser(self) -> Recogniser:
        self._check_open()
        items = Items(self.params, self._mac_key, self._store.file)
        return Recogniser(self.public_key, self._seeds, items)

    def reserve(self, count: int, *, warn: bool = True) -> Batch:
        """Durably takes exactly `count` indices, for messages that are not all known yet."""
        session = self._session
        reservation, before = session.reserve(_positive(count))
        left, warning = before.indices.remaining - count if before else 0, None
        if before and 100 * left < _LOW_PERCENT * before.initial_count:
            warning = (
                f"{self._store.file.name} is running low: {left:,} of its {before.initial_count:,} "
                "signatures remain. Make its successor now."
            )
            if warn:
                warnings.warn(warning, WinterleafWarning, stacklevel=2)
        return Batch(self.public_key, session, reservation, warning)

    def check_ready(self) -> None:
        """Raises what signing would, unless that is only for want of indices."""
        if self.params.stateless:
            return self._store.anchor_log()
        with suppress(KeyExhausted), self._store.transaction() as transaction:
            transaction.require(None)

    def duplicate(self) -> Self:
        """Opens the file again, with no passphrase. Neither waits for the other's hashing."""
        self._check_open()
        return type(self)(self._store.file, self._seeds, self._store.record, self._engine)

    def open_requests(self) -> "Requests":
        """What the record keeps of the requests that agents have had for this key."""
        from .keystore.requests import Requests

        return Requests(self._store.record, self.public_key)

    def split(
        self,
        count: int | Literal["all"],
        path: StrPath,
        progress: Progress | None = None,
        *,
        to: str | None = None,
        passphrase: Passphrase | Literal[True] | None = True,
    ) -> KeyInfo:
        """Moves the last `count` unused indices to a new key file, for the record whose id is `to`.
        Without `to` the file is a reserve. By default it has this file's passphrase, and with a
        `passphrase` of None it is not encrypted."""
        self.params.check_stateful("`split`")
        self._check_open()
        moved = None if count == "all" else _positive(count)
        to = None if to is None else parse_id(to)
        key = self.public_key
        seeds = (
            None if passphrase is True else StoredSeeds.encrypt(self._seeds, passphrase, key.raw)
        )

        def build_trees(items: Items, index: int) -> None:
            signer = Signer(
                key.params, self._derivation, self._seeds, self._engine, items, key.root
            )
            prepare(signer, index, progress)

        splitting.split(self._store, moved, Path(path), to, seeds, build_trees)
        return KeyFile.at(path).info()

    def split_for_device(
        self, path: StrPath, *, to: str, k: int = DEFAULT_K, progress: Progress | None = None
    ) -> range:
        """Moves a whole key that has never signed or been split to an unencrypted file, for
        `wlf_device_install` on the device whose id is `to`. The file has the state of a BDS
        traversal that keeps the top `k` levels. Returns its indices."""
        self.params.check_stateful("`split`")
        to = parse_id(to)
        encode = partial(self._session.encode_for_device, to=to, k=check_k(k), progress=progress)
        return device_key.split(self._store, Path(path), to, encode)

    def adopt(self, *, unused: range | None = None) -> int:
        """Enters this file in the record. That needs `unused`, unless the file was split off to
        this record. Returns how many of the file's indices that gave up."""
        return self._settle(unused, adopting=True)

    def recover(self, progress: Progress | None = None, *, unused: range | None = None) -> int:
        """Skips what the record shows as used or split off, and returns how many indices that was.
        A record that was copied or restored, or is of format 1, needs `unused`. It also rebuilds a
        damaged node cache, and finishes a split that was cut short."""
        skipped = self._settle(unused, adopting=False)
        if indices := self.info().indices:
            self._session.repair()
            self._session.prepare(indices.start, progress)
        return skipped

    def _settle(self, unused: range | None, *, adopting: bool) -> int:
        self.params.check_stateful("`adopt`" if adopting else "`recover`")
        self._check_open()
        with self._store.transaction(create_record=unused is not None) as transaction:
            return transaction.settle(unused, adopting=adopting)

    def change_passphrase(self, passphrase: Passphrase | None) -> None:
        """None leaves this file unencrypted. Backups and splits keep their own passphrases."""
        self._check_open()
        seeds = StoredSeeds.encrypt(self._seeds, passphrase, self.public_key.raw)
        with self._store.file.locked(write=True) as contents:
            if contents.format == FORMAT:
                return contents.commit(replace(contents.state, seeds=seeds))
        with self._store.transaction(create_record=True) as transaction:  # this migrates its log
            is_known = transaction.state.indices.id in transaction.ledger.files
            transaction.commit(transaction.state.indices, seeds)
        if transaction.contents.log and not is_known:
            moved = f"the log of {self._store.file.name} has moved to {self._store.record.name}."
            warnings.warn(moved, WinterleafWarning, stacklevel=2)

    def export_private(self, *, passphrase: Passphrase | None) -> bytes:
        """A key of SLH-DSA as PKCS #8 in PEM (RFC 9909), which a `passphrase` of None leaves
        unencrypted. The export is logged. A key with a state cannot be exported."""
        self._check_open()
        return exporting.as_pkcs8(self._store, self._seeds, passphrase)

    def save_private(self, path: StrPath, *, passphrase: Passphrase | None) -> None:
        """Writes that to a new file, which only its owner can read."""
        exporting.save(Path(path), partial(self.export_private, passphrase=passphrase))

    def check(self) -> Standing:
        """Authenticates all of the file, and says what it needs before it signs against this
        record. It changes nothing, so it serves to test a backup."""
        self._check_open()
        with self._store.file.locked() as contents:
            Items(self.params, self._mac_key, self._store.file).check(contents)
        return self._store.standing()

    def info(self) -> KeyInfo:
        """The file's state as it is now, authenticated."""
        return self._store.file.info()

    def log(self) -> list[LogEntry]:
        """What this key has signed against this record, by index."""
        return list(audit.read_report(self._store.file, self._store.record).entries)

    def close(self) -> None:
        """Closes any open batch, and wipes the C library's copy of the secrets."""
        self._seeds = b""
        self._latest_session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a SigningKey cannot be copied or pickled; open its file again")

    def _check_open(self) -> None:
        if not self._seeds:
            raise WinterleafError("the key is closed; open it again")

    @property
    def _session(self) -> Session:
        self._check_open()
        if self._latest_session.inherited:
            self._latest_session = open_session(
                self._store, self._derivation, self._seeds, self._engine
            )
        return self._latest_session


def _positive(count: object) -> int:
    if not isinstance(count, int) or count < 1:
        raise FormatError(f"the count must be a whole number of at least 1, not {count!r}")
    return count
