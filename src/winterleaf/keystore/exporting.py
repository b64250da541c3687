"""Giving a private key to another tool, which only a key with no state allows."""

from collections.abc import Callable
from pathlib import Path

from .. import drafts, files
from ..errors import FormatError
from ..outputs import Kind, Outputs
from ..params import Params
from .encryption import Passphrase, check_new_passphrase
from .transaction import KeyStore


def check_allowed(params: Params) -> None:
    if not params.stateless:
        raise FormatError(
            f"a private key of {params} cannot be exported, since two signers of one key would use "
            "an index twice. To move its indices to another machine, use `winterleaf split`."
        )


def as_pkcs8(store: KeyStore, seeds: bytes, passphrase: Passphrase | None) -> bytes:
    from ..formats import pkcs8

    key = store.public_key
    check_allowed(key.params)
    check_new_passphrase(passphrase)
    data = pkcs8.write(key.params, key.prehash, seeds + key.root, passphrase)
    store.anchor_log()
    with store.record.appender(key) as log, store.record.naming_errors():
        log.event("exported", 0, 0, encrypted=passphrase is not None)
        log.sync()
    return data


def save(path: Path, export: Callable[[], bytes]) -> None:
    if files.descriptor_of(path) is None:
        drafts.check_new(path)
    Outputs([path], Kind("a new file", lambda _: False)).write([export()], mode=0o600)
