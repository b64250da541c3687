"""Engines: what does the hashing. All give the same bytes."""

from contextlib import AbstractContextManager, nullcontext
from itertools import count, takewhile
from typing import Any, Self

from ._native import ffi, lib
from .errors import EngineError
from .params import Params
from .status import text

_BUILT_IN = {
    text(lib.wlf_engine_name(engine)): engine
    for engine in takewhile(bool, map(lib.wlf_engine_at, count()))
}
MAX_THREADS = 256


class Engine:
    """A CPU engine by name, and the threads that share long work: by default one for each core."""

    def __init__(self, name: str = "auto", threads: int | None = None) -> None:
        self.name = name.lower()
        self.threads: int = min(lib.wlf_usable_cores(), MAX_THREADS) if threads is None else threads
        if not 1 <= self.threads <= MAX_THREADS:
            raise EngineError(f"the number of threads must be from 1 to {MAX_THREADS}")
        if self.name != "auto" and not self.all().get(self.name):
            cause = "this CPU cannot run the" if self.name in _BUILT_IN else "this build has no"
            choices = ", ".join(["auto", *(name for name, runs in self.all().items() if runs)])
            raise EngineError(
                f"{cause} engine {name[:60]!r}; choose from {choices}, or simulated hardware: "
                "hw:DESIGN in a command, winterleaf.hw.HardwareEngine in Python"
            )

    @classmethod
    def of(cls, engine: "str | Engine") -> "Engine":
        return engine if isinstance(engine, Engine) else cls(engine)

    @staticmethod
    def all() -> dict[str, bool]:
        """The engines in this build, and whether this CPU can run each."""
        return {name: lib.wlf_engine_available(engine) for name, engine in _BUILT_IN.items()}

    def chosen(self, params: Params) -> str:
        """The engine's name, with `auto` resolved."""
        return text(lib.wlf_engine_name(self.native(params)))

    def native(self, params: Params) -> Any:
        """The `wlf_engine` that serves a parameter set."""
        return lib.wlf_engine_best(params.native) if self.name == "auto" else _BUILT_IN[self.name]

    def check(self, params: Params, operation: str) -> None:
        """Raises if it would do no work in a keygen, sign or verify. A CPU engine does them all."""

    def interruptible(self) -> AbstractContextManager[None]:
        """Around a long call that reports no progress on hardware, so that Ctrl-C stops it."""
        return nullcontext()

    def thread_pool(self, params: Params, count_leaves: Any) -> Any:
        """The same on threads. `count_leaves` is a handle that must outlive the result."""
        thread_pool = lib.wlf_thread_pool_new(
            self.native(params), self.threads, lib.on_progress, count_leaves
        )
        if not thread_pool:
            raise MemoryError
        return ffi.gc(thread_pool, lib.wlf_thread_pool_free)

    def close(self) -> None:
        """A CPU engine holds nothing, but others do."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
