"""The private keys of other tools. Their traversal state is ignored: it is rebuilt."""

from dataclasses import dataclass, field
from io import BytesIO
from typing import Literal

from ..errors import FormatError
from ..files import SQLITE_MARKER
from ..native.signer import Derivation
from ..params import Params
from . import armour, der

ImportFormat = Literal["botan", "reference", "bouncycastle"]

_LAYOUTS: dict[ImportFormat, str] = {
    "botan": "oid root pub_seed index sk_prf sk_seed",
    "reference": "oid index sk_seed sk_prf root pub_seed",
    "bouncycastle": "index sk_seed sk_prf pub_seed root",
}

# Botan's key ends with its derivation. The other two have changed theirs without a marker, and the
# root tells which it was.
_BOTAN_DERIVATIONS: dict[bytes, Derivation] = {b"": "legacy", b"\1": "legacy", b"\2": "sp800-208"}


@dataclass(frozen=True)
class ForeignKey:
    params: Params
    index: int
    root: bytes
    derivations: tuple[Derivation, ...]  # the likeliest first
    seeds: bytes = field(repr=False)


def _content(data: bytes, form: ImportFormat) -> tuple[bytes, bool | None]:
    """The key's bytes, and whether its wrapper, if any, says XMSS^MT."""
    if data.startswith(SQLITE_MARKER):
        raise FormatError("it is a Winterleaf key already. To use it here, run `winterleaf adopt`")
    blocks = [b for b in armour.unwrap(data) if not b.label or b.label.endswith("PRIVATE KEY")]
    if len(blocks) != 1:
        raise FormatError(f"it holds {len(blocks)} private keys. Give a file with one")
    label, content = blocks[0]
    if form != "botan" and label:
        raise FormatError(f"it is PKCS #8, but --format {form} takes that tool's raw key")
    if form != "botan" or not der.is_der(content):
        return content, None
    key = der.read_key(content)
    if not key.private:
        raise FormatError("it is a public key. Give the private one")
    return key.raw, key.multi_tree


def read_private_key(data: bytes, form: ImportFormat, params: Params | None) -> ForeignKey:
    if form not in _LAYOUTS:
        raise FormatError(f"{form!r} is not an import format; choose from {', '.join(_LAYOUTS)}")
    content, multi_tree = _content(data, form)
    if form == "botan" and not params:
        params = Params.from_oid(int.from_bytes(content[:4]), multi_tree=bool(multi_tree))
    if not params:
        raise FormatError(f"a key in the format {form} does not name its set. Add --params")

    sizes = {"oid": 4, "index": params.index_bytes}
    stream = BytesIO(content)
    fields = {name: stream.read(sizes.get(name, params.n)) for name in _LAYOUTS[form].split()}
    if any(len(value) != sizes.get(name, params.n) for name, value in fields.items()):
        raise FormatError(f"its {len(content)} bytes are too few for a private key of {params}")
    if "oid" in fields and int.from_bytes(fields["oid"]) != params.oid:
        raise FormatError(f"its OID is not that of {params}. Check --params and --format")
    index = int.from_bytes(fields["index"])
    if index >= params.capacity:
        raise FormatError(f"its index is {index}: it is used up, or not in the format {form}")

    derivations: tuple[Derivation, ...]
    if form != "botan":
        derivations = ("sp800-208", "legacy") if form == "reference" else ("legacy", "sp800-208")
    elif (ending := stream.read()) in _BOTAN_DERIVATIONS:
        derivations = (_BOTAN_DERIVATIONS[ending],)
    else:
        raise FormatError(f"it does not end as a Botan key of {params} does. Check --format")
    seeds = fields["sk_seed"] + fields["sk_prf"] + fields["pub_seed"]
    return ForeignKey(params, index, fields["root"], derivations, seeds)
