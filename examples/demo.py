"""`make demo`: makes a key, signs a real file, verifies it, and rejects a tampered copy. Then
it does the same with firmware, on the simulated RISC-V system."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from secure_boot import HELLO, build_sign_and_boot

from winterleaf import Engine, InvalidSignature, Params, PublicKey, SigningKey, benchmark
from winterleaf.cli.output import progress_bar


@contextmanager
def timed(step: str) -> Iterator[None]:
    start = perf_counter()
    yield
    print(f"  {step:<52}{(perf_counter() - start) * 1e3:10.2f} ms", flush=True)


def main(folder: Path) -> None:
    params, engine = Params.named("XMSS-SHA2_16_256"), Engine()
    print(f"{params} on {engine.chosen(params)}, {engine.threads} threads (measured):")
    file = folder / "README.md"
    file.write_bytes((Path(__file__).parents[1] / file.name).read_bytes())

    with timed(f"make a key for {params.capacity:,} signatures"), progress_bar("") as progress:
        key = SigningKey.generate(
            folder / "demo.key", params, passphrase=None, record=folder, progress=progress
        )
        key.public_key.save(folder / "demo.pub")
    with key, timed(f"sign {file.name}, with its index synced to disk"):
        key.sign_files([file])

    public_key = PublicKey.load(folder / "demo.pub")
    with timed("verify it: valid"):
        public_key.verify_file(file)

    file.write_bytes(file.read_bytes().replace(b"Winter", b"Winner", 1))
    with timed("verify a copy with one byte changed: rejected"):
        try:
            public_key.verify_file(file)
        except InvalidSignature:
            pass
        else:
            sys.exit("the tampered copy was accepted")

    alone = benchmark(engine=Engine(threads=1))
    print(f"\n{alone.params} in the C library, one thread (measured, medians):")
    print(
        f"  keygen {alone.keygen_ms:.0f} ms, sign {alone.sign_us} us, verify {alone.verify_us} us"
    )

    print("\nSecure boot on a RISC-V system with the `leaf` accelerator:", flush=True)
    with SigningKey.open(folder / "demo.key", record=folder) as key:
        build_sign_and_boot(key, [HELLO])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
