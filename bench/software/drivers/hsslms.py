"""The pyhsslms side of bench/software/peers.py, which describes the protocol."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import process_time_ns
from typing import Any

from pyhsslms import HssPrivateKey, HssPublicKey


def timed(name: str, work: Callable[[], Any]) -> Any:
    start = process_time_ns()
    result = work()
    print(name, process_time_ns() - start)
    return result


def main(_params: str, folder: str, keys: str, signatures: str) -> None:
    raw, theirs = (Path(folder, name).read_bytes() for name in ("key", "signature"))
    for _ in range(int(keys)):
        private = timed("keygen", partial(HssPrivateKey, raw[3], raw[4:8], raw[8:12]))
    key = private.publicKey()
    for message in (number.to_bytes(32) for number in range(int(signatures))):
        signature = timed("sign", partial(private.sign, message))
        if not timed("verify", partial(key.verify, message, signature)):
            raise SystemExit("pyhsslms rejects its own signature")

    print("key", key.serialize().hex())
    print("signature", signature.hex())
    for name, number in ("accepts", 0), ("accepts-altered", 1):
        print(name, str(HssPublicKey.deserialize(raw).verify(number.to_bytes(32), theirs)).lower())


if __name__ == "__main__":
    main(*sys.argv[1:])
