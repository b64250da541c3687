"""A private key in memory, with its node cache. It knows no file, and no lock."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from .._native import ffi, lib
from ..engines import Engine
from ..errors import Fault, FormatError, InvalidSignature
from ..mode import Mode
from ..params import Params
from .calls import Store, check
from .feeding import Update, feed
from .memory import new_secret, wipe, workspace
from .verifier import Verifier

Derivation = Literal["sp800-208", "legacy"]
DERIVATIONS: dict[Derivation, int] = {"sp800-208": lib.WLF_SP800_208, "legacy": lib.WLF_LEGACY}

# Told of the leaves built since its last call. It stops the work by raising.
LeafCounter = Callable[[int], None]


def _ignore(_leaves: int) -> None:
    pass


def check_seeds(params: Params, seeds: bytes) -> None:
    params.check_whole()
    if len(seeds) != params.seed_bytes:
        raise FormatError(
            f"{params} needs {params.seed_bytes} raw bytes of seed ({params.seed_names}), "
            f"not {len(seeds)}"
        )


def raw_public_key(private_key: Any) -> bytes:
    key = ffi.addressof(private_key.pub)
    raw = ffi.new("uint8_t[]", lib.wlf_public_key_bytes(ffi.addressof(key.params)))
    check(lib.wlf_public_key_encode(key, raw, len(raw)))
    return bytes(ffi.buffer(raw))


def _updates(signer: Any, verifier: Verifier) -> list[Update]:
    """What hashes a message for its signature, and again for the check."""
    if lib.wlf_are_pair(signer, verifier.state):
        return [lambda chunk: lib.wlf_pair_update(signer, verifier.state, chunk, len(chunk))]
    return [lambda chunk: lib.wlf_sign_update(signer, chunk, len(chunk)), verifier.update]


@contextmanager
def _withholding(signature: Any, fate: str) -> Iterator[None]:
    try:
        yield
    except InvalidSignature:
        lib.wlf_wipe(signature, len(signature))
        raise Fault(
            f"the new signature did not verify, so it was {fate}; "
            "check this machine's memory, or try another engine"
        ) from None


class Signer:
    """Without `root`, call `keygen` before anything else."""

    def __init__(
        self,
        params: Params,
        derivation: Derivation,
        seeds: bytes,
        engine: Engine,
        store: Store | None = None,
        root: bytes = b"",
    ) -> None:
        check_seeds(params, seeds)
        self.params = params
        self.key = new_secret("wlf_private_key")
        check(
            lib.wlf_private_key_init(
                self.key, params.native, DERIVATIONS[derivation], seeds, len(seeds)
            )
        )
        ffi.memmove(self.key.pub.root, root, len(root))
        self._engine = engine
        self._count_leaves = ffi.new_handle(_ignore)
        self.thread_pool = engine.thread_pool(params, self._count_leaves)
        self._checker = Engine().native(params)

        self._store = ffi.new_handle(store)
        hooks = ffi.new("wlf_store *", [lib.on_load, lib.on_save, self._store])
        size = lib.wlf_cache_bytes(params.native)
        self._memory = workspace(size)
        paths = ffi.new("wlf_paths **")
        check(
            lib.wlf_cache_init(
                paths, self._memory, size, self.key, ffi.NULL if store is None else hooks
            )
        )
        self.paths = paths[0]

    def keygen(self, count_leaves: LeafCounter = _ignore) -> bytes:
        """Builds the top tree, and returns the raw public key."""
        self._engine.check(self.params, "keygen")
        handle = ffi.new_handle(count_leaves)
        check(lib.wlf_keygen(self._engine.thread_pool(self.params, handle), self.key, self.paths))
        return raw_public_key(self.key)

    def prepare(self, index: int, count_leaves: LeafCounter = _ignore) -> None:
        """Builds the trees that a signature with `index` needs."""
        handle = ffi.new_handle(count_leaves)
        thread_pool = self._engine.thread_pool(self.params, handle)
        check(lib.wlf_cache_prepare(thread_pool, self.key, self.paths, index))

    def reserve(self, next_index: int, end: int, count: int, persist: Callable[[int], None]) -> Any:
        """Returns a reservation, once `persist` has stored the index that follows it."""
        self._engine.check(self.params, "sign")
        handle = ffi.new_handle(persist)
        counter = ffi.new("wlf_counter *", [next_index, end, lib.on_persist, handle])
        reservation = ffi.new("wlf_reservation *")
        check(lib.wlf_reserve(reservation, self.key, counter, count))
        return reservation

    def sign(self, reservation: Any, chunks: Iterable[bytes], *others: Update) -> bytes:
        """Signs with the reservation's next index. The CPU verifies the result, from the message
        on, before it is returned. `others` are given the message too."""
        signature = ffi.new("uint8_t[]", self.params.signature_bytes)
        state = ffi.new("wlf_signer *")
        check(
            lib.wlf_sign_begin(
                state, self.thread_pool, self.key, reservation, signature, len(signature)
            )
        )
        with _withholding(signature, "withheld and its index skipped"):
            verifier = Verifier(self._checker, ffi.addressof(self.key.pub), signature)
            self._feed(chunks, *_updates(state, verifier), *others)
            check(lib.wlf_sign_finish(state, self.paths))
            verifier.finish()
        return bytes(ffi.buffer(signature))

    def sign_stateless(
        self, mode: Mode, read: Callable[[], Iterable[bytes]], *others: Update
    ) -> bytes:
        """The same for SLH-DSA. Without a pre-hash it calls `read` twice."""
        signature = ffi.new("uint8_t[]", self.params.signature_bytes)
        state, (native_mode, _context) = new_secret("wlf_slh_dsa_signer"), mode.native()
        addrnd = ffi.NULL if mode.deterministic else os.urandom(self.params.n)
        arguments = self.thread_pool, self.key, native_mode, addrnd, signature, len(signature)
        check(lib.wlf_slh_dsa_sign_begin(state, *arguments))

        def update(chunk: bytes) -> None:
            lib.wlf_slh_dsa_sign_update(state, chunk, len(chunk))

        with _withholding(signature, "withheld"):
            if not mode.prehash:
                self._feed(read(), update)
                lib.wlf_slh_dsa_sign_again(state)
            verifier = Verifier(self._checker, ffi.addressof(self.key.pub), signature, mode)
            self._feed(read(), update, verifier.update, *others)
            lib.wlf_slh_dsa_sign_again(state)
            with self._engine.interruptible():
                status = lib.wlf_slh_dsa_sign_finish(state, self.paths)
            check(status)
            verifier.finish()
        return bytes(ffi.buffer(signature))

    def _feed(self, chunks: Iterable[bytes], *updates: Update) -> None:
        feed(chunks, updates, threaded=self._engine.threads > 1)

    def wipe(self) -> None:
        wipe(self.key)
