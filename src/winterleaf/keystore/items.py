"""The node cache's items in a key file: trees, chunks of the next trees, and links."""

from collections.abc import Iterable

from .. import files
from ..errors import DamagedKey, Fault
from ..native.calls import CHUNK, LINK, TREE, Item
from ..params import Params
from . import frames
from .encryption import MacKey
from .frames import Frame
from .keyfile import Contents, KeyFile
from .ownership import FileRange

# How many trees of a layer are kept behind the current one, for a signer whose reservation is still
# there. A link is small, and while it is kept a second signature of its root must equal it.
_KEPT_BEHIND = {TREE: 1, CHUNK: 1, LINK: 1024}


class Items:
    """The store behind a signer's node cache. A link, which is the signature of a lower root, is
    committed as soon as it is saved. Other items can be rebuilt, so they wait in memory for the
    next `flush`. Without a `file`, every item stays in memory.

    A key with no state never writes to its file. It builds again whatever is damaged there."""

    def __init__(self, params: Params, mac_key: MacKey, file: KeyFile | None) -> None:
        self._params, self._mac_key, self._file = params, mac_key, file
        self.unwritten: dict[Item, bytes] = {}
        self._version = ""
        self._frames: dict[Item, Frame] = {}
        self._frames_fit = True

    def load(self, item: Item) -> bytes | None:
        if item in self.unwritten or not self._file or self._is_top_chunk(item):
            return self.unwritten.get(item)
        with self._file.locked() as contents:
            is_stored = item in self._stored(contents)
            data = self._read(contents, item) if is_stored else None
        if data is None and (is_stored or not self._frames_fit) and not self._params.stateless:
            raise self._damaged()
        return data

    def save(self, item: Item, data: bytes) -> None:
        if self._is_top_chunk(item):
            return
        self.unwritten[item] = data
        if item.kind == TREE:  # which holds all that its chunks did
            for chunk in [i for i in self.unwritten if i[:3] == (CHUNK, item.layer, item.tree)]:
                del self.unwritten[chunk]
        if item.kind == LINK and self._file:
            try:
                self.flush()
            finally:
                self.unwritten.pop(item, None)  # a link that is not stored must not be used

    def flush(self) -> None:
        """Writes the unwritten items, and now and then drops those of trees that are used up."""
        if not self.unwritten or not self._file or self._params.stateless:
            return
        with self._file.locked(write=True) as contents:
            stored = self._stored(contents)
            if not self._frames_fit:
                raise self._damaged()
            for item in self.unwritten.keys() & stored.keys():
                data = self.unwritten.pop(item)
                if item.kind == LINK and stored[item].tag != self._tag(item, data):
                    raise Fault(
                        "two signers computed different signatures of one lower root, so the "
                        "second was withheld; check the memory of the machines that use this key"
                    )
            start, has_new_tree = contents.cache.end, any(i.kind == TREE for i in self.unwritten)
            contents.extend_cache(self.encode())
            stored |= frames.scan(contents.read, start, contents.cache.end)[0]
            self._version = contents.cache.version
            self.unwritten.clear()
            if has_new_tree:
                self._drop_what_is_behind(contents)

    def encode(self) -> bytes:
        """The frames of what is unwritten."""
        return self.frames_of(self.unwritten)

    def needed_by(self, contents: Contents, first: int, end: int) -> dict[Item, bytes]:
        """The sound items of the trees that a range of indices passes through."""
        return self._read_sound(contents, self._on_the_way(contents, first, end))

    def check_needed(self, contents: Contents, first: int, end: int) -> None:
        if not all(self._read(contents, item) for item in self._on_the_way(contents, first, end)):
            raise self._damaged()

    def _on_the_way(self, contents: Contents, first: int, end: int) -> list[Item]:
        tree_of = self._params.tree_of
        return [
            item
            for item in self._stored(contents)
            if tree_of(first, item.layer) <= item.tree <= tree_of(end - 1, item.layer)
            and not self._is_superseded(item)
        ]

    def check(self, contents: Contents) -> None:
        if not self._is_sound(contents):
            raise self._damaged()

    def drop_damaged(self, contents: Contents) -> None:
        if not self._is_sound(contents):
            contents.shrink_cache(self.frames_of(self._read_sound(contents, self._frames)))

    def _is_sound(self, contents: Contents) -> bool:
        stored = self._stored(contents)
        return self._frames_fit and all(self._read(contents, item) for item in stored)

    def _drop_what_is_behind(self, contents: Contents) -> None:
        """Does so only if that halves the file, since all that is kept must be written again."""
        kept = [item for item in self._frames if self._is_kept(item, contents.state.indices)]
        sizes = [sum(self._frames[item].size for item in part) for part in (kept, self._frames)]
        if 2 * sizes[0] < sizes[1]:
            contents.shrink_cache(self.frames_of(self._read_sound(contents, kept)))

    def _is_kept(self, item: Item, indices: FileRange) -> bool:
        oldest = self._params.tree_of(indices.next, item.layer) - _KEPT_BEHIND.get(item.kind, 0)
        return item.tree >= oldest and not self._is_superseded(item)

    def _is_top_chunk(self, item: Item) -> bool:
        """The top tree is built in one go, so only a checkpoint has a use for its chunks."""
        return item.kind == CHUNK and item.layer == self._params.d - 1

    def _is_superseded(self, item: Item) -> bool:
        return item.kind == CHUNK and Item(TREE, item.layer, item.tree, 0) in self._frames

    def _stored(self, contents: Contents) -> dict[Item, Frame]:
        start, end, version = contents.cache
        if version != self._version:
            self._frames, self._frames_fit = frames.scan(contents.read, start, end)
            self._version = version
        return self._frames

    def _read(self, contents: Contents, item: Item) -> bytes | None:
        """Returns None if the item fails authentication."""
        tag, offset, size = self._frames[item]
        data = contents.read(offset, size)
        return data if self.accepts(item, tag, data) else None

    def accepts(self, item: Item, tag: bytes, data: bytes) -> bool:
        return self._mac_key.accepts(tag, "item", *item, data)

    def _read_sound(self, contents: Contents, items: Iterable[Item]) -> dict[Item, bytes]:
        return {item: data for item in items if (data := self._read(contents, item))}

    def frames_of(self, items: dict[Item, bytes]) -> bytes:
        return b"".join(frames.encode(i, self._tag(i, data), data) for i, data in items.items())

    def _tag(self, item: Item, data: bytes) -> bytes:
        return self._mac_key.tag("item", *item, data)

    def _damaged(self) -> DamagedKey:
        name = self._file.name if self._file else "the key"
        way = f"Run `winterleaf recover --key {files.quoted(name)}` to rebuild it."
        if self._params.stateless:
            way = "It still signs, but more slowly. Replace it with a sound copy."
        return DamagedKey(f"the node cache of {name} is damaged. {way}")
