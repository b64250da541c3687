"""PKCS #8 under a passphrase (RFC 5958, with PBES2 of RFC 8018), and writing it for SLH-DSA."""

import hashlib
import os

from asn1crypto import algos, core, keys, pem
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.padding import PKCS7

from ..errors import FormatError, PassphraseError
from ..mode import Prehash
from ..params import Params
from . import armour, der

_ITERATIONS, _MOST_ITERATIONS = 600_000, 10_000_000
_SCRYPT, _MOST_SCRYPT_BYTES = "1.3.6.1.4.1.11591.4.11", 1 << 28  # RFC 7914
_OTHER_CIPHER = (
    "it is encrypted otherwise than with PBES2 and AES-CBC. Convert it with "
    "`openssl pkcs8 -topk8 -v2 aes-256-cbc`"
)
_TOO_COSTLY = "its passphrase is stretched further than any tool does, so it may be damaged"


def write(
    params: Params, prehash: Prehash | None, raw: bytes, passphrase: str | bytes | None
) -> bytes:
    plain = der.write_private_key(raw, params, prehash)
    if passphrase is None:
        return bytes(pem.armor("PRIVATE KEY", plain))
    stretching = {
        "salt": algos.Pbkdf2Salt("specified", os.urandom(16)),
        "iteration_count": _ITERATIONS,
        "prf": {"algorithm": "sha256", "parameters": core.Null()},
    }
    parameters = {
        "key_derivation_func": {"algorithm": "pbkdf2", "parameters": stretching},
        "encryption_scheme": {"algorithm": "aes256_cbc", "parameters": os.urandom(16)},
    }
    method = algos.EncryptionAlgorithm({"algorithm": "pbes2", "parameters": parameters})
    padder, encryptor = PKCS7(128).padder(), _cipher(method, passphrase).encryptor()
    hidden = encryptor.update(padder.update(plain) + padder.finalize()) + encryptor.finalize()
    info = keys.EncryptedPrivateKeyInfo({"encryption_algorithm": method, "encrypted_data": hidden})
    return bytes(pem.armor(armour.ENCRYPTED_KEY, info.dump()))


def decrypt(data: bytes, passphrase: str | bytes) -> bytes:
    with der.parsing():
        info = keys.EncryptedPrivateKeyInfo.load(data, strict=True)
        decryptor = _cipher(info["encryption_algorithm"], passphrase).decryptor()
        padded = decryptor.update(info["encrypted_data"].native) + decryptor.finalize()
    unpadder = PKCS7(128).unpadder()
    try:
        plain = unpadder.update(padded) + unpadder.finalize()
    except ValueError:
        plain = b""
    if not der.is_whole(plain):
        raise PassphraseError(
            "wrong passphrase for the key to import, or that key is damaged. If it differs from "
            "the new key's, give it with --source-passphrase-file."
        )
    return plain


def _cipher(method: algos.EncryptionAlgorithm, passphrase: str | bytes) -> Cipher[modes.CBC]:
    """Text counts as its UTF-8, with no normalising, as it does for OpenSSL."""
    if method["algorithm"].native != "pbes2":
        raise FormatError(_OTHER_CIPHER)
    stretching, scheme = (
        method["parameters"][name] for name in ("key_derivation_func", "encryption_scheme")
    )
    if scheme["algorithm"].native not in ("aes128_cbc", "aes192_cbc", "aes256_cbc"):
        raise FormatError(_OTHER_CIPHER)
    secret = passphrase.encode() if isinstance(passphrase, str) else passphrase
    if stretching["algorithm"].dotted == _SCRYPT:
        salt, n, r, p, *_ = core.Sequence.load(stretching["parameters"].dump()).native.values()
        if 128 * n * r * p > _MOST_SCRYPT_BYTES:
            raise FormatError(_TOO_COSTLY)
        room = 2 * _MOST_SCRYPT_BYTES
        key = hashlib.scrypt(secret, salt=salt, n=n, r=r, p=p, maxmem=room, dklen=scheme.key_length)
    elif method.kdf_iterations > _MOST_ITERATIONS:
        raise FormatError(_TOO_COSTLY)
    else:
        costs = method.kdf_salt, method.kdf_iterations, scheme.key_length
        key = hashlib.pbkdf2_hmac(method.kdf_hmac, secret, *costs)
    return Cipher(algorithms.AES(key), modes.CBC(scheme["parameters"].native))
