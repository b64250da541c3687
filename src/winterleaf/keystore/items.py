"""The node cache's items in a key file: trees, pieces of the next trees, and links."""

import sqlite3
from collections.abc import Iterator

from ..errors import DamagedKey, Fault
from ..native.calls import LINK, PIECE, TREE, Item
from ..params import Params
from .holding import Holding
from .keyfile import KeyFile
from .sealing import Authenticator

_IS_ITEM = "kind = ? AND layer = ? AND tree = ? AND piece = ?"


class Items:
    """A link is committed as soon as it is saved. The rest can be rebuilt, so it waits in memory
    for the next `write`. Until there is a `file`, everything does."""

    def __init__(self, params: Params, guard: Authenticator, file: KeyFile | None) -> None:
        self._params, self._guard, self._file = params, guard, file
        self.unwritten: dict[Item, bytes] = {}

    def load(self, item: Item) -> bytes | None:
        if item in self.unwritten or not self._file:
            return self.unwritten.get(item)
        with self._file.transaction() as connection:
            row = connection.execute(
                f"SELECT tag, data FROM items WHERE {_IS_ITEM}", item
            ).fetchone()
        if row and not self._is_sound(item, *row):
            raise DamagedKey(
                f"the node cache of {self._file.name} is damaged. "
                f"Run `winterleaf recover --key {self._file.name}` to rebuild it."
            )
        return bytes(row[1]) if row else None

    def save(self, item: Item, data: bytes) -> None:
        if item.kind == LINK and self._file:
            with self._file.transaction(write=True) as connection:
                self._insert(connection, item, data)
                self.write(connection, self._file.read_state(connection, self._guard).holding)
                connection.commit()
        else:
            self.unwritten[item] = data

    def write(self, connection: sqlite3.Connection, holding: Holding) -> None:
        """Adds what is unwritten, and drops the trees that lie behind. Links are kept for good."""
        if not self.unwritten:
            return
        for item, data in self.unwritten.items():
            self._insert(connection, item, data)
        self.unwritten.clear()
        for layer in range(self._params.d - 1):
            # Another signer may still be in the tree before this one.
            oldest = self._tree_of(holding.next, layer) - 1
            connection.execute(
                "DELETE FROM items WHERE kind IN (?, ?) AND layer = ? AND tree < ?",
                (TREE, PIECE, layer, oldest),
            )

    def needed_by(self, connection: sqlite3.Connection, holding: Holding) -> dict[Item, bytes]:
        """The stored items of the trees that a range of indices passes through."""
        needed = {}
        for layer in range(self._params.d):
            trees = self._tree_of(holding.next, layer), self._tree_of(holding.end - 1, layer)
            condition = "layer = ? AND tree BETWEEN ? AND ?"
            for _, item, data in self._select(connection, condition, (layer, *trees)):
                if data is not None:
                    needed[item] = data
        return needed

    def drop_damaged(self, connection: sqlite3.Connection) -> None:
        damaged = [(rowid,) for rowid, _, data in self._select(connection, "1", ()) if data is None]
        connection.executemany("DELETE FROM items WHERE rowid = ?", damaged)

    def _select(
        self, connection: sqlite3.Connection, condition: str, values: tuple[int, ...]
    ) -> Iterator[tuple[int, Item, bytes | None]]:
        """Yields each row's id, its item, and its data unless that is damaged."""
        query = f"SELECT rowid, * FROM items WHERE {condition}"
        for rowid, *name, tag, data in connection.execute(query, values):
            yield rowid, Item(*name), data if self._is_sound(Item(*name), tag, data) else None

    def _tree_of(self, index: int, layer: int) -> int:
        return index >> (layer + 1) * self._params.tree_height

    def _is_sound(self, item: Item, tag: object, data: object) -> bool:
        return (
            isinstance(tag, bytes)
            and isinstance(data, bytes)
            and self._guard.accepts(tag, "item", *item, data)
        )

    def _insert(self, connection: sqlite3.Connection, item: Item, data: bytes) -> None:
        tag = self._guard.tag("item", *item, data)
        stored = connection.execute(f"SELECT tag FROM items WHERE {_IS_ITEM}", item).fetchone()
        if not stored:
            connection.execute("INSERT INTO items VALUES (?, ?, ?, ?, ?, ?)", (*item, tag, data))
        elif item.kind == LINK and stored != (tag,):
            raise Fault(
                "two signers computed different signatures of one lower root, so the second was "
                "withheld; check the memory of the machines that use this key"
            )
        if item.kind == TREE:
            connection.execute(
                "DELETE FROM items WHERE kind = ? AND layer = ? AND tree = ?",
                (PIECE, item.layer, item.tree),
            )
