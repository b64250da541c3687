"""The check of a call into C, and the hooks through which C calls Python."""

import threading
from collections.abc import Callable
from types import TracebackType
from typing import Any, NamedTuple, Protocol, TypeVar

from .._native import ffi, lib
from ..params import Params
from ..status import error_of

# An exception cannot cross C. A hook's waits here, while C unwinds with an error status.
_raised = threading.local()

_Hook = TypeVar("_Hook", bound=Callable[..., int])


def take_exception() -> BaseException | None:
    return vars(_raised).pop("exception", None)  # type: ignore[no-any-return]


def check(status: int) -> None:
    """Raises for any status but success: the hook's own exception, if one caused it."""
    if status != lib.WLF_OK:
        raise take_exception() or error_of(status)


def _keep(_kind: type, exception: BaseException, _traceback: TracebackType) -> None:
    _raised.exception = exception


def _hook(failure: int) -> Callable[[_Hook], _Hook]:
    return ffi.def_extern(error=failure, onerror=_keep)  # type: ignore[no-any-return]


class Item(NamedTuple):
    """Names a part of the node cache. See `wlf_item`."""

    kind: int
    layer: int
    tree: int
    chunk: int


TREE: int = lib.WLF_ITEM_TREE
CHUNK: int = lib.WLF_ITEM_CHUNK
LINK: int = lib.WLF_ITEM_LINK


Load = Callable[[Item], bytes | None]


def children_of_root(params: Params, load: Load) -> tuple[bytes, bytes]:
    """From the top tree's item, which holds its nodes from the root down."""
    nodes, n = load(Item(TREE, params.d - 1, 0, 0)) or b"", params.n
    return nodes[n : 2 * n], nodes[2 * n : 3 * n]


class Store(Protocol):
    """Keeps a node cache's items. See `wlf_store`."""

    def load(self, item: Item) -> bytes | None: ...
    def save(self, item: Item, data: bytes) -> None: ...


class MemoryStore(dict[Item, bytes]):
    def load(self, item: Item) -> bytes | None:
        return self.get(item)

    def save(self, item: Item, data: bytes) -> None:
        self[item] = data


def _item(item: Any) -> Item:
    return Item(item.kind, item.layer, item.tree, item.chunk)


@_hook(False)
def on_persist(user: Any, next_index: int) -> bool:
    ffi.from_handle(user)(next_index)
    return True


@_hook(False)
def on_progress(user: Any, leaves: int) -> bool:
    """Python also delivers Ctrl-C here, as no other Python runs during long work on the CPU."""
    ffi.from_handle(user)(leaves)
    return True


@ffi.def_extern(onerror=_keep)  # type: ignore[untyped-decorator]
def on_poll(user: Any) -> None:
    """It cannot fail the call that polls. So once Ctrl-C has come, it has that work stopped."""
    if hasattr(_raised, "exception"):
        ffi.from_handle(user)()


@_hook(False)
def on_keep(user: Any, state: Any, size: int) -> bool:
    ffi.from_handle(user)(ffi.buffer(state, size)[:])
    return True


@_hook(lib.WLF_ERR_STORAGE)
def on_load(user: Any, item: Any, data: Any, size: int) -> int:
    found = ffi.from_handle(user).load(_item(item))
    if found is None:
        return int(lib.WLF_ERR_ABSENT)
    ffi.buffer(data, size)[:] = found
    return int(lib.WLF_OK)


@_hook(lib.WLF_ERR_STORAGE)
def on_save(user: Any, item: Any, data: Any, size: int) -> int:
    ffi.from_handle(user).save(_item(item), ffi.buffer(data, size)[:])
    return int(lib.WLF_OK)
