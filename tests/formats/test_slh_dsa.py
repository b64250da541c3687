"""SLH-DSA's keys in files, and keys and signatures to and from OpenSSL and Bouncy Castle."""

import os
import stat
from itertools import product
from pathlib import Path

import pytest

from bench.software import peers
from winterleaf import FormatError, Params, PassphraseError, PublicKey, SigningKey, describe

from ..model.slh_dsa import NAMES, PREHASHES, encoded
from ..support import (
    SMALL,
    STATELESS,
    generate,
    modelled_key,
    openssl,
    output,
    program,
    run,
    shared,
)

EDGES = [(b"", b""), (bytes(range(1, 256)), b"message")]  # a context and a message


@pytest.mark.parametrize("name", NAMES)
def test_each_set_has_its_sizes_and_its_keys_come_back_from_each_form(name):
    params, position = Params.named(name.lower()), NAMES.index(name)
    sizes = 7856, 17088, 16224, 35664, 29792, 49856
    assert (params.name, params.signature_bytes) == (name, sizes[position % 6])
    key = PublicKey(params, bytes(range(2 * params.n)))
    assert key.export("der")[4:15].hex() == f"06096086480165030403{20 + position:02x}"
    assert PublicKey.from_bytes(key.export()) == key
    assert PublicKey.from_bytes(key.raw.hex().encode() + b"\r\n", name) == key


@pytest.mark.parametrize(
    "raw", [b"0" * 32, b"\x30\x1e" + bytes(30), b"-----BEGIN" + b"\xff" * 22, b"\4\x1e" * 16]
)
def test_a_raw_key_is_taken_as_it_is_whatever_it_looks_like_but_needs_its_set(raw):
    key = PublicKey.from_bytes(raw, STATELESS)
    assert key.raw == raw and PublicKey.from_bytes(key.export()) == key
    Path("raw").write_bytes(raw)
    assert describe("raw", STATELESS)["public_key"] == raw.hex()
    with pytest.raises(FormatError, match="add --params"):
        PublicKey.from_bytes(raw)


def test_the_examples_of_rfc_9909_are_one_key_and_it_is_written_as_they_are():
    source = shared("vectors/private-keys/rfc9909-slh-dsa.pem")
    public = PublicKey.load(shared("vectors/certificates/rfc9909-slh-dsa.pem"))
    with SigningKey.import_from(source, "pkcs8", "key", passphrase=None, public_key=public) as key:
        assert key.export_private(passphrase=None).split() == source.read_bytes().split()


def test_a_key_whose_oid_names_a_pre_hash_allows_only_that():
    key = PublicKey.load(shared("vectors/certificates/bouncycastle-hash-slh-dsa.der"))
    assert key.prehash == "sha256" == PublicKey.from_bytes(key.export()).prehash
    assert key != PublicKey(key.params, key.raw)
    with pytest.raises(FormatError, match="only the pre-hash sha256"):
        key.verify(b"", b"", prehash="sha512")


def test_a_private_key_of_that_kind_keeps_its_pre_hash():
    from winterleaf.formats import pkcs8

    public = modelled_key(STATELESS)
    Path("p8").write_bytes(
        pkcs8.write(public.params, "sha256", bytes(range(48)) + public.root, None)
    )
    run("import p8 --format pkcs8 --key key --no-passphrase")
    with SigningKey.open("key") as key:
        public.verify(b"message", key.sign(b"message"), prehash="sha256")
        assert key.export_private(passphrase=None) == Path("p8").read_bytes()


def test_a_private_key_leaves_only_when_asked_and_only_to_a_new_private_file():
    with generate(STATELESS) as key, generate(SMALL, "xmss", record="other"):
        assert (
            "cannot be exported" in run("export xmss --format pkcs8 -o p8 --no-passphrase", 2).err
        )
        assert "needs a passphrase" in run("export key --format pkcs8 -o p8", 2).err
        run("export key --format pkcs8 -o p8", env=os.environ | {"WINTERLEAF_NEW_PASSPHRASE": "é"})
        run("export key --format pkcs8 -o p8 --no-passphrase", 2)
        assert stat.S_IMODE(Path("p8").stat().st_mode) == 0o600
        assert '"exported"' in run("log --key key --json").out
    for wrong in None, "e":
        with pytest.raises(PassphraseError):
            SigningKey.import_from("p8", "pkcs8", "new", passphrase=None, source_passphrase=wrong)
    with SigningKey.import_from(
        "p8", "pkcs8", "new", passphrase=None, source_passphrase="é"
    ) as new:
        assert new.public_key == key.public_key


