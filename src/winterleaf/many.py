"""Verifying many signatures: short messages share the lanes, and long ones share the cores."""

import os
import stat
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from operator import length_hint
from types import EllipsisType
from typing import Protocol, TypeVar, Unpack

from . import messages
from .engines import Engine
from .errors import NotAllValid, WinterleafError
from .files import StrPath
from .messages import Message
from .mode import PLAIN, Mode, SignOptions, VerifyOptions
from .native.verifier import decode_public_key, verify_claims
from .params import Index, Params
from .progress import Progress, counter
from .sequences import batched

SHORT_BYTES = 1 << 16  # hashing this much takes about as long as the rest of a verification
GROUP = 512  # the most short messages that are in memory at once

_Item = TypeVar("_Item")
_UNCHECKED = WinterleafError("it was not checked")
_TROUBLE = (WinterleafError, OSError)


class Key(Protocol):
    """What is needed of a public key."""

    @property
    def params(self) -> Params: ...
    @property
    def raw(self) -> bytes: ...
    def verify(
        self,
        message: Message,
        signature: bytes,
        *,
        engine: Engine,
        progress: Progress,
        **options: Unpack[VerifyOptions],
    ) -> None: ...
    def mode_of(self, **options: Unpack[SignOptions]) -> Mode: ...


def _start_of(path: StrPath, size: int) -> bytes | None:
    """Up to `size` bytes of a regular file. A file object would cost more than the reading."""
    status = os.stat(path)  # noqa: PTH116
    if not stat.S_ISREG(status.st_mode):
        return None
    data, descriptor = b"", os.open(path, os.O_RDONLY)
    try:
        while len(data) < size and (more := os.read(descriptor, size - len(data))):
            data += more
            if len(data) == status.st_size:  # it asked for more, so a longer file would show
                break
    finally:
        os.close(descriptor)
    return data


def _head(message: Message) -> bytes | None:
    """A short message whole, or enough to tell a long one. None if it can be read only in turn."""
    if isinstance(message, bytes):
        return message
    if isinstance(message, bytearray | memoryview):  # its owner may refill it
        return bytes(message) if memoryview(message).nbytes <= SHORT_BYTES else None
    if isinstance(message, os.PathLike):
        return _start_of(message, SHORT_BYTES + 1)
    messages.check_readable(message)
    return None


class _Outcomes:
    """Every pair's outcome, by its position. One that has no verdict yet is an error."""

    def __init__(self, key: Key, engine: Engine, options: VerifyOptions) -> None:
        self.outcomes: list[Index | Exception] = []
        self._key, self._engine, self._options = key, engine, options
        self._has_lanes = key.mode_of(**options) == PLAIN
        self._short: dict[int, tuple[bytes, bytes]] = {}
        self._long: deque[Future[None]] = deque()
        self._pool = ThreadPoolExecutor(engine.threads)
        self._stopped = threading.Event()

    def add(self, read: Callable[[_Item], tuple[Message, bytes]], item: _Item) -> None:
        position = len(self.outcomes)
        self.outcomes.append(_UNCHECKED)
        try:
            message, signature = read(item)
            head, signature = _head(message), bytes(signature)
        except _TROUBLE as error:
            self._fail(position, error)
            return
        if head is None or not self._may_wait(signature):
            self._verify_alone(position, message, signature)
        elif len(head) <= SHORT_BYTES and self._has_lanes:
            self._short[position] = head, signature
            if len(self._short) == GROUP:
                self._verify_short()
        elif self._engine.threads == 1:
            self._verify_alone(position, message, signature)
        else:
            if len(self._long) == 2 * self._engine.threads:
                self._long.popleft().result()
            message = head if len(head) <= SHORT_BYTES else message
            self._long.append(self._pool.submit(self._verify_alone, position, message, signature))

    def _may_wait(self, signature: bytes) -> bool:
        """One of a wrong length gets its explanation at once, and takes no memory."""
        params = self._key.params
        if params.scheme == "HSS" and params.d > 1:
            return params.fits(signature)
        return len(signature) == params.signature_bytes

    def finish(self) -> None:
        self._verify_short()
        for work in self._long:
            work.result()

    def stop(self) -> None:
        self._stopped.set()
        self._pool.shutdown(cancel_futures=True)

    def _verify_short(self) -> None:
        key, engine, params = self._key, self._engine, self._key.params
        native = decode_public_key(params, key.raw)
        errors = verify_claims(engine.native(params), native, self._short.values(), engine.threads)
        for (position, (_, signature)), error in zip(self._short.items(), errors, strict=True):
            self.outcomes[position] = error or params.index_of(signature)
        self._short.clear()

    def _verify_alone(self, position: int, message: Message, signature: bytes) -> None:
        try:
            self._key.verify(
                message, signature, engine=self._engine, progress=self._carry_on, **self._options
            )
        except _TROUBLE as error:
            self._fail(position, error)
        else:
            self.outcomes[position] = self._key.params.index_of(signature)

    def _carry_on(self, _done: int, _total: int) -> None:
        if self._stopped.is_set():
            raise CancelledError

    def _fail(self, position: int, error: Exception) -> None:
        error.__traceback__ = error.__context__ = None  # their frames hold what was read
        self.outcomes[position] = error


def verify_all(
    key: Key,
    items: Iterable[_Item],
    read: Callable[[_Item], tuple[Message, bytes]],
    engine: Engine,
    progress: Progress | None,
    options: VerifyOptions,
    known: Callable[[list[_Item]], Iterable[Index | Exception | EllipsisType]] | None = None,
) -> list[Index]:
    """`read` gives an item's message and signature. What it raises is that item's outcome. `known`
    is a quicker way to the outcomes of a group of items, and gives ... for those to be `read`."""
    engine.check(key.params, "verify")
    work, advance = _Outcomes(key, engine, options), counter(progress, length_hint(items))
    try:
        for group in batched(items, GROUP if known else 1):
            for item, outcome in zip(group, known(group) if known else [...], strict=True):
                if isinstance(outcome, EllipsisType):
                    work.add(read, item)
                else:
                    work.outcomes.append(outcome)
                if progress:
                    advance(1)
        work.finish()
    finally:
        work.stop()
    indices = [outcome for outcome in work.outcomes if not isinstance(outcome, Exception)]
    if len(indices) < len(work.outcomes):
        raise NotAllValid(work.outcomes)
    return indices
