"""A program that installs one package of conda-forge into a folder: installer.py SPEC FOLDER."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve


async def main(wanted: str, prefix: Path) -> None:
    records = await solve(["conda-forge"], [wanted], virtual_packages=VirtualPackage.detect())
    await install(records, prefix, cache_dir=prefix.parent / "packages", show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], Path(sys.argv[2])))
    os._exit(0)  # rattler's threads can outlive the interpreter, and crash it on the way out
