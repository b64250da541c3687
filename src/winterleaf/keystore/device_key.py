"""Giving a key to a device. Its file holds the seeds in plain, and whoever opens the device can
sign at any index. So a device gets only a key of its own: one that has never signed or been split.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from .. import drafts, process
from ..errors import ClaimRefused
from .ownership import FileRange
from .transaction import KeyStore, Transaction, log_event


def _whole_key(store: KeyStore, transaction: Transaction) -> FileRange:
    file = transaction.require(None)
    if file.generation or file.remaining != store.public_key.params.capacity:
        raise ClaimRefused(
            f"{store.file.name} has signed or been split, and a device would hold the seeds of all "
            "its indices. Let the device make its own key, or give it a new one from `keygen`."
        )
    return file


def split(store: KeyStore, path: Path, to: str, encode: Callable[[int, int], bytes]) -> range:
    """`encode` gives the file's bytes for a range. They reach the disk only under the file's own
    name, and only after the source has given the key up. Until then the file holds zeroes."""
    drafts.check_new(path)
    with store.transaction() as transaction:
        file = _whole_key(store, transaction)
    data = encode(file.next, file.end)

    with store.transaction() as transaction:
        kept, moved = transaction.ledger.split(_whole_key(store, transaction), file.remaining, to)
        with drafts.new_file(path, bytes(len(data)), 0o600) as draft, process.uninterrupted():
            with transaction.saving_record():
                drafts.publish_durably(draft)
            transaction.contents.commit(replace(transaction.state, indices=kept))
            with drafts.naming_errors(path):
                drafts.write_at(draft.descriptor, data, 0)
                drafts.sync(draft.descriptor)
            log_event(store.record, store.public_key, "split", moved, to=to)
    return range(moved.next, moved.end)
