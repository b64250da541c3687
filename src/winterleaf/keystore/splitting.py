"""Moving the last unused indices of a key file to a new one.

The new file gets its name while it is still pending, and so of no use to anyone. Then the record
gives the range up, then the source does, and only then does the new file come alive. Wherever that
is cut short, the range is still the source's, or `recover` finishes the split.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from .. import drafts, files, process
from ..errors import StorageError
from . import keyfile
from .encryption import StoredSeeds
from .items import Items
from .keyfile import Contents
from .transaction import KeyStore, log_event


def split(
    store: KeyStore,
    count: int | None,
    path: Path,
    to: str | None,
    seeds: StoredSeeds | None,
    prepare: Callable[[Items, int], None],
) -> None:
    """Moves `count` indices, or with None all. `prepare` builds the trees for a first signature."""
    key, mac_key = store.public_key, store.file.mac_key
    assert mac_key
    drafts.check_new(path)
    items = Items(key.params, mac_key, None)
    with store.transaction() as transaction:
        source = transaction.require(count)
        first = source.end - (count or source.remaining)
        items.unwritten = items.needed_by(transaction.contents, first, source.end)
    prepare(items, first)

    with store.transaction() as transaction:
        source, state = transaction.require(count), transaction.state
        kept, moved = transaction.ledger.split(source, count or source.remaining, to)
        new = replace(
            state, seeds=seeds or state.seeds, initial_count=moved.remaining, indices=moved
        )
        data = keyfile.encode(replace(new, pending=True), items.encode(), mac_key)
        with drafts.new_file(path, data, 0o600) as draft, process.uninterrupted():
            is_published = False
            try:
                with transaction.saving_record():
                    draft.publish()
                    is_published = True
                    drafts.sync_folder(path.parent)
                transaction.contents.commit(replace(state, indices=kept))
                Contents(draft.descriptor, mac_key).commit(new)
            except (OSError, StorageError) as error:
                if not is_published:
                    raise
                cause = error.strerror if isinstance(error, OSError) else str(error).rstrip(".")
                raise StorageError(
                    f"the split was cut short ({cause}). No index is lost: once that is mended, "
                    f"run `winterleaf recover --key {files.quoted(str(path))}`."
                ) from error
            log_event(store.record, key, "split", moved, to=to)
