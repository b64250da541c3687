"""Signs every file in a release's folder, and checks the result as a customer would.

python examples/release.py release.key release.pub dist/
"""

import argparse
import os
import sys
from getpass import getpass
from pathlib import Path

from winterleaf import PublicKey, SigningKey, WinterleafError


def passphrase() -> str:
    return os.environ.get("WINTERLEAF_PASSPHRASE") or getpass()


def release(key_file: Path, published: PublicKey, folder: Path) -> None:
    artefacts = sorted(p for p in folder.rglob("*") if p.is_file() and p.suffix != ".sig")
    if not artefacts:
        sys.exit(f"error: {folder} holds nothing to sign")

    with SigningKey.open(key_file, passphrase=passphrase) as key:
        if key.public_key != published:
            sys.exit(f"error: {key_file} is not the key that customers trust")
        key.sign_files(artefacts)  # from one reservation: all of them, or none
        remaining = key.info().remaining

    for artefact in artefacts:
        print(f"{artefact}: index {published.verify_file(artefact)}")
    print(f"The key has room for {remaining // len(artefacts):,} more releases of this size.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("key", type=Path, help="the private key")
    parser.add_argument("pub", type=Path, help="the public key that customers have")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    try:
        release(arguments.key, PublicKey.load(arguments.pub), arguments.folder)
    except (WinterleafError, OSError) as error:
        sys.exit(f"error: {error}")
