"""Builds your firmware, signs it, and boots it on the simulated RISC-V system.

    python examples/secure_boot.py [FILE.c ...]

A real release signs with a key that is kept, as `winterleaf hw image` does.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from winterleaf import SigningKey, sign_image
from winterleaf.cli.output import activity
from winterleaf.hw.soc import boot, build_firmware

HELLO = Path(__file__).parent / "firmware" / "hello.c"


def build_sign_and_boot(key: SigningKey, sources: list[Path]) -> None:
    firmware = build_firmware(sources, activity=activity)
    image = sign_image(key, firmware.binary, version=1)
    tampered = bytearray(image)
    tampered[40] ^= 1  # in the third instruction

    for title, each in (("The signed image", image), ("With one bit changed", bytes(tampered))):
        outcome = boot(each, [key.public_key], "leaf", activity=activity)
        print(f"  {title} ({outcome.boot_cycles:,} cycles in the ROM, simulated):")
        for line in outcome.output.splitlines():
            print(f"    UART | {line}")
        if outcome.booted != (each == image):
            sys.exit("the ROM decided wrongly")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("sources", nargs="*", type=Path, default=[HELLO], metavar="FILE.c")
    sources = parser.parse_args().sources
    with (
        tempfile.TemporaryDirectory() as folder,
        SigningKey.generate(
            Path(folder, "key"), "XMSS-SHA2_10_256", passphrase=None, record=folder
        ) as throwaway,
    ):
        build_sign_and_boot(throwaway, sources)
