"""Signing files and folders, wherever the private key is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain, tee
from pathlib import Path
from typing import NamedTuple, Unpack

from . import files, folders, messages
from .errors import FormatError, WinterleafError
from .files import MANIFEST, Source, StrPath
from .formats.public import read_signature
from .formats.signatures import SignatureFormat, check, encode, in_any_form
from .messages import Message, Named
from .mode import SignOptions
from .outputs import Kind, Outputs
from .params import Index, Params
from .progress import Progress
from .public_key import PublicKey
from .sequences import Mapped, compacted

_GROUP_BYTES = 1 << 20  # of signatures that wait in memory for a sync of the log


class _Manifest(NamedTuple):
    content: Named
    output: Outputs


class _Plan(NamedTuple):
    """What to sign and where to write, all of it checked. `manifests` are by position."""

    many: Sequence[Message]
    outputs: Outputs
    manifests: dict[int, _Manifest]
    form: SignatureFormat

    def write(self, signatures: Iterable[bytes]) -> None:
        """A folder's manifest is written only once it has been signed."""

        def after_manifests() -> Iterator[bytes]:
            for position, signature in enumerate(signatures):
                if manifest := self.manifests.get(position):
                    manifest.output.write([manifest.content])
                yield encode(self.form, signature)

        self.outputs.write(after_manifests())


