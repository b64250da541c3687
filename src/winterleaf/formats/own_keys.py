"""Winterleaf's own private keys, which come to a reader of other files only by mistake."""

from ..errors import FormatError
from ..files import CHECKPOINT_MARKER, DEVICE_KEY_MARKER, KEY_MARKERS

_NAMES = dict.fromkeys(KEY_MARKERS, "a private key") | {DEVICE_KEY_MARKER: "a device's private key"}


def refuse(data: bytes, advice: str) -> None:
    """Raises if the data starts as one does. `advice` says what to do instead."""
    if data.startswith(CHECKPOINT_MARKER):
        raise FormatError("it is an unfinished key. Run the same `keygen` again to resume it")
    for marker, name in _NAMES.items():
        if data.startswith(marker):
            raise FormatError(f"it is {name} of Winterleaf's. {advice}")
