"""The C library's strings as text, and its statuses as exceptions."""

from typing import Any

from ._native import ffi, lib
from .errors import DamagedKey, EngineError, Fault, FormatError, KeyExhausted, WinterleafError

_ERRORS: dict[int, type[WinterleafError]] = {
    lib.WLF_ERR_PARAMS: FormatError,
    lib.WLF_ERR_LENGTH: FormatError,
    lib.WLF_ERR_CHANGED: FormatError,
    lib.WLF_ERR_EXHAUSTED: KeyExhausted,
    lib.WLF_ERR_DAMAGED: DamagedKey,
    lib.WLF_ERR_FAULT: Fault,
    lib.WLF_ERR_UNSUPPORTED: EngineError,
    lib.WLF_ERR_TIMEOUT: EngineError,
    lib.WLF_ERR_DEVICE: EngineError,
}


def text(pointer: Any) -> str:
    return str(ffi.string(pointer), "ascii")


def error_of(status: int) -> WinterleafError:
    return _ERRORS.get(status, WinterleafError)(text(lib.wlf_status_text(status)))
