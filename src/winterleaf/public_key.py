"""Public keys, and verifying with them."""

import io
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import get_args

from . import files, messages
from ._native import ffi
from .engines import Engine
from .errors import FormatError, InvalidSignature
from .files import Source, StrPath
from .formats import public
from .messages import Message
from .native.verifier import Verifier, decode_public_key
from .params import Params
from .progress import Progress, counter


@dataclass(frozen=True)
class PublicKey:
    """A public key. `raw` is OID, root and PUB_SEED, as in RFC 8391."""

    params: Params
    raw: bytes
    _other_reading: Params | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if public.params_of(self.raw, multi_tree=self.params.multi_tree) != self.params:
            raise FormatError(f"the key's OID is not that of {self.params}")

    @classmethod
    def from_bytes(
        cls, data: bytes, params: str | Params | None = None, *, check_certificate: bool = True
    ) -> "PublicKey":
        """Reads PEM, DER, an X.509 certificate, or a raw key in binary or hex. A raw key is taken
        for XMSS unless `params` says otherwise.

        A certificate must be in date, and if it names itself as its issuer, its own key must have
        signed it. No other issuer is checked. `check_certificate=False` takes the key of any.
        """
        keys = cls.all_from_bytes(data, params, check_certificate=check_certificate)
        if len(keys) > 1:
            raise FormatError(f"it holds {len(keys)} different keys, and just one is needed here")
        return keys[0]

    @classmethod
    def all_from_bytes(
        cls, data: bytes, params: str | Params | None = None, *, check_certificate: bool = True
    ) -> list["PublicKey"]:
        """Like `from_bytes`, but PEM may hold several keys."""
        keys = []
        for found in public.read_public_keys(bytes(data), Params.named(params) if params else None):
            keys.append(key := cls(found.params, found.raw, found.other_reading))
            if check_certificate and found.certificates:
                from .formats import certificate

                for each in found.certificates:
                    certificate.check(each, key.verify)
        return keys

    @classmethod
    def load(
        cls, source: Source, params: str | Params | None = None, *, check_certificate: bool = True
    ) -> "PublicKey":
        """Like `from_bytes`, but reads a file."""
        params = Params.named(params) if params else None
        data = files.read_small(source, "a public key")
        with files.reading(source, "a public key"):
            return cls.from_bytes(data, params, check_certificate=check_certificate)

    @classmethod
    def load_all(cls, source: Source, params: str | Params | None = None) -> list["PublicKey"]:
        """Like `all_from_bytes`, but reads a file."""
        params = Params.named(params) if params else None
        data = files.read_small(source, "a public key")
        with files.reading(source, "a public key"):
            return cls.all_from_bytes(data, params)

    @cached_property
    def fingerprint(self) -> str:
        """32 hex digits of the SHA-256 of the set's name, a zero byte and the raw key."""
        import hashlib

        return hashlib.sha256(self.params.name.encode() + b"\0" + self.raw).hexdigest()[:32]

    def is_among(self, expected: "PublicKey | Iterable[PublicKey] | None") -> bool:
        """Whether it is that key, or one of those. With None, any key will do."""
        if expected is None or isinstance(expected, PublicKey):
            return expected in (None, self)
        return self in expected

    @property
    def root(self) -> bytes:
        return self.raw[4 : 4 + self.params.n]

    @property
    def pub_seed(self) -> bytes:
        return self.raw[4 + self.params.n :]

    def export(self, form: public.ExportFormat = "pem", *, name: str | None = None) -> bytes:
        """The key as RFC 9802 PEM or DER, raw, or as a C header with the array `name`. `botan` and
        `botan-der` are the older PEM and DER, the only ones that Botan 2 and 3 read."""
        return public.write_public_key(self.params, self.raw, form, name)

    def save(
        self,
        path: StrPath,
        form: public.ExportFormat = "pem",
        *,
        name: str | None = None,
        force: bool = False,
        keep: Iterable[Source] = (),
    ) -> None:
        """Writes `export(form)`. It replaces only an earlier export of this key. `force` replaces
        other files too, but never a private key or one to `keep`."""
        from .outputs import Kind, Outputs

        data = self.export(form, name=name)
        own = Kind("an export of this public key", self._is_export)
        Outputs([path], own, inputs=keep, force=force, size=len(data)).write([data])

    def save_verifier(
        self,
        folder: StrPath,
        *,
        name: str | None = None,
        force: bool = False,
        keep: Iterable[Source] = (),
    ) -> list[Path]:
        """Writes winterleaf_verify.c and .h, which hold this key and all that verifies with it, and
        returns their paths. `name` renames them and their function. The rest is as in `save`."""
        from .formats import c_verifier
        from .outputs import Outputs, starting_with

        contents = c_verifier.write(self.params, self.raw, name)
        paths = [Path(folder, file) for file in contents]
        if not os.path.lexists(folder):
            Path(folder).mkdir(parents=True)
        own = starting_with("a verifier for this key", c_verifier.title(self.params, self.raw))
        Outputs(paths, own, inputs=keep, force=force).write(contents.values())
        return paths

    def _is_export(self, data: bytes) -> bool:
        array = bytes.fromhex(b"".join(re.findall(rb"0x([0-9a-f]{2}),", data)).decode())
        is_header = data.startswith(f"/* {self.params} public key".encode()) and array == self.raw
        return is_header or data in map(self.export, get_args(public.ExportFormat))

    def verify(
        self,
        message: Message,
        signature: bytes,
        *,
        engine: str | Engine = "auto",
        progress: Progress | None = None,
    ) -> None:
        """Returns if the raw signature is valid, and raises InvalidSignature if not."""
        messages.check_readable(message)
        engine = Engine.of(engine)
        engine.check(self.params, "verify")
        native_engine = engine.native(self.params)
        signature = bytes(signature)
        if len(signature) != self.params.signature_bytes:
            raise InvalidSignature(self._explain_length(signature))
        key = decode_public_key(self.params, self.raw)
        verifier = Verifier(native_engine, key, ffi.from_buffer("uint8_t[]", signature))
        for chunk in messages.chunks(message, counter(progress, messages.size_of(message))):
            verifier.update(chunk)
        verifier.finish()

    def verify_file(
        self,
        file: Source,
        signature_file: Source | None = None,
        *,
        engine: str | Engine = "auto",
        progress: Progress | None = None,
    ) -> int:
        """Verifies against a signature file, by default FILE.sig, that is raw or in hex or base64.
        A boot image with no signature file is verified against its own. Returns the signature's
        index."""
        message, signature = self._read_signed(file, signature_file)
        self.verify(message, signature, engine=engine, progress=progress)
        return self.params.index_of(signature)

    def verify_folder(
        self,
        folder: StrPath,
        signature_file: Source | None = None,
        *,
        engine: str | Engine = "auto",
        progress: Progress | None = None,
    ) -> int:
        """Verifies a folder's SHA256SUMS, and then raises FolderChanged unless the folder holds
        just those files. Returns the signature's index."""
        from . import folders

        manifest = folders.read_manifest(Path(folder))
        signature_file = signature_file or files.signature_path(folder)
        index = self.verify_file(io.BytesIO(manifest), signature_file, engine=engine)
        folders.compare(Path(folder), manifest, progress)
        return index

    def verify_many(
        self,
        pairs: Iterable[tuple[Message, bytes]],
        *,
        engine: str | Engine = "auto",
        progress: Progress | None = None,
    ) -> list[int]:
        """Verifies messages with their raw signatures, on every lane and core. Returns the
        signatures' indices if all are valid, and otherwise raises NotAllValid, having tried all."""
        from .many import verify_all

        return verify_all(self, pairs, lambda pair: pair, Engine.of(engine), progress)

    def verify_files(
        self,
        paths: Iterable[StrPath],
        *,
        engine: str | Engine = "auto",
        progress: Progress | None = None,
    ) -> list[int]:
        """Like `verify_many`, for files. One without a FILE.sig is taken for a boot image."""
        from .many import SHORT_BYTES, verify_all
        from .native.signed_files import verify_small_files

        chosen = Engine.of(engine)

        def small_ones(some: list[StrPath]) -> Iterable[int | Exception | None]:
            native, threads = chosen.native(self.params), chosen.threads
            return verify_small_files(native, self.params, self.raw, some, SHORT_BYTES, threads)

        if isinstance(paths, str):
            raise TypeError("give a list of files, or call verify_file")
        return verify_all(self, paths, self._read_signed, chosen, progress, small_ones)

    def _read_signed(
        self, file: Source, signature_file: Source | None = None
    ) -> tuple[Message, bytes]:
        message = Path(file) if isinstance(file, str | os.PathLike) else file
        messages.check_readable(message)
        if not signature_file and not _has_signature_file(file) and (own := self._read_image(file)):
            return own
        try:
            signature = _read_signature(signature_file or files.signature_path(file))
        except (FormatError, InvalidSignature, FileNotFoundError):
            self._check_not_swapped(message)
            raise
        if not self.params.fits(signature):
            self._check_not_swapped(message)
        return message, signature

    def _read_image(self, file: Source) -> tuple[Message, bytes] | None:
        from .formats import images

        try:
            image = images.load(file)
        except images.DamagedImage as error:
            raise InvalidSignature(str(error)) from None
        if image and not self.root.startswith(image.root_prefix):
            raise InvalidSignature(
                f"the image names another key, whose root starts with {image.root_prefix.hex()}"
            )
        return (image.signed, image.signature) if image else None

    def _explain_length(self, signature: bytes) -> str:
        if self._other_reading and self._other_reading.fits(signature):
            return (
                f"the raw key was read as {self.params}, but the signature fits XMSS^MT; "
                f"if that is what the key is, add --params {self._other_reading}"
            )
        return (
            f"the signature has {len(signature)} bytes, "
            f"but one of {self.params} has {self.params.signature_bytes}"
        )

    def _check_not_swapped(self, message: Message) -> None:
        if not isinstance(message, Path) or not message.is_file():
            return
        try:
            swapped = self.params.fits(_read_signature(message))
        except (FormatError, InvalidSignature):
            return
        if swapped and message.suffix == ".sig" and not os.path.lexists(message.with_suffix("")):
            raise FormatError(
                f"{message} is a signature, and {message.with_suffix('')} does not exist. Restore "
                "that file, or name the signed file first and the signature after --sig."
            )
        if swapped:
            raise FormatError(
                f"{message} looks like a signature, so the file and its signature may be swapped. "
                "Name the signed file first, and the signature after --sig."
            )


def _has_signature_file(file: Source) -> bool:
    return isinstance(file, str | os.PathLike) and os.path.lexists(files.signature_path(file))


def _read_signature(source: Source) -> bytes:
    data = files.read_small(source, "a signature")
    with files.reading(source, "a signature"):
        return public.read_signature(data)
