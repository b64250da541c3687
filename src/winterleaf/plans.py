"""What signing some files will read and write, all of it checked before an index is spent."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Protocol

from . import files, folders, messages
from .errors import FormatError, WinterleafError
from .files import MANIFEST, Source, StrPath
from .formats import signatures
from .formats.public import read_signature
from .formats.signatures import Bare, SignatureFormat, Unsigned, Writer
from .messages import Message, Named
from .mode import SignOptions, VerifyOptions
from .outputs import Kind, Outputs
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
            unsigned = [*unsigned]
            size = max((each.size for each in unsigned), default=0)
        inputs = chain(
            chosen, self._keep, self._key.own_files, (f / MANIFEST for f in whole.values())
        )
        own = self._own_outputs(chosen, paths)
        checked = Outputs(paths, own, inputs=inputs, force=self._force, size=size)
        return Plan(unsigned, checked, manifests)

    def _own_outputs(self, chosen: Sequence[Source], paths: Sequence[StrPath]) -> Kind:
        if is_own := self._key.recogniser():
            return Kind("a signature by this key", lambda head: any(map(is_own, self._raw(head))))
        valid = {
            self._digest(files.head(path, files.MAX_FILE_BYTES))
            for source, path in zip(chosen, paths, strict=True)
            if self._verifies(source, path)
        }
        noun = "a signature that this token is known to have made"
        return Kind(noun, lambda head: self._digest(head) in valid)

    def _digest(self, data: bytes) -> bytes:
        return hashlib.sha256(b"".join(self._raw(data))).digest()

    def _raw(self, data: bytes) -> list[bytes]:
        """The raw signatures in a file of this format."""
        if self._name in ("cms", "cose", "wolfboot"):
            from .formats import envelopes

            return envelopes.signatures_in(self._name, data)
        return [signatures.in_any_form(self._public.params, data)]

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


def _check_stays_whole(
    folder: Path, suffix: str, position: int, outputs: Sequence[StrPath]
) -> None:
    """Raises if signing would itself change the folder after its manifest is made."""
    own = files.signature_path(folder, suffix)
    for path in folder / MANIFEST, own:
        if path.is_symlink() or (path.exists() and not path.is_file()):
            raise FormatError(f"{path} is not a regular file. Remove it.")
    for at, path in enumerate(map(Path, outputs)):
        if folders.holds(folder, path) and (at != position or path.resolve() != own.resolve()):
            raise FormatError(
                f"{path} would be written inside {folder}, whose manifest would then be out of "
                "date. Sign what is inside first, and the folder last."
            )
