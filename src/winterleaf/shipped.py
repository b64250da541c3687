"""The project's own sources, which the exports and the hardware tools read."""

from pathlib import Path

# A wheel carries the sources. A checkout has them at its root, so an edit needs no reinstalling.
_PACKAGE = Path(__file__).parent
SOURCES = _PACKAGE / "sources" if (_PACKAGE / "sources").is_dir() else _PACKAGE.parents[1]


def read_sources(*patterns: str) -> dict[str, str]:
    """The text of the sources that match, by their paths."""
    found = (path for pattern in patterns for path in sorted(SOURCES.glob(pattern)))
    return {path.relative_to(SOURCES).as_posix(): path.read_text() for path in found}
