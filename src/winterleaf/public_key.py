"""Public keys, and verifying with them."""

import io
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from types import EllipsisType
from typing import Unpack, get_args

from . import files, messages, signed_files
from ._native import ffi
from .engines import Engine
from .errors import FormatError, InvalidSignature
from .files import Source, StrPath
from .formats import public, signatures
from .formats.signatures import SignatureFormat
from .messages import Message
from .mode import PLAIN, Mode, Prehash, SignOptions, VerifyOptions
from .native.verifier import Verifier, decode_public_key
from .params import Index, Params
from .progress import Progress, counter


@dataclass(frozen=True, eq=False)
class PublicKey:
    """A public key. `raw` is OID, root and PUB_SEED, as in RFC 8391, or RFC 8554's HSS form,
    or FIPS 205's PK.seed and PK.root. A key of SLH-DSA whose OID allows only one pre-hash has that
    as `prehash`.

    `params` has the lower levels of HSS only if a private key or the caller has told them. They are
    no part of the key, so they count neither for `==` nor for the fingerprint."""

    params: Params
    raw: bytes
    _other_reading: Params | None = field(default=None, repr=False)
    prehash: Prehash | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        public.check_raw(self.raw, self.params)

    def mode_of(self, **options: Unpack[SignOptions]) -> Mode:
        """Raises unless this key allows those options."""
        mode = Mode.of(**options) if options else PLAIN
        mode.check_suits(self.params)
        if self.prehash and mode.prehash not in (None, self.prehash):
            raise FormatError(f"this key's OID allows only the pre-hash {self.prehash}.")
        return replace(mode, prehash=self.prehash) if self.prehash else mode

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PublicKey):
            return NotImplemented
        return self._identity == other._identity

    @property
    def _identity(self) -> object:
        return self.params.native.scheme, self.raw, self.prehash

    def __hash__(self) -> int:
        return hash(self.raw)

    @classmethod
    def from_bytes(
        cls, data: bytes, params: str | Params | None = None, *, check_certificate: bool = True
    ) -> "PublicKey":
        """Reads PEM, DER, an X.509 certificate, or a raw key in binary or hex. A raw key is taken
        for XMSS, HSS or bare LMS, as its first bytes say, and for XMSS^MT or SLH-DSA only by
        `params`.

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
            keys.append(key := cls(found.params, found.raw, found.other_reading, found.prehash))
            if check_certificate and found.certificates:
                from .formats.certificate import Certificate

                for each in found.certificates:
                    Certificate(each).check(key.verify)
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

        return hashlib.sha256(self.params.public.name.encode() + b"\0" + self.raw).hexdigest()[:32]

    def is_among(self, expected: "PublicKey | Iterable[PublicKey] | None") -> bool:
        """Whether it is that key, or one of those. With None, any key will do."""
        if expected is None or isinstance(expected, PublicKey):
            return expected in (None, self)
        return self in expected

    @property
    def root(self) -> bytes:
        return self.params.root_in(self.raw)

    @property
    def pub_seed(self) -> bytes:
        return self.params.pub_seed_in(self.raw)

    def export(self, form: public.ExportFormat = "pem", *, name: str | None = None) -> bytes:
        """The key as PEM or DER (RFC 9802 or 9909), raw, or as a C header with the array `name`.
        `botan` and `botan-der` are the older PEM and DER, the only XMSS that Botan 2 and 3 read.
        `lms` is the bare form of an HSS key with one level."""
        return public.write_public_key(self.params, self.raw, form, name, self.prehash)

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
        **options: Unpack[VerifyOptions],
    ) -> list[Path]:
        """Writes winterleaf_verify.c and .h, which hold this key and all that verifies with it, and
        returns their paths. `name` renames them and their function. The rest is as in `save`."""
        from .formats import c_verifier
        from .outputs import Outputs, starting_with

        contents = c_verifier.write(self.params, self.raw, name, self.mode_of(**options))
        paths = [Path(folder, file) for file in contents]
        if not os.path.lexists(folder):
            Path(folder).mkdir(parents=True)
        own = starting_with("a verifier for this key", c_verifier.title(self.params, self.raw))
        Outputs(paths, own, inputs=keep, force=force).write(contents.values())
        return paths

    def _is_export(self, data: bytes) -> bool:
        array = bytes.fromhex(b"".join(re.findall(rb"0x([0-9a-f]{2}),", data)).decode())
        is_header = data.startswith(f"/* {self.params.public} public key".encode())
        forms = {*get_args(public.ExportFormat)} - {"lms"}
        raw = (self.raw, self.raw[4:]) if signatures.has_bare_form(self.params) else ()
        return (is_header and array == self.raw) or data in (*raw, *map(self.export, forms))

    def verify(
        self,
        message: Message,
        signature: bytes,
        *,
        engine: str | Engine = "auto",
        progress: Progress | None = None,
        **options: Unpack[VerifyOptions],
    ) -> None:
        """Returns if the raw signature is valid, and raises InvalidSignature if not."""
        messages.check_readable(message)
        engine, mode = Engine.of(engine), self.mode_of(**options)
        engine.check(self.params, "verify")
        native_engine = engine.native(self.params)
        signature = bytes(signature)
        if self.params.signature_bytes not in (0, len(signature)):
            raise InvalidSignature(self._explain_length(signature))
        if self.params.public != self.params and not self.params.fits(signature):
            raise InvalidSignature(f"the signature's levels are not those of {self.params}")
        key = decode_public_key(self.params, self.raw)
        verifier = Verifier(native_engine, key, ffi.from_buffer("uint8_t[]", signature), mode)
        for chunk in messages.chunks(message, counter(progress, messages.size_of(message))):
            verifier.update(chunk)
        try:
            verifier.finish()
        except InvalidSignature as error:
            if not self.params.stateless:
                raise
            raise InvalidSignature(f"{error}, or has another context or pre-hash") from None

    def verify_file(
        self,
        file: Source,
        signature_file: Source | None = None,
        *,
        form: SignatureFormat = "raw",
        engine: str | Engine = "auto",
        progress: Progress | None = None,
        **options: Unpack[VerifyOptions],
    ) -> Index:
        """Verifies against a signature file, by default FILE.sig, that is raw or in hex or base64.
        With none there, a file may hold its own: an image, a certificate or a request, or attached
        CMS or COSE if that is the `form`. Returns the signature's index."""
        signatures.check(form, self.params, self.mode_of(**options))
        message, signature = signed_files.read(self, form, file, signature_file)
        self.verify(message, signature, engine=engine, progress=progress, **options)
        return self.params.index_of(signature)

    def verify_folder(
        self,
        folder: StrPath,
        signature_file: Source | None = None,
        *,
        form: SignatureFormat = "raw",
        engine: str | Engine = "auto",
        progress: Progress | None = None,
        **options: Unpack[VerifyOptions],
    ) -> Index:
        """Verifies a folder's SHA256SUMS, and then raises FolderChanged unless the folder holds
        just those files. Returns the signature's index."""
        from . import folders

        manifest = folders.read_manifest(Path(folder))
        signature_file = signature_file or files.signature_path(folder, signatures.suffix(form))
        index = self.verify_file(
            io.BytesIO(manifest), signature_file, form=form, engine=engine, **options
        )
        folders.compare(Path(folder), manifest, progress, signatures.suffix(form))
        return index

    def verify_many(
        self,
        pairs: Iterable[tuple[Message, bytes]],
        *,
        engine: str | Engine = "auto",
        progress: Progress | None = None,
        **options: Unpack[VerifyOptions],
    ) -> list[Index]:
        """Verifies messages with their raw signatures, on every lane and core. Returns the
        signatures' indices if all are valid, and otherwise raises NotAllValid, having tried all."""
        from .many import verify_all

        return verify_all(self, pairs, lambda pair: pair, Engine.of(engine), progress, options)

    def verify_files(
        self,
        paths: Iterable[StrPath],
        *,
        form: SignatureFormat = "raw",
        engine: str | Engine = "auto",
        progress: Progress | None = None,
        **options: Unpack[VerifyOptions],
    ) -> list[Index]:
        """Like `verify_many`, for files whose signatures are where `verify_file` looks."""
        from .many import SHORT_BYTES, verify_all
        from .native.signed_files import verify_small_files

        chosen = Engine.of(engine)

        def small_ones(some: list[StrPath]) -> Iterable[Index | Exception | EllipsisType]:
            native, threads = chosen.native(self.params), chosen.threads
            return verify_small_files(native, self.params, self.raw, some, SHORT_BYTES, threads)

        if isinstance(paths, str):
            raise TypeError("give a list of files, or call verify_file")
        signatures.check(form, self.params, self.mode_of(**options))
        read, is_plain = (
            partial(signed_files.read, self, form),
            form == "raw" and self.params.signature_bytes and self.mode_of(**options) == PLAIN,
        )
        return verify_all(
            self, paths, read, chosen, progress, options, small_ones if is_plain else None
        )

    def _explain_length(self, signature: bytes) -> str:
        if self._other_reading and self._other_reading.fits(signature):
            return (
                f"the raw key was read as {self.params}, but the signature fits XMSS^MT; "
                f"if that is what the key is, add --params {self._other_reading}"
            )
        if self.params.fits(signatures.decode("lms", signature)) and self.params.scheme == "HSS":
            return (
                "the signature is in the bare form of LMS; if that is meant, add --format lms, "
                "or form='lms' to `verify_file`"
            )
        return (
            f"the signature has {len(signature)} bytes, "
            f"but one of {self.params} has {self.params.signature_bytes}"
        )
