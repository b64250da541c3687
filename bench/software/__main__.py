"""Measures all the software's figures on this machine, and writes them into docs/performance.md.

That takes about half an hour. With the names of some tables it measures only those. Each table is
written as it comes, under the name of its machine.
"""

import argparse
import subprocess
from contextlib import chdir
from tempfile import TemporaryDirectory

from winterleaf import Engine

from .. import readme
from ..report import cpu, markdown, publish
from ..speed import host_speed
from . import arm, command, library, peers, slh_dsa

# Those that need other programs come first, so that a missing one stops the run at its start.
TABLES = {
    table.__name__: table
    for table in (
        peers.peers,
        peers.lms_peers,
        slh_dsa.slh_dsa_peers,
        arm.arm,
        library.engines,
        library.lms,
        slh_dsa.slh_dsa,
        library.families,
        library.threads,
        library.tall,
        command.large,
        command.many,
        command.start,
        command.memory,
    )
}


def machine() -> str:
    compiler = subprocess.check_output(["cc", "-dumpversion"], text=True).strip()
    absent = [f"`{name}`" for name, here in Engine.all().items() if not here]
    return (
        f"Measured on {Engine().threads} cores of an {cpu()}, with cc {compiler}."
        + f" It cannot run {' or '.join(absent)}." * bool(absent)
    )


def measure(name: str) -> None:
    with TemporaryDirectory() as folder, chdir(folder):
        rows = TABLES[name]()
    print(markdown(rows), end="\n\n", flush=True)
    publish("performance.md", name, machine(), rows)
    if name == "engines":  # the README repeats its row of the best engine
        host_speed.request().store(library.headline())
        readme.figures()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.software", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    names = parser.parse_args().names
    if unknown := set(names) - set(TABLES):
        parser.error(f"no table is named {min(unknown)}; choose from {', '.join(TABLES)}")
    for name in names or TABLES:
        measure(name)


if __name__ == "__main__":
    main()
