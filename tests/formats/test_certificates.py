"""A certificate gives its key only while it is in date and whole."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from asn1crypto import core, parser, pem, x509

from winterleaf import FormatError, PublicKey
from winterleaf.formats import certificate

from ..support import SMALL, run, shared, sign_at, signer_for

PAST, FUTURE = "20010203040506Z", "99991231235959Z"


@pytest.fixture(scope="module")
def signer():
    return signer_for(SMALL)[0]


@pytest.fixture(scope="module")
def public_key(signer):
    return PublicKey(signer.params, signer_for(SMALL)[1])


@pytest.fixture
def issue(signer, public_key):
    def sequence(*members):
        return parser.emit(0, 1, 16, b"".join(members))

    def make(start=PAST, end=FUTURE, issuer="Release", signature=None):
        info = public_key.export("der")
        algorithm = core.Sequence.load(info)[0].dump()
        names = [x509.Name.build({"common_name": name}).dump() for name in (issuer, "Release")]
        validity = sequence(*(parser.emit(0, 0, 24, time.encode()) for time in (start, end)))
        signed = sequence(core.Integer(1).dump(), algorithm, names[0], validity, names[1], info)
        bits = core.OctetBitString(signature or sign_at(signer, 0, signed))
        return sequence(signed, algorithm, bits.dump())

    return make


ZEROES = bytes(2372)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"end": PAST}, "expired on 2001-02-03 at 04:05:06 UTC"),
        ({"end": PAST, "signature": ZEROES}, "expired on 2001-02-03"),
        ({"end": PAST, "issuer": "Another"}, "expired on 2001-02-03"),
        ({"start": FUTURE}, "not valid before 9999-12-31 at 23:59:59 UTC"),
        ({"signature": ZEROES}, "fails its own self-signature"),
        ({"signature": b"short"}, "fails its own self-signature"),
        ({"signature": ZEROES, "issuer": "RELEASE "}, "fails its own self-signature"),
        ({"end": "soon"}, "DER is damaged"),
        ({"end": FUTURE[:-1]}, "DER is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_certificate_gives_its_key_only_on_request(issue, public_key, changes, cause):
    der = issue(**changes)
    for data in (
        der,
        pem.armor("CERTIFICATE", der),
        public_key.export() + pem.armor("CERTIFICATE", der),
    ):
        with pytest.raises(FormatError, match=cause):
            PublicKey.from_bytes(data)
        assert PublicKey.from_bytes(data, check_certificate=False) == public_key


def test_a_good_certificate_gives_its_key(issue, public_key):
    assert PublicKey.from_bytes(issue()) == public_key
    assert PublicKey.from_bytes(issue(issuer="Another", signature=ZEROES)) == public_key


def test_a_changed_key_or_date_breaks_the_self_signature(issue, public_key):
    for old, new in ((public_key.root, bytes(32)), (b"9999", b"9998")):
        with pytest.raises(FormatError, match="self-signature"):
            PublicKey.from_bytes(issue().replace(old, new, 1))


def test_verify_refuses_an_expired_certificate_and_export_takes_its_key(issue, signer):
    Path("cert").write_bytes(issue(end=PAST))
    Path("file").write_bytes(b"message")
    Path("file.sig").write_bytes(sign_at(signer, 1, b"message"))
    assert "expired on 2001-02-03" in run("verify --pub cert file", 2).err
    run("export cert --format pem -o taken")
    run("verify --pub taken file")


@pytest.mark.parametrize(
    ("name", "last"),
    [
        ("botan-bouncycastle-xmss", "2019-10-08 04:46:04"),
        ("botan-isara-xmss", "2019-11-06 18:40:00"),
        ("bouncycastle-xmss3", "2020-10-13 09:25:23"),
        ("rfc9802-xmss", "2034-07-08 08:27:24"),
        ("rfc9802-xmssmt", "2034-07-08 08:28:04"),
    ],
)
def test_a_real_certificate_passes_up_to_its_last_second(name, last):
    der = pem.unarmor(shared(f"vectors/certificates/{name}.pem").read_bytes())[2]
    verify = PublicKey.from_bytes(der, check_certificate=False).verify
    now = datetime.fromisoformat(last).replace(tzinfo=UTC)
    certificate.Certificate(der).check(verify, now)
    with pytest.raises(FormatError, match=f"expired on {last[:10]}"):
        certificate.Certificate(der).check(verify, now + timedelta(seconds=1))
    with pytest.raises(FormatError, match="self-signature"):
        certificate.Certificate(der[:-1] + bytes([der[-1] ^ 1])).check(verify, now)
