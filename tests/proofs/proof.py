"""What a proof is, whichever tool checks it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]


class Unproved(Exception):
    """A tool did not give the answer that was expected of it."""


@dataclass(frozen=True)
class Mutant:
    """A bug that a proof must find, planted in a copy of the sources."""

    path: str
    old: str
    new: str

    def planted_in(self, texts: dict[str, str]) -> dict[str, str]:
        if texts[self.path].count(self.old) != 1:
            raise LookupError(f"{self.path} does not hold `{self.old}` exactly once")
        return texts | {self.path: texts[self.path].replace(self.old, self.new)}


@dataclass(frozen=True)
class Proof(ABC):
    name: str
    mutants: tuple[Mutant, ...]

    @abstractmethod
    def prove(self, folder: Path) -> None:
        """Returns only if every property holds, and every cover is reached."""

    @abstractmethod
    def refute(self, mutant: Mutant, folder: Path) -> str:
        """The properties that the bug breaks. Raises if the proof does not notice it."""


def read(*patterns: str) -> dict[str, str]:
    found = (path for pattern in patterns for path in sorted(ROOT.glob(pattern)))
    return {path.relative_to(ROOT).as_posix(): path.read_text() for path in found}
