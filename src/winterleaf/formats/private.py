"""The private keys of other tools. Their traversal state is rebuilt, and not imported."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from io import BytesIO
from itertools import product
from typing import Literal, get_args

from ..errors import FormatError, PassphraseError
from ..mode import Prehash
from ..native.signer import Derivation
from ..params import Params, Scheme
from . import armour, der, lms, own_keys, public

ImportFormat = Literal["botan", "reference", "bouncycastle", "hash-sigs", "wolfboot", "pkcs8"]

# What follows the OID of XMSS, which Bouncy Castle writes only inside PKCS #8.
_LAYOUTS: dict[ImportFormat, list[str]] = {
    "botan": ["root pub_seed index sk_prf sk_seed"],
    "reference": [
        "index sk_seed sk_prf root pub_seed",
        "index sk_seed sk_prf pub_seed root",  # before December 2018
    ],
    "bouncycastle": ["index sk_seed sk_prf pub_seed root"],
}

# Botan's key ends with its derivation. The other two have changed theirs without a marker.
_BOTAN_DERIVATIONS: dict[bytes, Derivation] = {b"": "legacy", b"\1": "legacy", b"\2": "sp800-208"}

# Where Bouncy Castle's traversal state has its maxIndex, by the state's marker.
_MAX_INDEX = {b"BDS\0": slice(16, 20), b"BDM\0": slice(8, 16)}


@dataclass(frozen=True)
class ForeignKey:
    """One reading of a file. It is the right one if its seeds give its root, where it has one."""

    params: Params
    index: int
    end: int | None  # it owns the indices below this; None if it may be a shard, and does not say
    root: bytes | None
    derivation: Derivation
    seeds: bytes = field(repr=False)
    prehash: Prehash | None = None


_Passphrase = str | bytes | Callable[[], str | bytes | None] | None


def read_private_key(
    data: bytes, form: ImportFormat, params: Params | None, passphrase: _Passphrase = None
) -> list[ForeignKey]:
    """Every way to read the file, the likeliest first. They share their set, index and end."""
    if form not in (forms := get_args(ImportFormat)):
        raise FormatError(f"{form!r} is not an import format; choose from {', '.join(forms)}")
    block = _decrypted(_only_key(data), passphrase)
    if form == "pkcs8":
        return [_read_slh_dsa(block, params)]
    if form == "wolfboot":
        return _read_wolfboot(block.data, params)
    if hss := _read_hss(block, form, params):
        return [hss]
    params, content = _set_and_content(block, form, params)
    if form == "bouncycastle" and params.n == 24:
        raise FormatError(
            f"Bouncy Castle pads the hashes of {params}, and of every set with n = 24, otherwise "
            "than SP 800-208. No other tool can sign with such a key, so make a new one"
        )
    readings = []
    for position, layout in enumerate(_LAYOUTS[form]):
        fields, rest = _split(content, layout, params)
        index = _index(fields["index"], form, params)
        end = _shard_end(rest, index, params) if form == "bouncycastle" else params.capacity
        seeds = fields["sk_seed"] + fields["sk_prf"] + fields["pub_seed"]
        for derivation in _derivations(form, rest, params, older=position > 0):
            readings.append(ForeignKey(params, index, end, fields["root"], derivation, seeds))
    return readings


def _only_key(data: bytes) -> armour.Block:
    own_keys.refuse(data, "What is a Winterleaf key already needs no import")
    blocks = [b for b in armour.unwrap(data) if not b.label or b.label.endswith("PRIVATE KEY")]
    if len(blocks) != 1:
        raise FormatError(f"it holds {len(blocks)} private keys. Give a file with one")
    return blocks[0]


def _decrypted(block: armour.Block, passphrase: _Passphrase) -> armour.Block:
    if block.label == armour.ENCRYPTED_KEY and not block.data:  # in the manner of RFC 1421
        raise FormatError(
            f"{der.ENCRYPTED}, of an old kind. Convert it with `openssl pkcs8 -topk8`"
        )
    if not (der.is_whole(block.data) and der.is_encrypted(block.data)):
        return block
    from . import pkcs8

    if (secret := passphrase() if callable(passphrase) else passphrase) is None:
        raise PassphraseError(
            "the key to import is encrypted. Give its passphrase at a terminal, or with "
            "--source-passphrase-file."
        )
    return armour.Block("PRIVATE KEY", pkcs8.decrypt(block.data, secret))


def _read_slh_dsa(block: armour.Block, named: Params | None) -> ForeignKey:
    """RFC 9909, section 7."""
    key = der.read_key(block.data)
    if not key.private:
        raise FormatError("it is a public key. Give the private one")
    if not (params := key.params):
        raise FormatError(
            f"it is a key of {key.scheme}, which each tool lays out in its own way. Name the tool "
            "that wrote it with --format"
        )
    if named not in (None, params):
        raise FormatError(f"it is a key of {params}, not {named}. Correct or drop --params")
    if len(key.raw) != 4 * params.n:
        raise FormatError(
            f"its key has {len(key.raw)} bytes, and one of {params} has {4 * params.n}"
        )
    seeds, root = key.raw[: -params.n], key.raw[-params.n :]
    return ForeignKey(params, 0, None, root, "sp800-208", seeds, key.prehash)


def _read_wolfboot(data: bytes, named: Params | None) -> list[ForeignKey]:
    """It is the key of hash-sigs or of the reference code, and then the public key."""
    readings: list[tuple[bytes, ImportFormat, Params | None, bytes]] = []
    schemes: tuple[Scheme, ...] = "HSS", "XMSS", "XMSS^MT"
    for scheme, size in product(schemes, der.RAW_SIZES):
        own, raw = data[:-size], data[-size:]
        with suppress(FormatError):
            params = public.params_of(raw, scheme)
            if scheme == "HSS" and params.pub_seed_in(raw) == own[-16:]:
                readings = [(own, "hash-sigs", named, params.root_in(raw))]
            elif scheme != "HSS" and own[params.index_bytes + 2 * params.n :].startswith(raw[4:]):
                readings += [(raw[:4] + own, "reference", params, params.root_in(raw))]
    readings = [each for each in readings if named in (None, each[2])]
    if not readings:
        raise FormatError(
            f"it is not a private key of wolfBoot's for {named or 'XMSS or LMS'}, which ends with "
            "its public key, or it is used up. Check --format"
        )
    return [
        replace(key, root=root)
        for own, form, params, root in readings
        for key in read_private_key(own, form, params)
    ]


def _read_hss(block: armour.Block, form: ImportFormat, named: Params | None) -> ForeignKey | None:
    """None if neither the format, the file nor the named set says that it is a key of HSS."""
    content, is_hss = block.data, bool(named and named.scheme == "HSS")
    if (block.label or der.is_whole(content)) and (key := der.read_key(content)).private:
        content, is_hss = key.raw, key.scheme == "HSS"
        if key.params:
            raise FormatError(f"it is a key of {key.params}, which is --format pkcs8")
    if form != "hash-sigs" and lms.is_hash_sigs(content):
        raise FormatError("it looks like a key of hash-sigs, which is --format hash-sigs")
    if form == "hash-sigs":
        params, index, seeds = lms.read_hash_sigs(content)
    elif form == "botan" and (found := lms.read_botan(content)):
        params, index, seeds = found
    elif is_hss:
        raise FormatError(
            f"it is not a key of HSS in the format {form}. Those of hash-sigs and Botan are read"
        )
    else:
        return None
    if named not in (None, params, params.public):
        raise FormatError(f"it is a key of {params}, not {named}. Correct or drop --params")
    if index >= params.capacity:
        raise FormatError("it is used up, and has no index left to import")
    return ForeignKey(params, index, params.capacity, None, "sp800-208", seeds)


def _set_and_content(
    block: armour.Block, form: ImportFormat, params: Params | None
) -> tuple[Params, bytes]:
    """The key's set, and what follows its OID."""
    content, multi_tree = block.data, bool(params and params.multi_tree)
    if block.label or _is_pkcs8(content, params if form == "bouncycastle" else None):
        key = der.read_key(content)
        if not key.private:
            raise FormatError("it is a public key. Give the private one")
        if form == "reference":
            raise FormatError("it is PKCS #8, which is --format botan or bouncycastle")
        content, multi_tree = key.raw, key.scheme == "XMSS^MT"
    elif form != "botan" and not params:
        raise FormatError(f"a raw key in the format {form} does not name its set. Add --params")
    elif form == "bouncycastle" and params:
        return params, content

    oid = int.from_bytes(content[:4])
    params = params or Params.from_oid(oid, multi_tree=multi_tree)
    if (oid, multi_tree) != (params.oid, params.multi_tree) or params.scheme in ("HSS", "SLH-DSA"):
        raise FormatError(f"its OID is not that of {params}. Check --params and --format")
    return params, content[4:]


