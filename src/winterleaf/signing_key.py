"""Private keys."""

import os
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NoReturn, Self

from . import files, messages
from .batch import Batch
from .engines import Engine
from .errors import (
    FormatError,
    KeyBehindRecord,
    PassphraseError,
    WinterleafError,
    WinterleafWarning,
)
from .files import Source, StrPath
from .formats.private import ImportFormat, read_private_key
from .keystore import creation
from .keystore.custody import Custody
from .keystore.keyfile import KeyFile, KeyInfo, LogEntry
from .keystore.record import Record
from .keystore.sealing import Authenticator, Passphrase, Sealed
from .keystore.session import Session
from .messages import Message
from .native.grant import DEFAULT_K, check_k
from .params import Params
from .progress import Progress, counter

_LOW_PERCENT = 5


class SigningKey:
    """An open key file. Threads, processes and forked children may all sign with it at once.

    `record` is the folder of the record that notices stale copies: by default WINTERLEAF_RECORD,
    or else the user's state directory.
    """

    def __init__(self, file: KeyFile, seeds: bytes, record: Record, engine: Engine) -> None:
        """Private: use `open`, `generate` or `import_from`."""
        claimed = file.info()
        guard = Authenticator(seeds, claimed.public_key.params.name, claimed.derivation)
        info = file.info(guard)
        self.public_key, self.params = info.public_key, info.public_key.params
        self._custody = Custody(file, record, info.public_key, guard)
        self._derivation, self._seeds, self._engine = info.derivation, seeds, engine
        self._latest_session = Session(self._custody, info.derivation, seeds, engine)

    @classmethod
    def generate(
        cls,
        path: StrPath,
        params: str | Params = "XMSS-SHA2_16_256",
        *,
        passphrase: Passphrase | None,
        seeds: bytes | None = None,
        record: StrPath | None = None,
        engine: str | Engine = "auto",
        progress: Progress | None = None,
    ) -> Self:
        """Makes a new key file, and never replaces one. A `passphrase` of None leaves it
        unencrypted. `seeds` is SK_SEED, SK_PRF and PUB_SEED, and by default random."""
        params, engine, book = Params.named(params), Engine.of(engine), Record(record)
        seeds = os.urandom(3 * params.n) if seeds is None else bytes(seeds)
        creation.check_ready(Path(path), passphrase, book)
        grown = creation.grow(params, "sp800-208", seeds, engine, progress)
        creation.create(Path(path), grown, passphrase, book)
        return cls(KeyFile(path), seeds, book, engine)

    @classmethod
    def import_from(
        cls,
        source: Source,
        form: ImportFormat,
        path: StrPath,
        params: str | Params | None = None,
        *,
        passphrase: Passphrase | None,
        record: StrPath | None = None,
        engine: str | Engine = "auto",
        progress: Progress | None = None,
    ) -> Self:
        """Makes a key file from another tool's, at its index. That tool must never sign again."""
        params = Params.named(params) if params else None
        engine, book = Engine.of(engine), Record(record)
        data = files.read_small(source, "a private key")
        with files.reading(source, "a private key"):
            foreign = read_private_key(data, form, params)
            creation.check_ready(Path(path), passphrase, book)
            grown = creation.regrow(foreign, engine, progress)
        creation.create(Path(path), grown, passphrase, book)
        return cls(KeyFile(path), grown.seeds, book, engine)

    @classmethod
    def open(
        cls,
        path: StrPath,
        *,
        passphrase: Passphrase | Callable[[], Passphrase | None] | None = None,
        record: StrPath | None = None,
        engine: str | Engine = "auto",
    ) -> Self:
        """`passphrase` may be a function, which is called only if the key is encrypted."""
        file, engine = KeyFile.existing(path), Engine.of(engine)
        with file.transaction() as connection:
            public_key = file.read_state(connection, None).public_key
            sealed = file.read_secret(connection)
        seeds: bytes | None = sealed.seeds
        if sealed.encrypted:
            passphrase = passphrase() if callable(passphrase) else passphrase
            if passphrase is None:
                raise PassphraseError(
                    f"{file.name} is encrypted. Give its passphrase at a terminal, "
                    "with --passphrase-file, or in WINTERLEAF_PASSPHRASE."
                )
            seeds = sealed.open(passphrase, public_key.raw)
        if seeds is None:
            raise PassphraseError(f"wrong passphrase for {file.name}, or its secret is damaged.")
        return cls(file, seeds, Record(record), engine)

    def sign(self, message: Message, *, name: str | None = None) -> bytes:
        """Returns a raw RFC 8391 signature, verified and logged. `name` is for the log."""
        messages.check_readable(message)
        with self.reserve(1) as batch:
            return batch.sign(message, name=name)

    def sign_many(self, many: Iterable[Message], progress: Progress | None = None) -> list[bytes]:
        """Signs all of them from one reservation, or none if too few indices remain."""
        many = list(many)
        for message in many:
            messages.check_readable(message)
        if not many:
            return []
        on_read = counter(progress, sum(map(messages.size_of, many))) if progress else None
        with self.reserve(len(many)) as batch:
            return [batch.sign(message, on_read=on_read) for message in many]

    def sign_files(
        self,
        sources: Iterable[Source],
        outputs: Iterable[StrPath] | None = None,
        progress: Progress | None = None,
    ) -> dict[Path, bytes]:
        """The same, into a file for each: by default FILE.sig. Returns what was written where."""
        many = [Path(source) if isinstance(source, str) else source for source in sources]
        paths = [*map(files.signature_path, many)] if outputs is None else [*map(Path, outputs)]
        if len(paths) != len(many):
            raise FormatError(f"{len(many)} files need as many outputs, not {len(paths)}")
        for message in many:
            messages.check_readable(message)
        files.check_outputs(paths, [Path(each) for each in many if isinstance(each, os.PathLike)])
        signatures = dict(zip(paths, self.sign_many(many, progress), strict=True))
        files.write_all(signatures)
        return signatures

    def reserve(self, count: int) -> Batch:
        """Durably takes exactly `count` indices, for messages that are not all known yet."""
        session = self._session
        reservation, before = session.reserve(_positive(count))
        left = before.holding.remaining - count
        if 100 * left < _LOW_PERCENT * before.granted:
            warnings.warn(
                f"{self._custody.file.name} is running low: {left:,} of its {before.granted:,} "
                "signatures remain. Make its successor now.",
                WinterleafWarning,
                stacklevel=2,
            )
        return Batch(session, reservation)

    def split(self, count: int, path: StrPath, progress: Progress | None = None) -> KeyInfo:
        """Moves the last `count` unused indices to a new key file with the same passphrase."""
        self._session.flush()
        creation.split(self._custody, _positive(count), Path(path))
        with SigningKey(KeyFile(path), self._seeds, self._custody.record, self._engine) as moved:
            moved._prepare(progress)
            return moved.info()

    def split_for_device(
        self, count: int, path: StrPath, *, k: int = DEFAULT_K, progress: Progress | None = None
    ) -> range:
        """Moves the last `count` unused indices to an unencrypted file for `wlf_device_install`,
        with the state of a BDS traversal that keeps the top `k` levels. Returns those indices."""
        encode = partial(self._session.encode_for_device, k=check_k(k), progress=progress)
        moved = creation.split_for_device(self._custody, _positive(count), Path(path), encode)
        return range(moved.next, moved.end)

    def adopt(self) -> int:
        """Enters this file in the record, on the caller's word that it is the newest copy.
        Returns how many of its indices it lost, as the record has them used or given away."""
        with self._custody.locked(adopting=True) as change:
            holding, allowed = change.state.holding, change.allowed
            if change.ledger.knows(holding):
                change.require(0)
            elif not allowed.remaining and change.ledger.holdings:
                raise KeyBehindRecord(
                    f"{self._custody.file.name} has no index that the record does not show as used "
                    "or as another file's. Sign with that file."
                )
            change.commit(allowed)
        return holding.remaining - allowed.remaining

    def recover(self, progress: Progress | None = None) -> int:
        """Skips what the record shows as used or split off, and returns how many indices that was.
        It also rebuilds a damaged node cache."""
        items = self._session.items
        with self._custody.locked() as change:
            holding, allowed = change.state.holding, change.allowed
            items.drop_damaged(change.connection)
            change.commit(allowed)
        self._prepare(progress)
        return holding.remaining - allowed.remaining

    def change_passphrase(self, passphrase: Passphrase | None) -> None:
        """Encrypts this file anew, or with None not at all. Backups and splits keep their own."""
        self._check_open()
        file = self._custody.file
        file.check_writable()
        sealed = Sealed.seal(self._seeds, passphrase, self.public_key.raw)
        with file.transaction(write=True) as connection:
            file.read_state(connection, self._custody.guard)  # it is still this key's file
            file.write_secret(connection, sealed)
            connection.commit()

    def info(self) -> KeyInfo:
        """The file's state as it is now, authenticated."""
        return self._custody.file.info(self._custody.guard)

    def log(self) -> list[LogEntry]:
        self._session.flush()
        return self._custody.file.log()

    def close(self) -> None:
        """Writes the log of any open batch, and wipes the C library's copy of the secrets."""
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
            self._latest_session = Session(
                self._custody, self._derivation, self._seeds, self._engine
            )
        return self._latest_session

    def _prepare(self, progress: Progress | None) -> None:
        if (info := self.info()).remaining:
            self._session.prepare(info.next_index, progress)


def _positive(count: int) -> int:
    if not isinstance(count, int) or count < 1:
        raise FormatError(f"the count must be a whole number of at least 1, not {count!r}")
    return count
