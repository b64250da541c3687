"""The secret seeds at rest, and the key that authenticates the rest of a key file."""

import hmac
import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from cryptography.exceptions import InternalError, InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id

from ..errors import PassphraseError, WinterleafError

Passphrase = str | bytes

# Argon2id's costs. More memory would take a signing process past 100 MB.
MEMORY_KIB, PASSES = 48 << 10, 4
_MOST_MEMORY_KIB, _MOST_PASSES = 2 << 20, 16

# An environment variable can hold these, but the first line of a passphrase file cannot.
_NOT_IN_A_FILE = {
    r"[\r\n]": "a line break",
    r"^\ufeff": "a byte-order mark",
    r"[\x00]": "a zero byte",
    r"[\ud800-\udfff]": "bytes that are not UTF-8",
}


@dataclass(frozen=True)
class StoredSeeds:
    """The seeds under Argon2id and ChaCha20-Poly1305, or as they are where `kdf` is "none"."""

    kdf: str
    memory_kib: int
    passes: int
    salt: bytes
    nonce: bytes
    seeds: bytes = field(repr=False)

    @classmethod
    def encrypt(
        cls, seeds: bytes, passphrase: Passphrase | None, public_key: bytes
    ) -> "StoredSeeds":
        if passphrase is None:
            return cls("none", 0, 0, b"", b"", seeds)
        check_new_passphrase(passphrase)
        salt, nonce = os.urandom(16), os.urandom(12)
        cipher = _cipher(passphrase, salt, MEMORY_KIB, PASSES)
        encrypted = cipher.encrypt(nonce, seeds, public_key)
        return cls("argon2id", MEMORY_KIB, PASSES, salt, nonce, encrypted)

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "StoredSeeds":
        """Takes the fields by their names, with the bytes in hex."""
        fields = fields | {name: bytes.fromhex(fields[name]) for name in ("salt", "nonce", "seeds")}
        return cls(**fields)

    @property
    def encrypted(self) -> bool:
        return self.kdf != "none"

    def is_plausible(self) -> bool:
        """Keeps a damaged file from asking for hours or terabytes."""
        return not self.encrypted or (
            self.kdf == "argon2id"
            and 8 <= self.memory_kib <= _MOST_MEMORY_KIB
            and 1 <= self.passes <= _MOST_PASSES
            and (len(self.salt), len(self.nonce)) == (16, 12)
        )

    def decrypt(self, passphrase: Passphrase, public_key: bytes) -> bytes | None:
        """Returns None for a wrong passphrase."""
        cipher = _cipher(passphrase, self.salt, self.memory_kib, self.passes)
        try:
            return cipher.decrypt(self.nonce, self.seeds, public_key)
        except InvalidTag:
            return None


def check_new_passphrase(passphrase: Passphrase | None) -> None:
    """Refuses text that would open the key from a variable, but not from a file or a prompt."""
    if passphrase is None:
        return
    if not passphrase:
        raise PassphraseError("the passphrase is empty. To have none, use --no-passphrase.")
    with suppress(UnicodeDecodeError):  # random bytes from a program are never typed
        text = passphrase.decode() if isinstance(passphrase, bytes) else passphrase
        for pattern, what in _NOT_IN_A_FILE.items():
            if re.search(pattern, text):
                raise PassphraseError(
                    f"the new passphrase holds {what}, so a passphrase file could never open "
                    "the key. Give one line of plain text."
                )


def _cipher(passphrase: Passphrase, salt: bytes, memory_kib: int, passes: int) -> ChaCha20Poly1305:
    if not passphrase:
        raise PassphraseError("the passphrase is empty. Of a file, only the first line counts.")
    if isinstance(passphrase, str):  # keyboards differ in how they compose accents
        passphrase = unicodedata.normalize("NFC", passphrase).encode(errors="surrogateescape")
    kdf = Argon2id(salt=salt, length=32, iterations=passes, lanes=1, memory_cost=memory_kib)
    try:
        return ChaCha20Poly1305(kdf.derive(passphrase))
    except (MemoryError, InternalError):
        raise WinterleafError(
            f"out of memory: Argon2id needs {memory_kib >> 10} MiB to turn the passphrase into a "
            "key. Raise this process's memory limit."
        ) from None


class MacKey:
    """HMAC-SHA-256 under a key that comes from the seeds, and so outlasts any passphrase."""

    def __init__(self, seeds: bytes, params: str, derivation: str) -> None:
        label = f"winterleaf key file 1 {params} {derivation}"  # the same in every format
        self._key = hmac.digest(seeds, label.encode(), "sha256")

    def tag(self, *fields: bytes | str | int) -> bytes:
        """Each field goes in after its length: text as UTF-8, and numbers as decimal text."""
        mac = hmac.new(self._key, digestmod="sha256")
        for value in fields:
            data = value if isinstance(value, bytes) else str(value).encode()
            mac.update(len(data).to_bytes(8))
            mac.update(data)
        return mac.digest()

    def accepts(self, tag: bytes, *fields: bytes | str | int) -> bool:
        return hmac.compare_digest(tag, self.tag(*fields))
