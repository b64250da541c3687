"""A mote boots signed firmware, and proves to a host which firmware that is.

    python examples/attestation.py

The device is the simulated RISC-V system with the design `mote`. docs/mote.md has the protocol.
"""

import os
import struct
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from winterleaf import Params, PublicKey, SigningKey, sign_image
from winterleaf.cli.output import activity
from winterleaf.hw.soc import Soc, build_firmware
from winterleaf.hw.soc.booting import provision, run_rom, write_image

FIRMWARE = Path(__file__).parent / "firmware" / "attest.c"
PARAMS = Params.named("XMSS-KECCAK400_10_256")
MARKER = b"WLF attestation\0"
TIMEOUT = 50_000_000  # cycles


def winterleaf(line: str) -> bool:
    """Runs the command. It may reject a signature, but not fail."""
    command = [sys.executable, "-m", "winterleaf", *line.split()]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode > 1:
        sys.exit(done.stderr.strip())
    return done.returncode == 0


def boot(soc: Soc, image: bytes) -> None:
    write_image(soc, image)
    print(f"UART | {run_rom(soc).strip()} ({soc.cycles:,} cycles, simulated)")
    greeting = b"".join(iter(lambda: soc.run(TIMEOUT, output=1).strip(b"\n"), b""))
    print(f"UART | {greeting.decode()}")


def ask(soc: Soc, request: bytes, size: int) -> bytes:
    soc.send(request)
    if (status := soc.run(TIMEOUT, output=1)) != b"\0":
        sys.exit(f"the device refused with the status {status.hex() or 'of silence'}")
    return soc.run(TIMEOUT, output=size)


def attest(soc: Soc, challenge: bytes) -> tuple[bytes, bytes]:
    """The digest that the device claims, and its signature."""
    answer = ask(soc, b"c" + challenge, PARAMS.n + PARAMS.signature_bytes)
    return answer[: PARAMS.n], answer[PARAMS.n :]


def judge(challenge: bytes, answer: tuple[bytes, bytes], released: bytes) -> str:
    digest, signature = answer
    Path("statement").write_bytes(MARKER + challenge + digest)
    Path("statement.sig").write_bytes(signature)
    if not winterleaf("verify --pub device.pub statement"):
        return "refused: it does not answer this challenge"
    if digest != PARAMS.digest(released):
        return "refused: it runs other firmware"
    return f"accepted, at index {PARAMS.index_of(signature)}"


def story(soc: Soc, vendor: SigningKey, released: bytes) -> None:
    def report(title: str, challenge: bytes, answer: tuple[bytes, bytes], genuine: bool) -> None:
        verdict = judge(challenge, answer, released)
        print(f"{title}: {verdict}")
        if verdict.startswith("accepted") != genuine:
            sys.exit("the host decided wrongly")

    image = sign_image(vendor, released, version=1)
    provision(soc, [PublicKey.load("vendor.pub")], activity=activity)
    boot(soc, image)
    device_id = ask(soc, b"i" + os.urandom(12), 16).hex()
    to_device = f"--to {device_id} --format device --out device.bin"
    winterleaf(f"split --key device.key --count all {to_device}")
    key = Path("device.bin").read_bytes()
    ask(soc, b"k" + struct.pack("<I", len(key)) + key, 0)
    Path("device.bin").unlink()

    challenge = os.urandom(32)
    report("An answer", challenge, recorded := attest(soc, challenge), True)
    report("The same answer, replayed", os.urandom(32), recorded, False)

    boot(soc, image)
    challenge = os.urandom(32)
    report("An answer after a reset", challenge, attest(soc, challenge), True)

    # The ROM would not boot a change that the vendor has not signed.
    boot(soc, sign_image(vendor, released.replace(b"checks on.", b"checks off"), version=1))
    challenge = os.urandom(32)
    report("An answer from changed firmware", challenge, attest(soc, challenge), False)


def main() -> None:
    released = build_firmware([FIRMWARE], "mote", PARAMS, activity=activity).binary
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["WINTERLEAF_RECORD"] = folder
        for name in ("vendor", "device"):
            files = f"--key {name}.key --pub {name}.pub"
            winterleaf(f"keygen {files} --params {PARAMS} --experimental --no-passphrase")
        with Soc("mote", activity=activity) as soc, SigningKey.open("vendor.key") as vendor:
            story(soc, vendor, released)


if __name__ == "__main__":
    main()
