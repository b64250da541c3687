"""Runs Winterleaf beside other implementations of its stateful schemes.

It needs Go, Rust, a JDK with Maven, and Botan 2's headers (Debian's libbotan-2-dev).

A peer takes a parameter set, a folder, and how many keys and signatures to make. Message i is i as
32 bytes. It prints `keygen`, `sign` and `verify` lines in nanoseconds of CPU time, then its last
`key` and `signature` in hex. `accepts` and `accepts-altered` are its verdicts on the folder's key
and signature, for messages 0 and 1. If it prints its `private` key, that is imported too.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from statistics import median

from winterleaf import Engine, Params, PublicKey, SigningKey
from winterleaf.hw import tools

from .. import speed
from ..report import ROOT
from .limit import Rows

SOURCES, BUILD = Path(__file__).parent / "drivers", ROOT / "build" / "peers"
BOUNCY_CASTLE, OPENSSL = "1.87", "4.0.1"
RFC_SETS = ["XMSS-SHA2_10_256", "XMSS-SHA2_10_512", "XMSS-SHAKE_10_256", "XMSS-SHAKE_10_512"]
NIST_SETS = ["XMSS-SHAKE256_10_256", "XMSS-SHAKE256_10_192"]
LMS_SETS = [f"LMS_{hash}_M{m}_H10_W4" for hash in ("SHA256", "SHAKE") for m in (32, 24)]


@dataclass(frozen=True)
class Peer:
    name: str
    command: list[str | Path]
    sets: list[str]
    keys: int
    signatures: int


def go_xmssmt() -> Peer:
    subprocess.run(["go", "build", "-o", BUILD / "go", "."], cwd=SOURCES / "go", check=True)
    return Peer("go-xmssmt 1.5.2", [BUILD / "go"], RFC_SETS + NIST_SETS, 1, 200)


def bouncy_castle_jar(part: str) -> Path:
    if not (jar := BUILD / f"bc{part}-jdk18on-{BOUNCY_CASTLE}.jar").exists():
        artifact = f"-Dartifact=org.bouncycastle:bc{part}-jdk18on:{BOUNCY_CASTLE}"
        with tempfile.TemporaryDirectory(dir=BUILD.parent) as folder:  # two tests may ask at once
            subprocess.run(
                ["mvn", "-q", "dependency:copy", artifact, f"-DoutputDirectory={folder}"],
                check=True,
            )
            BUILD.mkdir(exist_ok=True)
            Path(folder, jar.name).replace(jar)
    return jar


def bouncy_castle() -> Peer:
    java: list[str | Path] = [
        "java",
        "-cp",
        bouncy_castle_jar("prov"),
        SOURCES / "BouncyCastle.java",
    ]
    return Peer(f"Bouncy Castle {BOUNCY_CASTLE}", java, RFC_SETS[:1] + LMS_SETS, 3, 200)


def botan() -> Peer:
    """It has no cached tree, so it makes few signatures."""
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "botan-2"], text=True)
    version = subprocess.check_output(["pkg-config", "--modversion", "botan-2"], text=True).strip()
    compiler = ["c++", "-O2", "-Wall", "-Wextra", "-Werror", str(SOURCES / "botan.cpp")]
    subprocess.run([*compiler, "-o", BUILD / "botan", *flags.split()], check=True)
    return Peer(f"Botan {version}", [BUILD / "botan"], RFC_SETS[:1], 1, 3)


def _rust(name: str) -> Path:
    """It is built in a copy, where its lock file may name this machine's registry."""
    folder = shutil.copytree(SOURCES / "rust", BUILD / "rust", dirs_exist_ok=True)
    subprocess.run(
        ["cargo", "build", "--quiet", "--release", "--bin", name], cwd=folder, check=True
    )
    return Path(folder, "target", "release", name)


def rust_crypto() -> Peer:
    return Peer("lms-signature 0.1.0-rc.2", [_rust("lms")], LMS_SETS[:1], 3, 200)


def sphincs_plus() -> Path:
    return _rust("sphincs")


def openssl_4() -> Path:
    return tools.install("openssl", OPENSSL) / "bin" / "openssl"


def pyhsslms() -> Peer:
    return Peer("pyhsslms 2.0", [sys.executable, SOURCES / "hsslms.py"], LMS_SETS, 1, 20)


def measure(peer: Peer, params: str, folder: Path) -> list[float]:
    """Returns the median seconds of keygen, sign and verify, if the cross-checks pass."""
    with SigningKey.generate(folder / "ours", params, passphrase=None, record=folder) as key:
        key.public_key.save(folder / "key", "raw")
        (folder / "signature").write_bytes(key.sign(bytes(32)))
    arguments = [params, str(folder), str(peer.keys), str(peer.signatures)]
    lines = defaultdict(list)
    for line in subprocess.check_output([*peer.command, *arguments], text=True).splitlines():
        name, value = line.split()
        lines[name].append(value)

    if (lines["accepts"], lines["accepts-altered"]) != (["true"], ["false"]):
        raise SystemExit(f"{peer.name} disagrees about Winterleaf's signature for {params}")
    theirs = PublicKey.from_bytes(bytes.fromhex(lines["key"][0]), params)
    theirs.verify((peer.signatures - 1).to_bytes(32), bytes.fromhex(lines["signature"][0]))
    for private in lines["private"]:
        source, path = BytesIO(bytes.fromhex(private)), folder / "imported"
        with SigningKey.import_from(
            source, "bouncycastle", path, params, passphrase=None, record=folder
        ) as key:
            if (key.public_key, key.info().next_index) != (theirs, peer.signatures):
                raise SystemExit(f"the private key of {peer.name} was misread")
    return [median(map(int, lines[name])) / 1e9 for name in ("keygen", "sign", "verify")]


def beside(peer: Peer, params: str, engine: Engine) -> list[str]:
    """The two take turns, and each keeps its best."""
    ours, theirs = [], []
    for _ in range(speed.ROUNDS):
        ours.append(speed.measure(params, engine))
        with tempfile.TemporaryDirectory() as folder:
            keygen, sign, verify = measure(peer, params, Path(folder))
        theirs.append(speed.Times(keygen * 1e3, sign * 1e6, verify * 1e6, verify * 1e6))
    cells = zip(speed.best(ours), speed.best(theirs), ("ms", "µs", "µs", "µs"), strict=True)
    name = engine.chosen(Params.named(params))
    return [
        params,
        peer.name,
        f"`{name}`",
        *(f"{b / a:,.1f} ({a:,.{a < 100:d}f} {unit})" for a, b, unit in cells),
    ]


def _table(sets: list[str], *built: Peer) -> Rows:
    runs = [(params, peer) for params in sets for peer in built if params in peer.sets]
    cores = os.sched_getaffinity(0)
    rows = [["set", "peer", "engine", "keygen", "sign", "verify", f"each of {speed.MANY}"]]
    os.sched_setaffinity(0, {min(cores)})  # the peers inherit it
    rows += [beside(peer, params, Engine(threads=1)) for params, peer in runs]
    os.sched_setaffinity(0, cores)
    return rows


def peers() -> Rows:
    return _table(RFC_SETS + NIST_SETS, bouncy_castle(), go_xmssmt(), botan())


def lms_peers() -> Rows:
    return _table(LMS_SETS, bouncy_castle(), rust_crypto(), pyhsslms())
