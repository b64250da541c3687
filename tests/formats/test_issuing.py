"""Making certificates and requests, and checking them against their issuers."""

import io
from datetime import timedelta
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, x25519
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from bench.software import peers
from winterleaf import Cms, FormatError, InvalidSignature, PublicKey, certificates, describe
from winterleaf.formats import names

from ..support import (
    LAYERED,
    SMALL,
    SMALL_LMS,
    STATELESS,
    generate,
    openssl,
    output,
    program,
    run,
    shared,
    snapshot,
)

ISSUE = "cert --key key --issuer root.crt"


def load(path):
    return x509.load_pem_x509_certificate(Path(path).read_bytes())


def value(certificate, kind):
    return certificate.extensions.get_extension_for_class(kind).value


def everyday_request(path, name="CN=Everyday"):
    builder = x509.CertificateSigningRequestBuilder(x509.Name.from_rfc4514_string(name))
    request = builder.sign(ec.generate_private_key(ec.SECP256R1()), hashes.SHA256())
    Path(path).write_bytes(request.public_bytes(Encoding.DER))
    return request


@pytest.mark.parametrize("name", [SMALL, LAYERED, SMALL_LMS, STATELESS])
def test_a_root_certifies_a_key_of_any_scheme_with_one_index_each(name):
    with generate(name) as key, generate("LMS_SHAKE_M32_H5_W1", "leaf", record="r") as leaf:
        run(["cert", "--key", "key", "--subject", "cn = Root, O=Example", "-o", "root.crt"])
        certificates.request(leaf, "CN=Leaf").save("leaf.csr")
        run(f"{ISSUE} --csr leaf.csr --days 30 -o leaf.crt")
        logged = [entry.name.partition(",")[0] for entry in key.log()]
        assert logged == [f"certificate for Common Name: {each}" for each in ("Root", "Leaf")]
        assert key.indices_in(".") == ([] if key.params.stateless else [0, 1])
    run("verify --pub root.crt root.crt leaf.crt")
    run("verify --pub leaf.crt leaf.csr")
    run("verify --pub leaf.crt leaf.crt", 1)
    assert PublicKey.load("leaf.crt") == leaf.public_key

    root, issued = load("root.crt"), load("leaf.crt")
    assert issued.issuer.rfc4514_string() == "CN=Root,O=Example"
    assert issued.not_valid_after_utc - issued.not_valid_before_utc == timedelta(30)
    assert [value(each, x509.BasicConstraints).ca for each in (root, issued)] == [True, False]
    assert [value(each, x509.KeyUsage).key_cert_sign for each in (root, issued)] == [True, False]
    assert [*value(issued, x509.ExtendedKeyUsage)] == [x509.ExtendedKeyUsageOID.CODE_SIGNING]
    named = value(issued, x509.AuthorityKeyIdentifier).key_identifier
    assert named == value(root, x509.SubjectKeyIdentifier).digest


def test_an_everyday_key_is_certified_from_its_request_or_by_itself(key):
    certificates.self_signed(key, "CN=Root", days=100).save("root.crt")
    request = everyday_request("csr")
    run(f"{ISSUE} --csr csr -o ec.crt")
    assert load("ec.crt").public_key() == request.public_key()
    assert load("ec.crt").not_valid_after_utc == load("root.crt").not_valid_after_utc
    assert describe("ec.crt")["issuer"] == "Common Name: Root"
    assert describe("csr")["kind"] == "certificate request"

    agreeing = x25519.X25519PrivateKey.generate().public_key()
    Path("x").write_bytes(agreeing.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo))
    run(f"{ISSUE} --subject serialNumber=17 --subject-key x --purpose device -o x.der")
    device = x509.load_der_x509_certificate(Path("x.der").read_bytes())
    assert device.public_key() == agreeing
    assert [*value(device, x509.ExtendedKeyUsage)] == [x509.ExtendedKeyUsageOID.CLIENT_AUTH]
    assert key.public_key.verify_files(["ec.crt", "x.der"]) == [1, 2]


def test_a_request_that_names_another_algorithm_than_its_key_s_is_refused(key):
    certificates.self_signed(key, "CN=Root").save("root.crt")
    with generate(SMALL_LMS, "other", record="r") as other:
        request = certificates.request(other, "CN=Everyday").sign("der")
    before, hss, after = request.rpartition(bytes.fromhex("2a864886f70d0109100311"))
    Path("csr").write_bytes(before + hss[:-1] + b"\x12" + after)  # no signature covers this byte
    assert "signature" in run(f"{ISSUE} --csr csr -o new.crt", 2).err


