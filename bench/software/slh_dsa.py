"""Measures SLH-DSA against the machine's limit, and beside OpenSSL and the AVX2 code of SPHINCS+.

Those two compute a signature once. So does our "one computation", which has no cache either."""

import os
import subprocess
from collections.abc import Callable
from functools import partial
from time import perf_counter, process_time

from winterleaf import Engine, Params, benchmark
from winterleaf._native import ffi, lib
from winterleaf.native.calls import check
from winterleaf.native.signer import Signer
from winterleaf.timing import Clock

from ..report import BUSY
from ..speed import ROUNDS, seconds
from . import peers
from .limit import Rows, limit_ms, part_of_limit, times_limit

SET = "SLH-DSA-SHA2-128s"


def _repeats(name: str) -> int:
    return 2 if name.endswith("s") else 20


class _Key:
    def __init__(self, name: str, engine: Engine) -> None:
        params = Params.named(name)
        self._signer = signer = Signer(params, "sp800-208", os.urandom(params.seed_bytes), engine)
        signer.keygen()
        signer.prepare(0)
        self._signature = ffi.new("uint8_t[]", params.signature_bytes)
        self._repeats = _repeats(name)

    def _least_ms(self, work: Callable[[bytes], None], clock: Clock) -> float:
        runs = (partial(work, os.urandom(64)) for _ in range(self._repeats))
        return min(seconds(run, clock) for run in runs) * 1e3

    def checked_ms(self, clock: Clock = process_time) -> float:
        s, out = self._signer, self._signature
        sign = partial(lib.wlf_slh_dsa_sign, s.thread_pool, s.key, s.paths, ffi.NULL)
        return self._least_ms(lambda x: check(sign(x, x, 32, out, len(out))), clock)

    def once_ms(self) -> float:
        sign = partial(lib.wlf_run_unchecked, self._signer.thread_pool, self._signer.key)
        return self._least_ms(lambda x: check(sign(x, self._signature)), process_time)


def _verify_us(engine: Engine) -> float:
    return benchmark(SET, engine=engine, clock=process_time).verify_us


def slh_dsa() -> Rows:
    cores = Engine().threads
    rows = [
        [
            "engine",
            "its L",
            "sign, checked",
            "one computation",
            "verify",
            f"on {cores} cores, times faster",
        ]
    ]
    for name in (name for name, here in Engine.all().items() if here):
        one, all_cores = _Key(SET, Engine(name, 1)), _Key(SET, Engine(name))
        rounds = [
            (
                limit_ms(name),
                one.checked_ms(),
                one.once_ms(),
                _verify_us(Engine(name, 1)),
                one.checked_ms(perf_counter),
                all_cores.checked_ms(perf_counter),
            )
            for _ in range(ROUNDS)
        ]
        limit, checked, once, verify, alone, together = map(min, zip(*rounds, strict=True))
        faster = f"{alone / together:.2f}" if alone < 1.1 * checked else BUSY
        cells = times_limit(checked, limit), times_limit(once, limit), part_of_limit(verify, limit)
        rows.append([f"`{name}`", f"{limit:.0f} ms", *cells, faster])
    return rows


def _openssl_ms(name: str) -> float:
    """`openssl speed` divides by CPU time, and its last line ends with three rates."""
    command = [str(peers.openssl_4()), "speed", "-mr", "-seconds", "1", name]
    last = subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).split()[-1]
    return 1e3 / float(last.split(":")[-2])


def slh_dsa_peers() -> Rows:
    sphincs = peers.sphincs_plus()
    rows = [
        [
            "set",
            "checked",
            f"OpenSSL {peers.OPENSSL} over that",
            "one computation",
            "SPHINCS+ over that",
            "over one on `avx2`",
        ]
    ]
    for name in (each.name for each in Params.all_standard() if each.stateless):
        best, avx2 = _Key(name, Engine(threads=1)), _Key(name, Engine("avx2", 1))
        crate = f"sphincs{name[8:].replace('-', '').lower()}simple"
        command = [str(sphincs), crate, str(_repeats(name))]
        rounds = [
            (
                best.checked_ms(),
                best.once_ms(),
                avx2.once_ms(),
                int(subprocess.check_output(command)) / 1e6,
            )
            for _ in range(2)
        ]
        checked, once, once_avx2, theirs = map(min, zip(*rounds, strict=True))
        ratios = f"{theirs / once:.1f}", f"{theirs / once_avx2:.2f}"
        rows.append(
            [
                name,
                f"{checked:.1f} ms",
                f"{_openssl_ms(name) / checked:.1f}",
                f"{once:.1f} ms",
                *ratios,
            ]
        )
    return rows
