"""Other tools' certificates, private keys and signatures."""

import base64
import subprocess
from pathlib import Path

import pytest
from asn1crypto import core, pem

from winterleaf import (
    FormatError,
    Params,
    PassphraseError,
    PublicKey,
    SigningKey,
    UnknownPast,
)

from ..support import LAYERED, SMALL, model_for, program, run, shared, sign, span, vectors


def imported(source, form, params=None, path="key"):
    """The file is the newest copy, and the other tool has stopped."""
    key = SigningKey.import_from(source, form, path, params, passphrase=None)
    key.adopt(unused=range(*span(path)))
    return key


@pytest.mark.parametrize(
    "name",
    [
        "botan-bouncycastle-xmss",
        "botan-isara-xmss",
        "bouncycastle-xmss3",
        "rfc9802-xmss",
        "rfc9802-xmssmt",
    ],
)
def test_a_certificate_gives_the_key_of_its_own_signature(name):
    path = shared(f"vectors/certificates/{name}.pem")
    der = pem.unarmor(path.read_bytes())[2]
    certificate = core.Sequence.load(der)
    key = PublicKey.load(path, check_certificate=False)
    key.verify(certificate[0].dump(), certificate[2].contents[1:])
    assert PublicKey.from_bytes(der, check_certificate=False) == key


@pytest.mark.parametrize(
    ("name", "form", "params", "derivation", "index"),
    [
        ("botan3-legacy", "botan", None, "legacy", 0),
        ("botan3-sp800-208", "botan", None, "sp800-208", 0),
        ("liboqs-XMSS-SHA2_10_256", "reference", "XMSS-SHA2_10_256", "sp800-208", 0),
        ("liboqs-XMSSMT-SHA2_20-4_256", "reference", "XMSSMT-SHA2_20/4_256", "sp800-208", 0),
    ],
)
def test_a_sample_private_key_keeps_its_public_key(name, form, params, derivation, index):
    with imported(shared(f"vectors/private-keys/{name}.bin"), form, params) as key:
        assert (key.info().derivation, key.info().next_index) == (derivation, index)
        assert key.public_key.raw.hex() in {v["public_key"] for v in vectors.load("keygen")}
        key.public_key.verify(b"message", key.sign(b"message"))


def test_a_botan_2_key_signs_as_botan_did_and_keeps_its_index():
    folder = shared("vectors/botan-2.19")
    with imported(folder / "private-before.pem", "botan") as key:
        assert key.public_key == PublicKey.load(folder / "public.pem")
        expected = base64.b64decode((folder / "signature.b64").read_bytes())
        assert key.sign(folder / "message.txt") == expected
    done = run(
        [
            "import",
            folder / "private-after.pem",
            "--format=BOTAN",
            "--key=after",
            "--no-passphrase",
            "--record=other",
        ]
    )
    assert "next index 1," in done.out and "Retire" in done.out and "not sign yet" in done.err


def foreign(form, name, derivation, index):
    """A key in another tool's layout, from the model."""
    m = model_for(name, derivation)
    oid, at = Params.named(name).oid.to_bytes(4), index.to_bytes(m.index_bytes)
    ending = b"\1" if derivation == "legacy" else b"\2"
    return {
        "botan": oid + m.root + m.seed + at + m.sk_prf + m.sk_seed + ending,
        "reference": oid + at + m.sk_seed + m.sk_prf + m.root + m.seed + b"traversal state",
        "bouncycastle": at + m.sk_seed + m.sk_prf + m.seed + m.root + b"traversal state",
    }[form]


@pytest.mark.parametrize("name", [SMALL, LAYERED])
@pytest.mark.parametrize("derivation", ["legacy", "sp800-208"])
@pytest.mark.parametrize("form", ["botan", "reference", "bouncycastle"])
def test_an_imported_key_goes_on_from_its_index(form, derivation, name):
    Path("old").write_bytes(foreign(form, name, derivation, 37))
    with imported("old", form, name) as key:
        assert key.info().derivation == derivation
        assert key.sign(b"message") == model_for(name, derivation).sign(37, b"message")


