"""The installed C library, and the C examples built on it as a user would build them."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from itertools import product
from pathlib import Path

import pytest

from winterleaf import PublicKey, SigningKey

from .model.xmss import Model
from .support import LAYERED, ROOT, output, program, require
from .support.faults.driver import MODES

pytestmark = pytest.mark.long

EXAMPLES = ROOT / "examples" / "c"
STRICT = ["-Wall", "-Wextra", "-Wconversion", "-Werror"]
TINY = "XMSS-SHA2_5_256_w4"


def build(source, folder, *options):
    """Unoptimised, which takes a fifth of the time."""
    cmake, _ = program("cmake"), program("ninja")
    output(cmake, "-S", source, "-B", folder, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=None", *options)
    output(cmake, "--build", folder)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installation that has been moved since."""
    require(sys.platform == "linux", "the tests read ELF files, and inject faults through /proc")
    folder = tmp_path_factory.mktemp("library")
    build(ROOT, folder / "build", "-DCMAKE_INSTALL_LIBDIR=lib")
    output("cmake", "--install", folder / "build", "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def examples(prefix):
    folder = prefix.with_name("examples")
    build(EXAMPLES, folder, f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCMAKE_C_FLAGS={' '.join(STRICT)}")
    return folder


@pytest.fixture
def signer(examples):
    """The example signer, with a new key in `key`."""
    output(examples / "signer", "new", "key", TINY)
    return examples / "signer"


def sign(signer, **options):
    return subprocess.run([signer, "sign", "key"], input=b"message", capture_output=True, **options)


def index_of(signed):
    key = PublicKey.load("key/pub")
    key.verify(b"message", signed.stdout)
    return key.params.index_of(signed.stdout)


def symbols(library, table):
    listing = output(program("nm"), table, "--defined-only", library)
    return set(re.findall(r"^[0-9a-f]+ \w (\S+)$", listing, re.MULTILINE))


def test_the_shared_library_exports_what_its_headers_declare_and_no_more(prefix):
    headers = "".join(path.read_text() for path in prefix.glob("include/winterleaf/*.h"))
    declared = re.findall(r"^(?!typedef|static)\w[\w *]*\b(wlf_\w+)\(", headers, re.MULTILINE)
    assert symbols(prefix / "lib" / "libwinterleaf.so", "--dynamic") == set(declared)


def test_the_static_library_keeps_to_its_prefix(prefix):
    names = symbols(prefix / "lib" / "libwinterleaf.a", "--extern-only")
    assert {name.partition("_")[0] for name in names} == {"wlf"}


def test_each_header_compiles_alone_in_c_and_cpp(prefix):
    headers = list(prefix.glob("include/winterleaf/*.h"))
    for language in "c", "c++":
        output("cc", *STRICT, "-fsyntax-only", f"-I{prefix}/include", "-x", language, *headers)


def test_pkg_config_builds_a_verifier(prefix, key):
    search = {"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig", "LD_LIBRARY_PATH": f"{prefix}/lib"}
    environment = os.environ | search

    def ask(*options):
        return output(program("pkg-config"), *options, "winterleaf", env=environment).split()

    assert ask("--modversion") == [version("winterleaf")]
    output("cc", EXAMPLES / "verifier.c", "-o", "verifier", *ask("--cflags", "--libs"))
    key.public_key.save("raw", "raw")
    Path("sig").write_bytes(key.sign(b"message"))
    output("./verifier", "raw", "sig", input="message", env=environment)


def test_the_signer_gives_the_model_s_signatures_and_the_verifier_judges_them(signer, examples):
    def verify(signature, message=b"message", pub="key/pub"):
        Path("sig").write_bytes(signature)
        return subprocess.run([examples / "verifier", pub, "sig"], input=message).returncode

    model = Model(TINY, Path("key/seeds").read_bytes())
    signatures = [sign(signer).stdout for _ in range(2)]
    assert signatures == [model.sign(index, b"message") for index in range(2)]
    good = signatures[1]
    assert [verify(good), verify(good, b"massage"), verify(good + b"\0")] == [0, 1, 1]
    assert verify(good, pub="key/seeds") == 2


def verifier_status(examples, pub, signature, message=b"message"):
    Path("pub").write_bytes(pub)
    Path("sig").write_bytes(signature)
    return subprocess.run([examples / "verifier", "pub", "sig"], input=message).returncode


def test_the_verifier_takes_the_pem_that_keygen_writes_however_it_was_saved(examples, release):
    pem, signature = release.pub.read_bytes(), release.sign(b"message")
    mailed = b"\xef\xbb\xbfOur key - keep it\r\n" + pem.replace(b"\n", b"\r\n")
    for pub in pem, mailed, pem.replace(b"PUBLIC KEY", b"public key"):
        assert verifier_status(examples, pub, signature) == 0
    assert verifier_status(examples, pem, signature, b"massage") == 1
    for damaged in pem[:60], pem[:40] + b"!" + pem[41:], pem[:28] + pem[32:], b"":
        assert verifier_status(examples, damaged, signature) == 2


@pytest.mark.parametrize("name", [LAYERED, "XMSS-SHA2_2_512_w16", "XMSS-SHAKE256_2_192_w16"])
def test_the_verifier_takes_the_pem_of_each_scheme_and_size(examples, name):
    with SigningKey.generate("key", name, passphrase=None) as key:
        assert verifier_status(examples, key.public_key.export(), key.sign(b"message")) == 0


def test_signers_at_once_share_out_the_indices_and_stop_at_the_last(signer):
    with ThreadPoolExecutor(8) as pool:
        runs = list(pool.map(sign, [signer] * 34))
    assert sorted(index_of(run) for run in runs if run.returncode == 0) == list(range(32))
    assert [(run.returncode, run.stdout) for run in runs if run.returncode] == [(2, b"")] * 2


@pytest.mark.parametrize("name", ["next", "seeds"])
def test_the_signer_releases_nothing_from_a_damaged_key(signer, name):
    path = Path("key", name)
    data = bytearray(path.read_bytes())
    data[0] ^= 1
    path.write_bytes(data)
    signed = sign(signer)
    assert (signed.returncode, signed.stdout) == (2, b"")


def test_the_signer_releases_nothing_before_its_index_is_on_the_disk(signer, prefix):
    faults = [ROOT / "tests/support/faults" / name for name in ("inject.c", "arm.c")]
    library = [f"-I{prefix}/include", prefix / "lib" / "libwinterleaf.a", "-pthread", "-ldl"]
    output("cc", EXAMPLES / "signer.c", *faults, *library, "-o", "faulty")

    used = [index_of(sign("./faulty", env={"FAULT": "-1 0"}))]
    calls = re.sub(r"/.*/", "", Path("trace").read_text()).splitlines()
    assert calls == ["write draft", "fsync draft", "rename next", "fsync key"]
    for position, mode in product(range(len(calls)), range(len(MODES))):
        failed = sign("./faulty", env={"FAULT": f"{position} {mode}"})
        assert failed.returncode != 0 and failed.stdout == b""
        used.append(index_of(sign(signer)))
    assert used == sorted(set(used))
