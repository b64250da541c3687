"""What the reader makes of other tools' private keys. test_interop.py imports them."""

import pytest
from asn1crypto import core, parser, pem
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from winterleaf import FormatError, Params, PassphraseError, PublicKey
from winterleaf.formats.private import read_private_key

from ..support import shared

XMSS, XMSSMT = Params.named("XMSS-SHA2_10_256"), Params.named("XMSSMT-SHA2_40/8_256")


def sample(name, suffix="bin"):
    return shared(f"vectors/private-keys/bouncycastle-{name}-{XMSS}.{suffix}").read_bytes()


def bouncy_castle(params, index, last=None, state=None):
    if state is None:
        start = b"BDM\0" + bytes(4) if params.multi_tree else b"BDS\0" + bytes(12)
        state = start + last.to_bytes(8 if params.multi_tree else 4) + bytes(40)
    return index.to_bytes(params.index_bytes) + bytes(range(128))[: 4 * params.n] + state


def pkcs8(params, key, oid=None):
    oid = oid or f"1.3.6.1.5.5.7.6.{34 + params.multi_tree}"
    algorithm = parser.emit(0, 1, 16, core.ObjectIdentifier(oid).dump())
    content = core.OctetString(core.OctetString(params.oid.to_bytes(4) + key).dump())
    return parser.emit(0, 1, 16, core.Integer(0).dump() + algorithm + content.dump())


def owned(data, params=None, form="bouncycastle"):
    (only,) = {(key.index, key.end) for key in read_private_key(data, form, params)}
    return only


def test_a_real_shard_and_its_parent_own_different_indices():
    assert owned(sample("shard"), XMSS) == (0, 2)
    assert owned(sample("parent"), XMSS) == (2, 1024)
    with pytest.raises(FormatError, match="shard that is used up"):
        owned(sample("spent"), XMSS)


def test_bouncy_castles_pkcs8_is_the_same_key_and_names_its_set():
    der, expected = sample("parent", "p8"), read_private_key(sample("parent"), "bouncycastle", XMSS)
    for data in (der, pem.armor("PRIVATE KEY", der)):
        for params in (None, XMSS):
            assert read_private_key(data, "bouncycastle", params) == expected
    for other in ("XMSS-SHA2_16_256", "XMSSMT-SHA2_20/2_256"):  # the second has the same number
        with pytest.raises(FormatError, match="OID is not"):
            owned(der, Params.named(other))


@pytest.mark.parametrize(
    ("params", "index"), [(XMSS, 7), (XMSSMT, 7), (XMSSMT, 0x30 << 32), (XMSSMT, 2**40 - 2)]
)
def test_a_shard_ends_after_its_max_index(params, index):
    for last in (index, params.capacity - 1):
        key = bouncy_castle(params, index, last)
        assert owned(key, params) == owned(pkcs8(params, key)) == (index, last + 1)
    with pytest.raises(FormatError, match="used up"):
        owned(bouncy_castle(params, index, index - 1), params)
    with pytest.raises(FormatError, match="damaged"):
        owned(bouncy_castle(params, index, params.capacity), params)


@pytest.mark.parametrize("state", [b"\xac\xed\0\5sr\0$org.xmss.BDS\0" + bytes(99), b"BDS\0\0", b""])
def test_a_state_that_cannot_be_read_gives_no_end(state):
    assert owned(bouncy_castle(XMSS, 7, state=state), XMSS) == (7, None)


@pytest.mark.parametrize("params", [XMSS, XMSSMT, Params.named("XMSSMT-SHA2_20/2_256")], ids=str)
def test_the_reference_codes_mark_means_used_up(params):
    def reference(index):
        return params.oid.to_bytes(4) + index.to_bytes(params.index_bytes) + bytes(128)

    last_but_one = params.capacity - 2
    assert owned(reference(last_but_one), params, "reference") == (last_but_one, params.capacity)
    with pytest.raises(FormatError, match="it is used up"):
        owned(reference(256**params.index_bytes - 1), params, "reference")


def test_bouncy_castles_sets_with_n_24_are_named_as_the_cause():
    params = Params.named("XMSS-SHA2_10_192")
    key = bouncy_castle(params, 0, 1023)
    for data in (key, pkcs8(params, key)):
        with pytest.raises(FormatError, match=r"Bouncy Castle pads .* n = 24"):
            owned(data, params)


def test_an_older_bouncy_castles_pkcs8_is_named_as_the_cause():
    with pytest.raises(FormatError, match="older Bouncy Castle"):
        owned(pkcs8(XMSS, b"", "1.3.6.1.4.1.22554.2.2"))


@pytest.mark.parametrize(
    ("encoding", "form"), [("PEM", "PKCS8"), ("DER", "PKCS8"), ("PEM", "TraditionalOpenSSL")]
)
def test_an_encrypted_key_is_named_as_the_cause(encoding, form):
    data = ec.derive_private_key(7, ec.SECP256R1()).private_bytes(
        getattr(serialization.Encoding, encoding),
        getattr(serialization.PrivateFormat, form),
        serialization.BestAvailableEncryption(b"secret"),
    )
    for tool in ("botan", "reference", "bouncycastle"):
        with pytest.raises(
            PassphraseError if form == "PKCS8" else FormatError, match=r"is (an )?encrypted"
        ):
            read_private_key(data, tool, XMSS)
    with pytest.raises(FormatError, match="is an encrypted private key"):
        PublicKey.from_bytes(data)
