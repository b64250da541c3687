"""What signing some files will read and write, all of it checked before an index is spent."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Protocol, get_args

from . import files, folders, messages
from .errors import FormatError, WinterleafError
from .files import MANIFEST, Source, StrPath
from .formats import markers, signatures
from .formats.public import read_signature
from .formats.signatures import Bare, SignatureFormat, Unsigned, Writer
from .messages import Message, Named
from .mode import SignOptions, VerifyOptions
from .outputs import HEAD_BYTES, Kind, Outputs
from .progress import Progress
from .public_key import PublicKey
from .sequences import Mapped


class Key(Protocol):
    """What is needed of a private key."""

    public_key: PublicKey

    @property
    def own_files(self) -> list[Path]: ...
    def recogniser(self) -> Callable[[bytes], bool] | None: ...


class _Manifest(NamedTuple):
    content: Named
    output: Outputs


class Plan(NamedTuple):
    """`manifests` are by position."""

    unsigned: Sequence[Unsigned]
    outputs: Outputs
    manifests: dict[int, _Manifest]

    @property
    def many(self) -> Sequence[Message]:
        return Mapped(lambda each: each.message, self.unsigned)

    def write(self, raw: Iterable[bytes]) -> None:
        """A folder's manifest is written only once it has been signed."""

        def after_manifests() -> Iterator[bytes]:
            for position, signature in enumerate(raw):
                if manifest := self.manifests.get(position):
                    manifest.output.write([manifest.content])
                yield self.unsigned[position].finish(signature)

        self.outputs.write(after_manifests())


