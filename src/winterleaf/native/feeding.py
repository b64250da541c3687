"""Feeds the parts of a message to hashes, which work on threads while the caller reads on."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from queue import Queue

Update = Callable[[bytes], object]

_PARTS_AHEAD = 4


@contextmanager
def _in_background(update: Update) -> Iterator[Update]:
    """Not an executor, as those refuse work once the main thread has ended."""
    parts: Queue[bytes | None] = Queue(_PARTS_AHEAD)
    errors: list[Exception] = []

    def work() -> None:
        while (part := parts.get()) is not None:
            try:
                update(part)
            except Exception as error:
                errors[:] = [error]

    thread = threading.Thread(target=work, daemon=True)
    try:
        thread.start()
    except RuntimeError:  # no thread is to be had
        yield update
        return
    try:
        yield parts.put
    finally:
        parts.put(None)
        thread.join()
    if errors:
        raise errors[0]


def feed(parts: Iterable[bytes], updates: Sequence[Update], *, threaded: bool) -> None:
    """Gives every part, in order, to each update. A message of one part starts no thread."""
    parts = iter(parts)
    for part in islice(parts, 1 if threaded else None):
        for update in updates:
            update(part)
    if threaded and (second := next(parts, None)) is not None:
        with ExitStack() as stack:
            updates = [stack.enter_context(_in_background(update)) for update in updates]
            feed(chain([second], parts), updates, threaded=False)