class BaseKey(ABC):
    """What a key file and an agent's key have in common."""

    public_key: PublicKey
    params: Params

    @abstractmethod
    def sign(
        self, message: Message, *, name: str | None = None, **options: Unpack[SignOptions]
    ) -> bytes:
        """Returns a raw signature, verified and logged. `name` is for the log."""

    @property
    @abstractmethod
    def remaining(self) -> int | None:
        """How many more signatures the key gives as of now, or None if it has no end."""

    @property
    @abstractmethod
    def own_files(self) -> list[Path]:
        """The files on this machine that the key needs, which no output may replace."""

    @abstractmethod
    def recogniser(self) -> Callable[[bytes], bool]:
        """A function that tells whether this key made a signature, whatever its message was."""

    @abstractmethod
    def _signatures(
        self, many: Sequence[Message], progress: Progress | None, group: int, options: SignOptions
    ) -> Generator[bytes, None, None]:
        """Yields each signature once it is durably logged, and holds back at most `group`."""

    def sign_many(
        self,
        many: Iterable[Message],
        progress: Progress | None = None,
        **options: Unpack[SignOptions],
    ) -> list[bytes]:
        """Signs all of them, or none if too few indices remain."""
        many = list(many)
        messages.check_all_readable(many)
        return list(self._signatures(many, progress, len(many), options))

    def sign_files(
        self,
        sources: Iterable[Source],
        outputs: Iterable[StrPath] | None = None,
        progress: Progress | None = None,
        *,
        form: SignatureFormat = "raw",
        force: bool = False,
        keep: Iterable[Source | None] = (),
        **options: Unpack[SignOptions],
    ) -> dict[Path, bytes]:
        """Like `sign_many`, but writes each signature to a file, and returns them by their paths.
        The files have them in the format `form`, and the result has them raw.

        By default FILE's signature goes to FILE.sig, and a FILE.sig whose FILE is given too is
        passed over. A folder gets a SHA256SUMS of all its files, and that is signed. It replaces
        only this key's earlier outputs. `force` replaces other files too, but not those in `keep`.
        """
        plan = self._plan(sources, outputs, progress, form, force, [*keep], options)
        to_write, to_return = tee(self._signatures(plan.many, progress, len(plan.many), options))
        plan.write(to_write)
        return dict(zip(plan.outputs.paths, to_return, strict=True))

    def write_signatures(
        self,
        sources: Iterable[Source],
        outputs: Iterable[StrPath] | None = None,
        progress: Progress | None = None,
        *,
        form: SignatureFormat = "raw",
        force: bool = False,
        keep: Iterable[Source | None] = (),
        **options: Unpack[SignOptions],
    ) -> Sequence[Index]:
        """Like `sign_files`, but returns only the signatures' indices, and so needs little memory.

        It too checks every file before it spends an index. It then writes as it goes, so a failure
        may leave the earlier files signed."""
        plan = self._plan(sources, outputs, progress, form, force, [*keep], options)
        group = max(1, _GROUP_BYTES // self.params.signature_bytes)
        indices: range | list[int] = range(0)

        def noting_index(signature: bytes) -> bytes:
            nonlocal indices
            indices = compacted(indices, self.params.index_of(signature) or 0)
            return signature

        with closing(self._signatures(plan.many, progress, group, options)) as signatures:
            plan.write(map(noting_index, signatures))
        return [None] * len(indices) if self.params.stateless else indices

    def _plan(
        self,
        sources: Iterable[Source],
        outputs: Iterable[StrPath] | None,
        progress: Progress | None,
        form: SignatureFormat,
        force: bool,
        keep: list[Source | None],
        options: SignOptions,
    ) -> _Plan:
        check(form, self.params)
        self.public_key.mode_of(**options)
        chosen = files.without_signatures([*sources]) if outputs is None else [*sources]
        paths = Mapped(files.signature_path, chosen) if outputs is None else [*outputs]
        if len(paths) != len(chosen):
            raise FormatError(f"{len(chosen)} files need as many outputs, not {len(paths)}")
        whole = {at: Path(files.label(s)) for at, s in enumerate(chosen) if files.is_folder(s)}
        manifests: dict[int, _Manifest] = {}

        def message(at: int) -> Message:
            return manifests[at].content if at in manifests else messages.from_file(chosen[at])

        for at, folder in whole.items():
            _check_stays_whole(folder, at, paths)
            manifests[at] = self._manifest(folder, paths[at], progress, force, keep)
        many = Mapped(message, range(len(chosen)))
        messages.check_all_readable(many)
        is_own = self.recogniser()
        checked = Outputs(
            paths,
            Kind("a signature by this key", lambda data: is_own(in_any_form(self.params, data))),
            inputs=chain(chosen, keep, self.own_files, (f / MANIFEST for f in whole.values())),
            force=force,
            size=self.params.signature_bytes,
        )
        return _Plan(many, checked, manifests, form)

    def _manifest(
        self,
        folder: Path,
        signature: StrPath,
        progress: Progress | None,
        force: bool,
        keep: list[Source | None],
    ) -> _Manifest:
        path = folder / MANIFEST
        content = Named(folders.make_manifest(folder, self.own_files, progress), str(path))

        def is_own(_head: bytes) -> bool:
            with suppress(WinterleafError, OSError):
                if folders.read_manifest(folder) == content:
                    return True
                if Path(signature).is_file():
                    data = read_signature(files.read_small(signature, "a signature"))
                    if self.params.stateless:  # whose context may have been another
                        return self.recogniser()(data)
                    self.public_key.verify(path, in_any_form(self.params, data))
                    return True
            return False

        kind = Kind("a manifest that this key signed", is_own)
        return _Manifest(
            content, Outputs([path], kind, inputs=keep, force=force, size=len(content))
        )


def _check_stays_whole(folder: Path, position: int, outputs: Sequence[StrPath]) -> None:
    """Raises if signing would itself change the folder after its manifest is made."""
    own = files.signature_path(folder)
    for path in folder / MANIFEST, own:
        if path.is_symlink() or (path.exists() and not path.is_file()):
            raise FormatError(f"{path} is not a regular file. Remove it.")
    for at, path in enumerate(map(Path, outputs)):
        if folders.holds(folder, path) and (at != position or path.resolve() != own.resolve()):
            raise FormatError(
                f"{path} would be written inside {folder}, whose manifest would then be out of "
                "date. Sign what is inside first, and the folder last."
            )