class Planner:
    def __init__(
        self,
        key: Key,
        form: SignatureFormat | Writer,
        options: SignOptions,
        force: bool,
        keep: list[Source | None],
        progress: Progress | None,
    ) -> None:
        self._key, self._public = key, key.public_key
        self._force, self._keep, self._progress = force, keep, progress
        self._name = form if isinstance(form, str) else form.name
        mode = self._public.mode_of(**options)
        signatures.check(self._name, self._public.params, mode)
        self._options = VerifyOptions(context=mode.context, prehash=mode.prehash)
        self._suffix = signatures.suffix(self._name)
        self._writer: Writer = Bare(self._name)
        if signatures.is_envelope(self._name):
            from .formats import envelopes

            self._writer = envelopes.writer(form)

    def plan(self, sources: Iterable[Source], outputs: Iterable[StrPath] | None) -> Plan:
        chosen = [*sources]
        chosen = files.without_signatures(chosen, self._suffix) if outputs is None else chosen
        paths = Mapped(self._writer.path_for, chosen) if outputs is None else [*outputs]
        if len(paths) != len(chosen):
            raise FormatError(f"{len(chosen)} files need as many outputs, not {len(paths)}")
        whole = {at: Path(files.label(s)) for at, s in enumerate(chosen) if files.is_folder(s)}
        manifests = {at: self._manifest(folder, at, paths) for at, folder in whole.items()}

        def message(at: int) -> Message:
            return manifests[at].content if at in manifests else messages.from_file(chosen[at])

        many = Mapped(message, range(len(chosen)))
        messages.check_all_readable(many)
        unsigned: Sequence[Unsigned] = Mapped(lambda m: self._writer.prepare(self._public, m), many)
        size = self._public.params.signature_bytes
        if signatures.is_envelope(self._name):  # preparing one may read its file, and may refuse it
            unsigned = [*map(self._prepared, chosen, many)] if len(chosen) > 1 else [*unsigned]
            size = max((each.size for each in unsigned), default=0)
        inputs = chain(
            chosen, self._keep, self._key.own_files, (f / MANIFEST for f in whole.values())
        )
        own = self._own_outputs(chosen, paths)
        checked = Outputs(paths, own, inputs=inputs, force=self._force, size=size)
        return Plan(unsigned, checked, manifests)

    def _prepared(self, source: Source, message: Message) -> Unsigned:
        try:
            return self._writer.prepare(self._public, message)
        except FormatError as error:
            raise FormatError(f"cannot sign {files.label(source)}: {error}") from None

    def _own_outputs(self, chosen: Sequence[Source], paths: Sequence[StrPath]) -> Kind:
        """An image must be valid as a whole, since its start does not show what follows it."""
        is_own = self._key.recogniser()
        if is_own and self._name != "wolfboot":
            return Kind("a signature by this key", lambda head: is_own(self._raw(head)))
        pairs = zip(chosen, paths, strict=True)
        valid = {_digest(files.head(p, HEAD_BYTES)) for s, p in pairs if self._verifies(s, p)}
        noun = "a signature that this token is known to have made"
        noun = "an image that this key signed" if self._name == "wolfboot" else noun
        return Kind(noun, lambda head: _digest(head) in valid and bool(self._raw(head)))

    def _raw(self, data: bytes) -> bytes:
        """The raw signature in a file that holds nothing more than this format writes."""
        if self._name not in ("cms", "cose", "wolfboot"):
            return signatures.in_any_form(self._public.params, data)
        from .formats import envelopes

        found = envelopes.signatures_in(self._name, data)
        if markers.binary_kind_of(data) != self._name or len(found) != 1:
            return b""
        is_alone = (
            self._name == "wolfboot" or envelopes.reader(self._name).describe(data)["detached"]
        )
        return found[0] if is_alone else b""

    def _verifies(self, source: Source, output: StrPath) -> bool:
        """Whether an output is there already, and is valid. It reads no stream."""
        if self._name == "wolfboot":
            named = [output]
        elif isinstance(source, str | os.PathLike):
            named = [Path(source, MANIFEST) if files.is_folder(source) else source, output]
        else:
            return False
        if all(Path(each).is_file() and files.descriptor_of(each) is None for each in named):
            with suppress(WinterleafError, OSError):
                self._public.verify_file(named[0], *named[1:2], form=self._name, **self._options)
                return True
        return False

    def _manifest(self, folder: Path, position: int, outputs: Sequence[StrPath]) -> _Manifest:
        if self._name == "wolfboot":
            raise FormatError(f"{folder} is a folder, and an image is made of one file.")
        _check_stays_whole(folder, self._suffix, position, outputs)
        path, signature = folder / MANIFEST, outputs[position]
        listed = folders.make_manifest(folder, self._key.own_files, self._progress, self._suffix)

        def is_own(_head: bytes) -> bool:
            with suppress(WinterleafError, OSError):
                if folders.read_manifest(folder) == listed or self._verifies(path, signature):
                    return True
                if Path(signature).is_file() and self._suffix == files.SUFFIX:
                    return self._has_signed(path, files.read_small(signature, "a signature"))
            return False

        kind = Kind("a manifest that this key signed", is_own)
        output = Outputs([path], kind, inputs=self._keep, force=self._force, size=len(listed))
        return _Manifest(Named(listed, str(path)), output)

    def _has_signed(self, file: Path, data: bytes) -> bool:
        """That may have been in the other bare form, or with another context."""
        signature = signatures.in_any_form(self._public.params, read_signature(data))
        if self._public.params.stateless and (is_own := self._key.recogniser()):
            return is_own(signature)
        self._public.verify(file, signature)
        return True


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def _check_stays_whole(
    folder: Path, suffix: str, position: int, outputs: Sequence[StrPath]
) -> None:
    """Raises if signing would itself change the folder after its manifest is made."""
    own = files.signature_path(folder, suffix)
    for path in folder / MANIFEST, own:
        if path.is_symlink() or (path.exists() and not path.is_file()):
            raise FormatError(f"{path} is not a regular file. Remove it.")
    for other in {*map(signatures.suffix, get_args(SignatureFormat))} - {suffix}:
        if (path := files.signature_path(folder, other)).exists():
            raise FormatError(
                f"{folder} is signed in another format, and can have only one. Remove {path} first."
            )
    for at, path in enumerate(map(Path, outputs)):
        if folders.holds(folder, path) and (at != position or path.resolve() != own.resolve()):
            raise FormatError(
                f"{path} would be written inside {folder}, whose manifest would then be out of "
                "date. Sign what is inside first, and the folder last."
            )
