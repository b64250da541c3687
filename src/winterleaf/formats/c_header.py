"""A public key as a C header, for a bootloader."""

import re

from ..errors import FormatError
from ..params import HssParams, Params

DEFAULT_NAME = "winterleaf_public_key"

_LONGEST_NAME = 47  # with _SIGNATURE_BYTES, the 63 characters that every C compiler tells apart
_KEYWORD = re.compile(  # of C23, and of C++, in which firmware is written too
    "align(as|of)|and(_eq)?|asm|auto|bit(and|or)|bool|break|case|catch|char((8|16|32)_t)?|class"
    "|co_(await|return|yield)|compl|concept|const(eval|expr|init)?|continue|decltype|default"
    "|(const|dynamic|reinterpret|static)_cast|delete|do|double|else|enum|explicit|export|extern"
    "|false|float|for|friend|goto|if|inline|int|long|mutable|namespace|new|noexcept|not(_eq)?"
    "|nullptr|operator|x?or(_eq)?|private|protected|public|register|requires|restrict|return|short"
    "|(un)?signed|sizeof|static(_assert)?|struct|switch|template|this|thread_local|throw|true|try"
    "|type(def|id|name|of|of_unqual)|union|using|virtual|void|volatile|wchar_t|while"
)

# The include guard holds the key, so two keys under one name are an error rather than one key.
_TEMPLATE = """\
/* {params.public} public key: {parts}.
 * A build that fixes its parameter set needs: {flags} */
#ifndef {macro}_{mark}
#define {macro}_{mark}

#define {macro}_SCHEME {scheme}
#define {macro}_BYTES {params.public_key_bytes}
{signature_bytes}

static const unsigned char {name}[{macro}_BYTES] = {{
{rows}}};

#ifdef WLF_FIXED_FAMILY
#include <winterleaf/fixed.h>
#ifdef __cplusplus
static_assert(
#else
_Static_assert(
#endif
    {same},
    "{name} is a key of {params}. Build with {flags}");
#endif

#endif
"""

_PARTS = {"HSS": "L, two types, I, root", "SLH-DSA": "PK.seed, PK.root"}

_NO_SIZE = """\
/* The key does not tell its lower levels, nor so the size of a signature. To get
 * {macro}_SIGNATURE_BYTES, export it again, and name all levels with --params. */"""


def check_name(name: str) -> None:
    if len(name) > _LONGEST_NAME:
        raise FormatError(f"a key's name has at most {_LONGEST_NAME} characters, not {len(name):,}")
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_]*", name):
        raise FormatError(
            f"{name!r} cannot name a key in C; start with a letter, and go on with letters, digits "
            "and _, as in release_key"
        )
    if _KEYWORD.fullmatch(name):
        raise FormatError(f"{name!r} is a keyword of C or C++; try {name}_key")
    if f"{name}_".lower().startswith("wlf_"):
        raise FormatError(f"{name!r} starts as the library's own names do; choose another")


def fixed_macros(params: Params) -> dict[str, object]:
    """The values of the WLF_FIXED_ macros that build the library for this set alone."""
    if params.stateless:
        family = params.name[:-1].replace("-", "_")
    elif params.scheme != "HSS":
        function, _, n_bits = params.name.partition("-")[2].split("_")[:3]
        family = f"{function}_{n_bits}"
    elif params.standard:
        family = params.name.partition("_H")[0]
    else:
        raise FormatError(
            f"{params} has two hashes, and a build for one parameter set has only one"
        )
    log_w, h = params.w.bit_length() - 1, params.d * max(params.heights)
    if isinstance(params, HssParams):  # buffers must hold the largest of the levels
        log_w = min(1 << (lmots - 1) % 4 for _, lmots in params.types)
    return {"FAMILY": f"WLF_{family}", "H": h, "D": params.d, "LOG_W": log_w}


def rows(data: bytes) -> str:
    """The lines of an array's initialiser."""
    cut = (data[start : start + 12] for start in range(0, len(data), 12))
    return "".join(f"    {' '.join(f'0x{byte:02x},' for byte in row)}\n" for row in cut)


def fields(params: Params, raw: bytes, name: str) -> dict[str, object]:
    """What a template needs to spell a key in C."""
    scheme = params.name if params.stateless else params.scheme
    return {
        "params": params,
        "name": name,
        "macro": name.upper(),
        "mark": params.root_in(raw)[:8].hex().upper(),
        "scheme": f"WLF_{scheme.upper().replace('^', '').replace('-', '_')}",
        "parts": _PARTS.get(params.scheme, "OID, root, PUB_SEED"),
        "signature_bytes": f"#define {name.upper()}_SIGNATURE_BYTES {params.signature_bytes}"
        if params.signature_bytes
        else _NO_SIZE.format(macro=name.upper()),
        "rows": rows(raw),
    }


def write(params: Params, raw: bytes, name: str | None = None) -> bytes:
    """The array `name`, its scheme and sizes as macros, and a check of the WLF_FIXED_ macros."""
    check_name(name := DEFAULT_NAME if name is None else name)
    fixed = fixed_macros(params)
    needed = [f"{key}={value}" for key, value in fixed.items()]
    if params.scheme == "HSS" and params.d > 1:  # see fixed.h
        fixed = {key: fixed[key] for key in ("FAMILY", "D")}
    return _TEMPLATE.format(
        **fields(params, raw, name),
        flags=" ".join(f"-DWLF_FIXED_{each}" for each in needed if each not in ("D=1", "LOG_W=4")),
        same=" &&\n    ".join(f"WLF_FIXED_{key} == {value}" for key, value in fixed.items()),
    ).encode()
