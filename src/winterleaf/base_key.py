"""Signing files and folders, wherever the private key is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from itertools import tee
from pathlib import Path
from typing import BinaryIO, Unpack

from . import messages
from .errors import Fault, InvalidSignature
from .files import Source, StrPath
from .formats.signatures import SignatureFormat, Writer
from .messages import Message
from .mode import Mode, SignOptions
from .params import Index, Params
from .plans import Planner
from .progress import Progress
from .public_key import PublicKey
from .sequences import compacted

_GROUP_BYTES = 1 << 20  # of signatures that wait in memory for a sync of the log


class BaseKey(ABC):
    """What a key file, an agent's key and a token's have in common."""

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
    def recogniser(self) -> Callable[[bytes], bool] | None:
        """A function that tells whether this key made a signature, whatever its message was.
        Only the holder of the seeds can tell, so a token has none."""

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
        form: SignatureFormat | Writer = "raw",
        force: bool = False,
        keep: Iterable[Source | None] = (),
        **options: Unpack[SignOptions],
    ) -> dict[Path, bytes]:
        """Like `sign_many`, but writes each signature to a file, and returns them by their paths.
        The files have them in the format `form`, and the result has them raw. A format with options
        is an object: `Cms` or `WolfBoot`.

        By default FILE's signature goes to FILE.sig, and a FILE.sig whose FILE is given too is
        passed over. A folder gets a SHA256SUMS of all its files, and that is signed. It replaces
        only this key's earlier outputs. `force` replaces other files too, but not those in `keep`.
        """
        plan = Planner(self, form, options, force, [*keep], progress).plan(sources, outputs)
        to_write, to_return = tee(self._signatures(plan.many, progress, len(plan.many), options))
        plan.write(to_write)
        return dict(zip(plan.outputs.paths, to_return, strict=True))

    def write_signatures(
        self,
        sources: Iterable[Source],
        outputs: Iterable[StrPath] | None = None,
        progress: Progress | None = None,
        *,
        form: SignatureFormat | Writer = "raw",
        force: bool = False,
        keep: Iterable[Source | None] = (),
        **options: Unpack[SignOptions],
    ) -> Sequence[Index]:
        """Like `sign_files`, but returns only the signatures' indices, and so needs little memory.

        It too checks every file before it spends an index. It then writes as it goes, so a failure
        may leave the earlier files signed."""
        plan = Planner(self, form, options, force, [*keep], progress).plan(sources, outputs)
        group = max(1, _GROUP_BYTES // self.params.signature_bytes)
        indices: range | list[int] = range(0)

        def noting_index(signature: bytes) -> bytes:
            nonlocal indices
            indices = compacted(indices, self.params.index_of(signature) or 0)
            return signature

        with closing(self._signatures(plan.many, progress, group, options)) as signatures:
            plan.write(map(noting_index, signatures))
        return [None] * len(indices) if self.params.stateless else indices

    def _check_signature(self, file: BinaryIO, signature: bytes, mode: Mode, signer: str) -> None:
        """For a signature that was made elsewhere."""
        file.seek(0)
        try:
            self.public_key.verify(file, signature, context=mode.context, prehash=mode.prehash)
        except InvalidSignature:
            raise Fault(
                f"the {signer}'s signature did not verify here, so it was withheld. Either the "
                f"message changed while it was being signed, or the {signer} is faulty."
            ) from None
