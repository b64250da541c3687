"""PKCS #11, both ways. docs/pkcs11.md describes them.

`key` signs with a token's key, which a `uri` names. Winterleaf's own module is in host/pkcs11."""

from importlib import import_module
from pathlib import Path


def module_path() -> Path:
    """The module that presents an agent's keys. It is installed beside the extension."""
    extension = import_module("winterleaf._native").__file__ or ""
    return Path(extension).with_name("winterleaf-pkcs11.so")