def _is_pkcs8(content: bytes, index_first: Params | None) -> bool:
    """A raw key that starts with an index of 40 bits can start as DER does."""
    if index_first and (index_first.index_of(content) or 0) < index_first.capacity:
        return der.is_whole(content)
    return der.is_der(content)


def _split(content: bytes, layout: str, params: Params) -> tuple[dict[str, bytes], bytes]:
    if len(content) < params.index_bytes + 4 * params.n:
        raise FormatError(f"its bytes are too few for a private key of {params}")
    stream, sizes = BytesIO(content), {"index": params.index_bytes}
    return {name: stream.read(sizes.get(name, params.n)) for name in layout.split()}, stream.read()


def _index(stored: bytes, form: ImportFormat, params: Params) -> int:
    index = int.from_bytes(stored)
    # The reference code's mark, all ones, is also the last index where h is 40.
    if index == params.capacity or (form == "reference" and set(stored) == {0xFF}):
        raise FormatError("it is used up, and has no index left to import")
    if index > params.capacity:
        raise FormatError(
            f"it is not in the format {form}, or not a key of {params}: its index would be "
            f"{index:,}. Check --format and --params"
        )
    return index


def _shard_end(state: bytes, index: int, params: Params) -> int | None:
    """A shard owns the indices up to its maxIndex, and its parent goes on above that."""
    position = _MAX_INDEX.get(state[:4])
    if not position or len(state) < position.stop:
        return None
    end = int.from_bytes(state[position]) + 1
    if end > params.capacity:
        raise FormatError(f"its last index is {end - 1:,}: it is damaged, or not a key of {params}")
    if index >= end:
        raise FormatError(
            f"it is a shard that is used up: its last index was {end - 1:,}, and the rest are "
            "its parent's"
        )
    return end


def _derivations(
    form: ImportFormat, ending: bytes, params: Params, *, older: bool
) -> list[Derivation]:
    if form != "botan":
        current = form == "reference" and not older
        return ["sp800-208", "legacy"] if current else ["legacy", "sp800-208"]
    if ending not in _BOTAN_DERIVATIONS:
        raise FormatError(f"it does not end as a Botan key of {params} does. Check --format")
    return [_BOTAN_DERIVATIONS[ending]]
