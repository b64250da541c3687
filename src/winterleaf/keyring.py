"""Verifying against several public keys, of which any one may have signed."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple, Unpack

from . import files, messages
from .engines import Engine
from .errors import FolderChanged, InvalidSignature, NotAllValid, WinterleafError
from .files import Source, StrPath
from .formats import signatures
from .formats.signatures import SignatureFormat
from .mode import VerifyOptions
from .params import Index
from .progress import Progress, counter
from .public_key import PublicKey
from .sequences import batched


class Signed(NamedTuple):
    """A valid signature: which key of the ring made it, and at which index."""

    key: PublicKey
    signed_index: Index


class Keyring:
    def __init__(
        self,
        keys: Iterable[PublicKey],
        engine: str | Engine = "auto",
        *,
        form: SignatureFormat = "raw",
        **options: Unpack[VerifyOptions],
    ) -> None:
        self.keys, self._engine = list(dict.fromkeys(keys)), Engine.of(engine)
        if not self.keys:
            raise ValueError("a keyring needs at least one key")
        self._form, self._options = form, options
        for key in self.keys:
            signatures.check(form, key.params, key.mode_of(**options))

    def verify_file(
        self, file: Source, signature_file: Source | None = None, progress: Progress | None = None
    ) -> Signed:
        """Like `PublicKey.verify_file`, or for a folder like `verify_folder`."""
        is_folder = files.is_folder(file)
        with ExitStack() as stack:
            if len(self.keys) > 1:
                if isinstance(file, str | os.PathLike) and self._form != "wolfboot":
                    beside = files.signature_path(file, signatures.suffix(self._form))
                    signature_file = signature_file or (beside if beside.exists() else None)
                file = file if is_folder else stack.enter_context(_rereadable(file))
                signature_file = signature_file and stack.enter_context(_rereadable(signature_file))
            errors: list[Exception] = []
            for key in self.keys:
                verify: Callable[..., Index] = key.verify_folder if is_folder else key.verify_file
                try:
                    index = verify(
                        file,
                        signature_file,
                        form=self._form,
                        engine=self._engine,
                        progress=progress,
                        **self._options,
                    )
                except FolderChanged:  # so this key made the manifest
                    raise
                except WinterleafError as error:
                    errors.append(error)
                else:
                    return Signed(key, index)
        raise _overall(errors)

    def outcomes(
        self, paths: Sequence[StrPath], progress: Progress | None = None
    ) -> Iterator[Signed | Exception]:
        """Yields, for each file or folder, who signed it, or else the error that says why not.
        It verifies a few hundred at a time, so its memory does not grow with their number."""
        from .many import GROUP

        advance = counter(progress, len(paths))
        for group in batched(paths, GROUP):
            yield from self._outcomes(group, progress and (lambda *_: advance(1)))

    def _outcomes(
        self, paths: list[StrPath], progress: Progress | None
    ) -> list[Signed | Exception]:
        signed: list[Signed | None] = [None] * len(paths)
        errors: dict[int, list[Exception]] = {}
        for key in self.keys:
            left = [position for position, found in enumerate(signed) if not found]
            results: Sequence[Index | Exception]
            try:
                chosen = [paths[position] for position in left]
                results = key.verify_files(
                    chosen, form=self._form, engine=self._engine, progress=progress, **self._options
                )
            except NotAllValid as error:
                results = error.outcomes
            progress = None  # the first key has counted every file
            for position, result in zip(left, results, strict=True):
                if isinstance(result, Exception):
                    errors.setdefault(position, []).append(result)
                else:
                    signed[position] = Signed(key, result)
        return [found or self._unsigned(paths[at], errors[at]) for at, found in enumerate(signed)]

    def _unsigned(self, path: StrPath, errors: list[Exception]) -> Signed | Exception:
        """The outcome for what no key verified as a file. Only now is it worth a look whether that
        is a folder."""
        if not files.is_folder(path):
            return _overall(errors)
        try:
            return self.verify_file(path)
        except (WinterleafError, OSError) as error:
            return error


def _overall(errors: Sequence[Exception]) -> Exception:
    """A signature is invalid only if every key could check it."""
    for error in errors:
        if len(errors) == 1 or not isinstance(error, InvalidSignature):
            return error
    return InvalidSignature(f"none of the {len(errors)} keys made it for this content")


@contextmanager
def _rereadable(source: Source) -> Iterator[Source]:
    """Each key reads the input again, so a stream goes to a temporary file first."""
    if isinstance(source, str | os.PathLike) and Path(source).is_file():
        yield source
        return
    from tempfile import NamedTemporaryFile

    with NamedTemporaryFile(prefix="winterleaf-") as copy:
        copy.writelines(messages.chunks(messages.from_file(source)))
        copy.flush()
        yield copy.name
