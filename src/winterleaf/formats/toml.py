"""TOML as editors save it."""

import re
import tomllib
from typing import Any

from ..errors import FormatError
from .armour import as_text


def read_toml(data: bytes) -> dict[str, Any]:
    if (text := as_text(data)) is None:
        raise FormatError("it is binary, not TOML")
    if re.search("[\udc80-\udcff]", text):  # not UTF-8, so from an older Windows editor
        text = data.decode("cp1252", "replace")
    try:
        return tomllib.loads(re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " "))
    except (ValueError, RecursionError) as error:
        raise FormatError(f"it is not TOML: {str(error)[:100]}") from None
