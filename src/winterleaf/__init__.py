"""XMSS and XMSS^MT signatures (RFC 8391, NIST SP 800-208).

>>> with SigningKey.open("release.key", passphrase=passphrase) as key:
...     signature = key.sign(Path("firmware.bin"))
>>> PublicKey.load("release.pub").verify(Path("firmware.bin"), signature)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .engines import Engine
from .errors import (
    DamagedKey,
    EngineError,
    Fault,
    FormatError,
    InvalidSignature,
    KeyBehindRecord,
    KeyExhausted,
    KeyNotInRecord,
    NotAllValid,
    PassphraseError,
    StorageError,
    ToolError,
    WinterleafError,
    WinterleafWarning,
)
from .params import Params
from .public_key import PublicKey

if TYPE_CHECKING:
    from .batch import Batch
    from .boot_image import sign_image
    from .description import describe
    from .keystore.keyfile import KeyInfo, LogEntry, read_info, read_log
    from .signing_key import SigningKey
    from .timing import Timings, benchmark

# A verifier should not wait for SQLite and the ciphers to load.
_LAZY = {
    "Batch": "batch",
    "KeyInfo": "keystore.keyfile",
    "LogEntry": "keystore.keyfile",
    "SigningKey": "signing_key",
    "Timings": "timing",
    "benchmark": "timing",
    "describe": "description",
    "read_info": "keystore.keyfile",
    "read_log": "keystore.keyfile",
    "sign_image": "boot_image",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_LAZY[name]}", __name__), name)


__all__ = [
    "Batch",
    "DamagedKey",
    "Engine",
    "EngineError",
    "Fault",
    "FormatError",
    "InvalidSignature",
    "KeyBehindRecord",
    "KeyExhausted",
    "KeyInfo",
    "KeyNotInRecord",
    "LogEntry",
    "NotAllValid",
    "Params",
    "PassphraseError",
    "PublicKey",
    "SigningKey",
    "StorageError",
    "Timings",
    "ToolError",
    "WinterleafError",
    "WinterleafWarning",
    "benchmark",
    "describe",
    "read_info",
    "read_log",
    "sign_image",
]
