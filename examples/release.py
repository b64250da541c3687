"""Signs a release's folder as a whole, and checks the result as a customer would.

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
    with SigningKey.open(key_file, passphrase=passphrase) as key:
        if key.public_key != published:
            sys.exit(f"error: {key_file} is not the key that customers trust")
        key.sign_files([folder])  # writes SHA256SUMS, and signs that
        remaining = key.remaining

    print(f"{folder}: index {published.verify_folder(folder)}, key {published.fingerprint}")
    print(f"The key has room for {remaining:,} more releases.")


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