@pytest.mark.parametrize("name", [SMALL, LAYERED])
def test_the_reference_codes_older_layout_is_imported(name):
    m = model_for(name, "legacy")
    older = foreign("reference", name, "legacy", 37).replace(m.root + m.seed, m.seed + m.root)
    Path("old").write_bytes(older)
    with imported("old", "reference", name) as key:
        assert key.sign(b"message") == m.sign(37, b"message")


def test_bouncy_castles_pkcs8_is_imported():
    source = shared("vectors/private-keys/bouncycastle-parent-XMSS-SHA2_10_256.p8")
    with imported(source, "bouncycastle") as key:
        assert (key.info().next_index, key.info().remaining) == (2, 1022)


def test_an_import_signs_only_once_it_is_told_its_past():
    Path("old").write_bytes(foreign("botan", SMALL, "legacy", 5))
    line = "import old --format botan --no-passphrase --key"
    run(f"{line} key --unused 6:64")
    assert sign("key") == 6
    run(f"{line} second-job --record empty")
    with pytest.raises(UnknownPast):
        sign("second-job", record="empty")
    assert "below 5 as spent" in run(f"{line} again --unused 4:64", 2).err
    assert "index 6 used" in run(f"{line} again --unused 6:64", 2).err


def test_a_bouncy_castle_shard_gets_only_its_own_indices():
    name = "XMSS-SHA2_10_256"
    line = f"--format bouncycastle --params {name} --no-passphrase --key key --unused".split()
    shard, spent = (
        shared(f"vectors/private-keys/bouncycastle-{which}-{name}.bin")
        for which in ("shard", "spent")
    )
    assert "used up" in run(["import", spent, *line, "2:1024"], 2).err
    assert "no index from 2 on" in run(["import", shard, *line, "0:1024"], 2).err
    run(["import", shard, *line[:-1]])
    assert span("key") == (0, 2)


@pytest.mark.parametrize(
    ("change", "form", "params", "cause"),
    [
        (lambda key: key, "reference", None, "Add --params"),
        (lambda key: key, "reference", "XMSS-SHA2_10_256", "OID is not"),
        (lambda key: key, "bouncycastle", SMALL, "not in the format"),
        (lambda key: key, "botan", None, "format"),
        (lambda key: key[:100], "reference", SMALL, "too few"),
        (lambda key: key[:8] + b"!" + key[9:], "reference", SMALL, "do not give its root"),
        (lambda key: key[:4] + (64).to_bytes(4) + key[8:], "reference", SMALL, "used up"),
    ],
)
def test_a_key_that_does_not_fit_is_not_imported(change, form, params, cause):
    Path("old").write_bytes(change(foreign("reference", SMALL, "sp800-208", 0)))
    with pytest.raises(FormatError, match=cause):
        imported("old", form, params)
    assert not Path("key").exists()


def botan(*arguments):
    return subprocess.check_output([program("botan"), *arguments])


@pytest.mark.long
@pytest.mark.parametrize("name", ["XMSS-SHA2_10_256", "XMSS-SHAKE_10_256"])
def test_signatures_go_both_ways_with_botan(name):
    Path("file").write_bytes(b"message")
    Path("other").write_bytes(b"another")
    Path("botan.key").write_bytes(botan("keygen", "--algo=XMSS", f"--params={name}"))
    Path("botan.pub").write_bytes(botan("pkcs8", "--pub-out", "botan.key"))
    Path("file.sig").write_bytes(botan("sign", "botan.key", "file"))
    run("verify --pub botan.pub file")

    with SigningKey.generate("new", name, passphrase=None) as key:
        Path("new.sig").write_bytes(base64.b64encode(key.sign(Path("file"))))
    for form in ("botan-der", "botan"):
        Path("new.pub").write_bytes(key.public_key.export(form))
        assert botan("verify", "new.pub", "file", "new.sig") == b"Signature is valid\n"
    assert botan("verify", "new.pub", "other", "new.sig") == b"Signature is invalid\n"

    with imported("botan.key", "botan") as key:
        assert key.sign(Path("file")) == base64.b64decode(botan("sign", "botan.key", "file"))
    Path("locked.key").write_bytes(botan("pkcs8", "--pass-out=secret", "botan.key"))
    with pytest.raises(PassphraseError, match="encrypted"):
        imported("locked.key", "botan", path="locked")