def test_whatever_can_be_refused_is_refused_before_an_index_is_spent(key):
    certificates.self_signed(key, "CN=Root", days=100).save("root.crt")
    certificates.self_signed(key, "CN=Root", purpose="code-signing").save("signer.crt")
    with generate(SMALL_LMS, "other", record="r") as other:
        certificates.self_signed(other, "CN=Other").save("other.crt")
        own = certificates.request(other, "CN=Everyday").sign("der")
    request, _ = everyday_request("csr"), everyday_request("twin", "CN=root")
    for name, data in ("altered", Path("csr").read_bytes()), ("altered-lms", own):
        Path(name).write_bytes(data.replace(b"Everyday", b"Everybod"))
    point = request.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    Path("off-curve").write_bytes(point[:-1] + bytes([point[-1] ^ 1]))
    Path("renamed").write_bytes(
        load("root.crt").public_bytes(Encoding.DER).replace(b"Root", b"Boot", 1)
    )
    before = snapshot()
    for line, cause in {
        f"{ISSUE} --csr altered -o x": "own signature",
        f"{ISSUE} --csr altered-lms -o x": "own signature",
        f"{ISSUE} --subject CN=A --subject-key off-curve -o x": "damaged",
        "cert --key key --csr csr --issuer renamed -o x": "self-signature",
        "cert --key key --subject CN=Other -o root.crt": "--force",
        f"{ISSUE} --csr twin -o x": "issuer's name",
        f"{ISSUE} --csr other.crt -o x": "is a certificate",
        f"{ISSUE} --csr csr --days 200 -o x": "issuer's ends",
        f"{ISSUE} --csr csr --days 0 -o x": "from 1",
        f"{ISSUE} --csr csr -o signer.crt": "--force",
        f"{ISSUE} --csr csr -o root.crt --force": "also an input",
        f"{ISSUE} --csr csr -o key --force": "private key",
        f"{ISSUE} --subject CN=A -o x": "--issuer goes with",
        "cert --key key --csr csr --issuer other.crt -o x": "no certificate",
        "cert --key key --csr csr --issuer signer.crt -o x": "sign certificates",
        "cert --key key --subject Root -o x": "is not a name",
        "cert --key key --subject CN=A --days 99999999999 -o x": "from 1",
        "cert --key key --subject CN=A --request -o root.crt": "--force",
        "cert --key key --subject CN=A -o missing/x": "No such file",
    }.items():
        assert cause in run(line, 2).err
    assert snapshot() == before


def test_a_name_reads_alike_however_it_is_typed_and_its_text_stays_text():
    expected = x509.Name.from_rfc4514_string(r"CN=Ünit\, 7/8,O=Ex").public_bytes()
    for text in r"CN=Ünit\, 7/8,O=Ex", r" cn = Ünit\, 7/8, o=Ex", r"/O=Ex/CN=Ünit, 7\/8":
        assert names.encode(text) == expected
    for text in (
        "",
        "CN=",
        "C=Germany",
        "XX=1",
        "CN=a\nb",
        "CN=a,b",
        "serialNumber=a_b",
        "CN=" + "a" * 5000,
    ):
        with pytest.raises(FormatError, match="name"):
            names.encode(text)


def test_the_certificates_of_others_are_valid_until_a_byte_changes():
    from winterleaf.formats import envelopes

    for path in shared("vectors/certificates").iterdir():
        key = PublicKey.load(path, check_certificate=False)
        key.verify_file(path)
        data = bytearray(envelopes.binary("x509", path.read_bytes()))
        data[17] ^= 1
        Path("altered").write_bytes(data)
        with pytest.raises(InvalidSignature):
            key.verify_file("altered")


def test_every_length_is_written_and_read_as_it_is():
    """asn1crypto treats a length that ends in the byte 0x80 as indefinite."""
    with generate("LMS_SHA256_M24_H10_W1") as key:
        for size in range(256):
            Path("crt").write_bytes(certificates.self_signed(key, "O=a" + "a" * size).sign("der"))
            assert PublicKey.load("crt").verify_file("crt") == 2 * size
            unsigned = Cms("crt").prepare(key.public_key, b"")
            signature = io.BytesIO(unsigned.finish(key.sign(unsigned.message)))
            key.public_key.verify_file(io.BytesIO(), signature, form="cms")


def test_a_chain_is_not_called_valid_for_its_first_certificate(key):
    Path("chain").write_bytes(certificates.self_signed(key, "CN=Root").sign() * 2)
    assert "2 PEM blocks" in run("verify --pub pub chain", 2).err


@pytest.mark.long
def test_a_chain_goes_both_ways_with_openssl():
    with generate(STATELESS) as key, generate("SLH-DSA-SHAKE-128f", "leaf", record="r") as leaf:
        key.save_private("p8", passphrase=None)
        certificates.self_signed(key, "CN=Root").save("root.crt")
        certificates.request(leaf, "CN=Leaf").save("leaf.csr")
    openssl("req -new -newkey ML-DSA-44 -nodes -keyout k -subj /CN=Lattice -out lattice.csr")
    openssl("req -new -newkey SLH-DSA-SHA2-128f -nodes -keyout k -subj /CN=Theirs -out theirs.csr")
    for name in "leaf", "lattice", "theirs":
        run(f"{ISSUE} --csr {name}.csr -o {name}.crt")
        assert "OK" in openssl(f"verify -x509_strict -purpose codesign -CAfile root.crt {name}.crt")
    openssl("x509 -req -in leaf.csr -CA root.crt -CAkey p8 -out by-openssl.crt")
    run("verify --pub root.crt by-openssl.crt")
    run("sign --key leaf --record r --format cms --cert leaf.crt root.crt -o p7s")
    files = "-inform DER -in p7s -content root.crt -CAfile root.crt"
    openssl(f"cms -verify -binary {files} -purpose codesign")


@pytest.mark.long
@pytest.mark.parametrize("name", ["LMS_SHA256_M32_H5_W4_H5_W8", "LMS_SHAKE_M24_H5_W4", STATELESS])
def test_certificates_and_cms_go_both_ways_with_bouncy_castle(name):
    program("mvn"), program("java")
    Path("file").write_bytes(b"content")
    with generate(name) as key:
        certificates.self_signed(key, "CN=Ours").save("ours.der")
        certificates.request(key, "CN=Ours").save("ours-request.der")
    run("sign --key key --format cms --cert ours.der file")
    jars = ":".join(str(peers.bouncy_castle_jar(part)) for part in ("prov", "pkix", "util"))
    driver = Path(__file__).with_name("BouncyCastlePkix.java")
    assert output("java", "-cp", jars, driver, key.params.scheme).split() == ["true"] * 3
    theirs = PublicKey.load("theirs.der")
    assert certificates.Subject.of_request("theirs-request.der").key_info
    for form in "detached", "attached", "direct":
        theirs.verify_file("file", form, form="cms")
    theirs.verify_file("attached", form="cms")
