"""One key's signing for an agent. Requests that arrive together share their commits.

The order for a group is: admit, reserve, sign and verify, sync the log, store, release.
"""

import threading
import time
import warnings
from concurrent.futures import Future
from contextlib import closing, suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from typing import BinaryIO

from ..batch import Batch
from ..errors import (
    InvalidSignature,
    KeyExhausted,
    StorageError,
    WinterleafError,
    WinterleafWarning,
)
from ..keystore.log import Origin
from ..keystore.requests import Request
from ..mode import Mode
from ..signing_key import SigningKey

LONG_BYTES = 4 << 20  # hashing more would hold the rest of a group up
BURST_SIGNATURES = 256  # so many with no pause, and a group reserves ahead for the next ones
PAUSE_SECONDS = 1.0
_MOST_AHEAD = 1024
_LINGER_SECONDS = 0.005


def tell_operator(text: str) -> None:
    with suppress(OSError):  # nobody may be reading
        warnings.warn(text, WinterleafWarning, stacklevel=2)


@dataclass
class _Job:
    request: Request
    message: bytes | BinaryIO
    name: str
    mode: Mode
    outcome: Future[bytes] = field(default_factory=Future)


class _Indices:
    """A key's open reservation. It is no larger than its group, except in a long burst."""

    def __init__(self, key: SigningKey) -> None:
        self._key = key
        self._batch: Batch | None = None
        self._burst = 0
        self.warning: str | None = None

    @property
    def spare(self) -> int:
        return batch.remaining if (batch := self._batch) else 0

    def batch_for(self, waiting: int) -> Batch:
        """The open batch, or else a new one for so many requests. Sync one that is used up."""
        if not self._batch:
            try:
                self._batch = self._key.reserve(waiting + self._ahead(waiting), warn=False)
            except KeyExhausted:  # the last indices go to those who came first
                self._batch = self._key.reserve(1, warn=False)
            self.warning = self._batch.warning
        self._burst += 1
        return self._batch

    def _ahead(self, waiting: int) -> int:
        """A pause skips what is left of these, so they are few beside the burst and the key."""
        if waiting == 1 or self._burst < BURST_SIGNATURES:
            return 0
        return min(self._burst // 8, (self._key.remaining or 0) // 256, _MOST_AHEAD)

    def sync(self) -> None:
        """Makes the log durable, and lets go of a batch that is used up."""
        if self._batch and self._batch.remaining:
            self._batch.sync()
        elif self._batch:
            self._close(self._batch)

    def _close(self, batch: Batch) -> None:
        self._batch = None
        batch.close()

    def close(self) -> None:
        """Ends a burst, and skips what was reserved ahead."""
        self._burst = 0
        if self._batch:
            with suppress(StorageError, OSError):  # whatever was released has been synced
                self._close(self._batch)


class KeyService:
    """Threads call `sign`. The key stays its caller's to close."""

    def __init__(self, key: SigningKey) -> None:
        key.check_ready()
        self.key, self.recognises = key, key.recogniser()
        self._requests = key.open_requests()
        self._indices = _Indices(key)
        self._queue: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    @property
    def remaining(self) -> int | None:
        return None if (left := self.key.remaining) is None else left + self._indices.spare

    def allowance(self, client: str, limit: int | None) -> int | None:
        return None if limit is None else max(0, limit - self._requests.count(client))

    def sign(
        self, request: Request, message: bytes | BinaryIO, size: int, name: str, mode: Mode
    ) -> tuple[bytes, str | None]:
        """Returns the stored signature, and a warning if the key is running low."""
        job = _Job(request, message, name, mode)
        with self._requests.claim(request):
            if size <= LONG_BYTES:
                self._queue.put(job)
                return job.outcome.result(), self._indices.warning
            with self.key.duplicate() as own, closing(_Indices(own)) as indices:
                self._commit([job], indices)
                return job.outcome.result(), indices.warning

    def _work(self) -> None:
        expected = 1
        with closing(self._indices):
            while group := self._next_group(expected):
                expected = self._commit(group, self._indices)

    def _next_group(self, expected: int) -> list[_Job]:
        """Waits a moment for as many as were busy last time, or they would split into groups that
        take turns. It is empty once the service is closed."""
        try:
            job = self._queue.get(timeout=PAUSE_SECONDS)
        except Empty:
            self._indices.close()
            job, expected = self._queue.get(), 1
        group, deadline = [], time.monotonic() + _LINGER_SECONDS
        with suppress(Empty):
            while job:
                group.append(job)
                wait = deadline - time.monotonic() if len(group) < expected else 0
                job = self._queue.get(timeout=max(0, wait))
            self._queue.put(None)
        return group

    def _commit(self, group: list[_Job], indices: _Indices) -> int:
        """Gives each job its outcome. Returns how many requests were under way at the end."""
        outcomes: list[bytes | Exception | None]
        try:
            outcomes = [*self._requests.admit(job.request for job in group)]
            if fresh := [at for at, job in enumerate(group) if self._is_due(job, outcomes[at])]:
                made = self._sign([group[at] for at in fresh], indices)
                for at, outcome in zip(fresh, made, strict=True):
                    outcomes[at] = outcome
        except Exception as error:
            indices.close()
            outcomes = [error] * len(group)
        busy = len(group) + self._queue.qsize()
        for job, result in zip(group, outcomes, strict=True):
            if isinstance(result, bytes):
                job.outcome.set_result(result)
            else:
                job.outcome.set_exception(result)
        return busy

    def _is_due(self, job: _Job, stored: bytes | Exception | None) -> bool:
        """Whether it is to be signed, as it is again if its stored signature has been damaged."""
        if not isinstance(stored, bytes):
            return stored is None
        try:
            self.key.public_key.verify(
                job.message, stored, context=job.mode.context, prehash=job.mode.prehash
            )
        except InvalidSignature:
            tell_operator(
                f"the stored reply to {job.request.id!r} is damaged. Check the record's disk."
            )
            if not isinstance(job.message, bytes):
                job.message.seek(0)
            return True
        return False

    def _sign(self, jobs: list[_Job], indices: _Indices) -> list[bytes | Exception]:
        """Signs and stores as many as there are indices for. Any other failure raises."""
        signatures: list[bytes] = []
        refusals: list[Exception] = []
        for done, job in enumerate(jobs):
            if not indices.spare:
                indices.sync()
            try:
                batch = indices.batch_for(len(jobs) - done)
            except (WinterleafError, OSError) as error:
                refusals = [error] * (len(jobs) - done)
                break
            origin = Origin(job.request.client, job.request.id)
            signatures.append(
                batch.sign(job.message, name=job.name, origin=origin, **vars(job.mode))
            )
        indices.sync()
        requests = [job.request for job in jobs]
        self._requests.finish(zip(requests, signatures, strict=False), requests[len(signatures) :])
        return [*signatures, *refusals]

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join()
        self._requests.close()
