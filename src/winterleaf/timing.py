"""Times keygen, sign and verify through the C API, with a throwaway key in memory."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import median
from time import perf_counter

from ._native import ffi, lib
from .engines import Engine
from .errors import Fault
from .native.calls import check
from .native.signer import Signer
from .params import BENCHMARK_SET, Params
from .progress import Progress, counter

Clock = Callable[[], float]

_SECONDS = 1.5  # each operation repeats for about this long
_MOST_KEYS = 15
_MOST_SIGNATURES = 1024


@dataclass(frozen=True)
class Timings:
    """Medians of repeated calls, on changing 32-byte messages, signing from a cached tree."""

    params: str
    engine: str
    threads: int
    keygen_ms: float
    sign_us: float
    verify_us: float


def _time_keygen(
    params: Params, engine: Engine, progress: Progress | None, clock: Clock
) -> tuple[Signer, float]:
    times: list[float] = []
    while len(times) < _MOST_KEYS and sum(times) < _SECONDS:
        signer = Signer(params, "sp800-208", os.urandom(params.seed_bytes), engine)
        count_leaves = counter(None if times else progress, params.tree_leaves)
        start = clock()
        signer.keygen(count_leaves)
        times.append(clock() - start)
    return signer, median(times)


def _time_signatures(signer: Signer, clock: Clock) -> tuple[float, float]:
    params, thread_pool, key, paths = signer.params, signer.thread_pool, signer.key, signer.paths
    count = min(params.capacity, _MOST_SIGNATURES)
    if params.stateless:
        sign = partial(
            lib.wlf_slh_dsa_sign, thread_pool, key, paths, ffi.NULL, os.urandom(params.n)
        )
    else:
        reservation = signer.reserve(0, params.capacity, count, lambda _: None)
        sign = partial(lib.wlf_sign, thread_pool, key, paths, reservation)
    public_key = ffi.addressof(key.pub)
    size = params.signature_bytes
    signature = ffi.new("uint8_t[]", size)
    signing: list[float] = []
    verifying: list[float] = []
    deadline = clock() + 2 * _SECONDS
    while len(signing) < count and (len(signing) < 5 or clock() < deadline):
        message = os.urandom(32)
        start = clock()
        status = sign(message, 32, signature, size)
        signed = clock()
        verdict = lib.wlf_verify(thread_pool, public_key, message, 32, signature, size)
        verifying.append(clock() - signed)
        signing.append(signed - start)
        check(status)
        if verdict != lib.WLF_VALID:
            raise Fault("a signature made by the benchmark did not verify")
    return median(signing), median(verifying)


def benchmark(
    params: str | Params = BENCHMARK_SET,
    *,
    engine: str | Engine = "auto",
    progress: Progress | None = None,
    clock: Clock = perf_counter,
) -> Timings:
    """Takes a few seconds, or one key's generation if that is longer. On one thread of a busy
    machine, `time.process_time` is a steadier clock."""
    params, engine = Params.named(params), Engine.of(engine)
    signer, keygen = _time_keygen(params, engine, progress, clock)
    signer.prepare(0)
    sign, verify = _time_signatures(signer, clock)
    return Timings(
        params.name,
        engine.chosen(params),
        engine.threads,
        keygen_ms=round(keygen * 1e3, 3),
        sign_us=round(sign * 1e6, 1),
        verify_us=round(verify * 1e6, 1),
    )
