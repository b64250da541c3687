"""Hash-based signatures: XMSS (RFC 8391), LMS (RFC 8554) and SLH-DSA (FIPS 205).

>>> with SigningKey.open("release.key", passphrase=passphrase) as key:
...     signature = key.sign(Path("firmware.bin"))
>>> PublicKey.load("release.pub").verify(Path("firmware.bin"), signature)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .engines import Engine
from .errors import (
    AgentError,
    ClaimRefused,
    DamagedKey,
    DamagedLog,
    EngineError,
    Fault,
    FolderChanged,
    FormatError,
    InvalidSignature,
    KeyBehindRecord,
    KeyExhausted,
    KeyNotInRecord,
    LimitReached,
    NotAllValid,
    PassphraseError,
    RequestConflict,
    StorageError,
    TokenError,
    ToolError,
    UnknownPast,
    WinterleafError,
    WinterleafWarning,
    WouldOverwrite,
    WrongKey,
)
from .params import Params
from .public_key import PublicKey

if TYPE_CHECKING:
    from .agent.client import Agent, AgentKey
    from .base_key import BaseKey
    from .batch import Batch
    from .boot_image import sign_image
    from .description import describe
    from .formats.cms import Cms
    from .formats.wolfboot import WolfBoot
    from .keyring import Keyring
    from .keystore.audit import LogReport, check_log, read_log
    from .keystore.keyfile import KeyInfo, read_info
    from .keystore.log import LogEntry
    from .keystore.ownership import Standing
    from .keystore.record import record_id
    from .pkcs11.key import TokenKey
    from .signing_key import SigningKey
    from .timing import Timings, benchmark

# A verifier should not wait for the key store and the ciphers to load.
_LAZY = {
    "Agent": "agent.client",
    "AgentKey": "agent.client",
    "BaseKey": "base_key",
    "Batch": "batch",
    "Cms": "formats.cms",
    "KeyInfo": "keystore.keyfile",
    "Keyring": "keyring",
    "LogEntry": "keystore.log",
    "LogReport": "keystore.audit",
    "SigningKey": "signing_key",
    "Timings": "timing",
    "TokenKey": "pkcs11.key",
    "WolfBoot": "formats.wolfboot",
    "benchmark": "timing",
    "describe": "description",
    "read_info": "keystore.keyfile",
    "read_log": "keystore.audit",
    "record_id": "keystore.record",
    "check_log": "keystore.audit",
    "Standing": "keystore.ownership",
    "sign_image": "boot_image",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_LAZY[name]}", __name__), name)


__all__ = [
    "Agent",
    "AgentError",
    "AgentKey",
    "BaseKey",
    "Batch",
    "ClaimRefused",
    "Cms",
    "DamagedKey",
    "DamagedLog",
    "Engine",
    "EngineError",
    "Fault",
    "FolderChanged",
    "FormatError",
    "InvalidSignature",
    "KeyBehindRecord",
    "KeyExhausted",
    "KeyInfo",
    "KeyNotInRecord",
    "Keyring",
    "LimitReached",
    "LogEntry",
    "LogReport",
    "NotAllValid",
    "Params",
    "PassphraseError",
    "PublicKey",
    "RequestConflict",
    "SigningKey",
    "Standing",
    "StorageError",
    "Timings",
    "TokenError",
    "TokenKey",
    "ToolError",
    "UnknownPast",
    "WinterleafError",
    "WinterleafWarning",
    "WolfBoot",
    "WouldOverwrite",
    "WrongKey",
    "benchmark",
    "check_log",
    "describe",
    "read_info",
    "read_log",
    "record_id",
    "sign_image",
]