def test_a_private_key_whose_root_is_damaged_is_not_imported():
    from winterleaf.formats import der

    Path("p8").write_bytes(der.write_private_key(bytes(range(64)), Params.named(STATELESS), None))
    assert (
        "do not give its root" in run("import p8 --format pkcs8 --key key --no-passphrase", 2).err
    )
    assert "--format pkcs8" in run("import p8 --format botan --key key --no-passphrase", 2).err


@pytest.mark.long
@pytest.mark.parametrize(
    "how", ["-nocrypt", "-v2 aes-128-cbc", "-scrypt", "-v2prf hmacWithSHA1 -outform DER"]
)
def test_a_private_key_moves_from_openssl_and_back(how):
    openssl("genpkey -algorithm SLH-DSA-SHAKE-192f -out plain")
    openssl(f"pkcs8 -topk8 -in plain -out theirs -passout pass:secret {how}")
    Path("secret").write_text("secret\r\n")
    run("import theirs --format pkcs8 --key key --passphrase-file secret")
    run("export key --format pkcs8 -o ours --passphrase-file secret --new-passphrase-file secret")
    assert openssl("pkey -in ours -passin pass:secret") == Path("plain").read_text()
    assert openssl("pkey -in plain -pubout") == run("export key --format pem -o -").out


@pytest.mark.long
@pytest.mark.parametrize("name", NAMES)
def test_signatures_go_both_ways_with_openssl(name):
    """It has no pre-hashed mode of its own, so it is given M' for those."""
    prehashes = [None, *PREHASHES] if name in (STATELESS, "SLH-DSA-SHAKE-256f") else [None]
    edges = EDGES if name.endswith("f") else EDGES[1:]
    with generate(name) as key:
        key.save_private("p8", passphrase=None)
        for prehash, (context, message) in product(prehashes, edges):
            mode = {"context": context, "prehash": prehash}
            Path("message").write_bytes(encoded(message, **mode) if prehash else message)
            Path("ours").write_bytes(key.sign(message, **mode))
            option = "message-encoding:0" if prehash else f"hexcontext-string:{context.hex()}"
            common = "pkeyutl -rawin -inkey p8 -in message" + f" -pkeyopt {option}" * bool(
                prehash or context
            )
            assert "Verified Successfully" in openssl(f"{common} -verify -sigfile ours")
            openssl(f"{common} -sign -out theirs")
            key.public_key.verify(message, Path("theirs").read_bytes(), **mode)


@pytest.mark.long
def test_signatures_go_both_ways_with_bouncy_castle():
    program("mvn"), program("java")
    sets = {
        "sha2_128f": "sha256",
        "sha2_192f": "sha512",
        "shake_128f": "shake128",
        "shake_256f": "shake256",
    }
    cases = []
    for name, own in sets.items():
        with SigningKey.generate(name, f"SLH-DSA-{name.replace('_', '-')}", passphrase=None) as key:
            for prehash, (context, message) in product([None, own], EDGES):
                (folder := Path(str(len(cases)))).mkdir()
                mode = {"context": context, "prehash": prehash}
                files = {"set": (f"{name}_with_{own}" if prehash else name).encode()}
                files |= {"message": message, "context": context, "key": key.public_key.raw}
                for file, data in (files | {"signature": key.sign(message, **mode)}).items():
                    (folder / file).write_bytes(data)
                cases.append((key.params, message, mode))
    driver = Path(__file__).with_name("BouncyCastleSlhDsa.java")
    lines = output(*peers.bouncy_castle().command[:-1], driver, *map(str, range(len(cases))))
    for (params, message, mode), line in zip(cases, lines.splitlines(), strict=True):
        verdict, raw, signature = line.split()
        assert verdict == "true"
        PublicKey(params, bytes.fromhex(raw)).verify(message, bytes.fromhex(signature), **mode)
