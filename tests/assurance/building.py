"""Where the sources are, and how to compile them."""

from pathlib import Path

from ..support import ROOT

HERE = Path(__file__).parent
FLAGS = ["-std=c11", "-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Werror"]
FLAGS += [f"-I{ROOT}", f"-I{ROOT / 'include'}"]


def sources(*patterns):
    return [path for pattern in patterns for path in sorted(ROOT.glob(pattern))]
