"""Named designs: sets of parameters for the one RTL family, and that family's files."""

import os
import re
import tomllib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from .. import _native, files
from ..errors import EngineError, FormatError
from ..formats.armour import as_text
from ..params import Params

SOURCES = Path(_native.__file__).with_name("sources")
LEVELS = ("hash", "keyed", "chain", "leaf")
DESIGN_PACKAGE = "rtl/top/wlf_design_pkg.sv"
C_LIBRARY = [
    "include/winterleaf/*.h",
    "core/*.[ch]",
    "engines/*.h",
    "engines/mmio/*",
    "engines/portable/*",
]

# In the order in which tools must read them. The modules can follow in any order.
_PACKAGES = [
    "rtl/common/wlf_pkg.sv",
    "rtl/hash/wlf_sha256_pkg.sv",
    "rtl/xmss/wlf_masked_pkg.sv",
    "rtl/registers/wlf_regs_pkg.sv",
    "rtl/top/wlf_top_pkg.sv",
    DESIGN_PACKAGE,
]


@dataclass(frozen=True)
class Design:
    """One design. rtl/designs.toml explains the fields."""

    name: str
    level: str
    cached: bool = True
    pipelined: bool = False
    chains: int = 1
    w: int = 16
    summary: str = ""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", self.name):
            raise FormatError(f"the name {self.name!r} may hold only letters, digits, - and _")
        rules = {
            f"{name} must be of type {kind.__name__}": type(getattr(self, name)) is kind
            for name, kind in Design.__annotations__.items()
        } | {
            f"level must be one of {', '.join(LEVELS)}": self.level in LEVELS,
            "chains must be from 1 to 15": self.chains in range(1, 16),
            "w must be a power of two from 4 to 256": self.w in [1 << i for i in range(2, 9)],
            "the hash level needs cached = false": self.level != "hash" or not self.cached,
        }
        if broken := next((rule for rule, holds in rules.items() if not holds), None):
            raise FormatError(f"in the design {self.name}, {broken}")

    @classmethod
    def all(cls) -> dict[str, "Design"]:
        """The named designs, and those in the file that WINTERLEAF_DESIGNS names."""
        designs = _read(SOURCES / "rtl" / "designs.toml")
        if own := os.environ.get("WINTERLEAF_DESIGNS"):
            added = _read(Path(own))
            if taken := [name for name in added if designs.get(name, added[name]) != added[name]]:
                raise FormatError(f"{own} redefines {taken[0]}. Give your design its own name.")
            designs |= added
        return designs

    @classmethod
    def named(cls, name: "str | Design") -> "Design":
        if isinstance(name, Design):
            return name
        designs = cls.all()
        if name.lower() not in designs:
            raise FormatError(f"there is no design {name[:60]!r}; choose from {', '.join(designs)}")
        return designs[name.lower()]

    def has(self, level: str) -> bool:
        return LEVELS.index(self.level) >= LEVELS.index(level)

    def check_serves(self, params: Params) -> None:
        if (params.hash, params.n) != ("SHA2-256", 32):
            raise EngineError(
                f"hw:{self.name} serves only SHA-256 with n = 32, and this key is {params}. "
                "Use a CPU engine for it."
            )

    @property
    def features(self) -> int:
        """What its FEATURES register reads."""
        log_w = self.w.bit_length() - 1 if self.has("leaf") else 0
        return LEVELS.index(self.level) + 1 | self.cached << 4 | self.pipelined << 5 | log_w << 8

    def rtl(self) -> dict[str, str]:
        """The text of every file, by its path, in an order that compiles."""
        found = sorted(path.relative_to(SOURCES).as_posix() for path in SOURCES.glob("rtl/*/*.sv"))
        modules = [name for name in found if name not in _PACKAGES and "/synth/" not in name]
        return {
            name: self._package() if name == DESIGN_PACKAGE else (SOURCES / name).read_text()
            for name in _PACKAGES + modules
        }

    def _package(self) -> str:
        return (
            "// The defaults of the top modules' parameters, for one design.\n"
            "package wlf_design_pkg;\n"
            f"  localparam wlf_pkg::level_e Level = wlf_pkg::Level{self.level.title()};\n"
            f"  localparam bit Cached = 1'b{self.cached:d};\n"
            f"  localparam bit Pipelined = 1'b{self.pipelined:d};\n"
            f"  localparam int unsigned Chains = {self.chains};\n"
            f"  localparam int unsigned LogW = {self.w.bit_length() - 1};\n"
            "endpackage\n"
        )


def read_sources(*patterns: str) -> dict[str, str]:
    """The text of the installed sources that match, by their paths."""
    found = (path for pattern in patterns for path in sorted(SOURCES.glob(pattern)))
    return {path.relative_to(SOURCES).as_posix(): path.read_text() for path in found}


def write_tree(folder: Path, texts: dict[str, str]) -> None:
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def _read(path: Path) -> dict[str, Design]:
    data = files.read_small(path, "designs")
    with files.reading(path, "designs"):
        try:
            tables = tomllib.loads(as_text(data) or data.decode("latin-1"))
        except tomllib.TOMLDecodeError as error:
            raise FormatError(f"it is not TOML: {error}") from None
        return {name.lower(): _design(name.lower(), table) for name, table in tables.items()}


def _design(name: str, table: Any) -> Design:
    if not isinstance(table, dict):
        raise FormatError(f"{name} stands outside a [table]")
    table = {key.lower(): value for key, value in table.items()}
    known = [field.name for field in fields(Design)][1:]
    if unknown := [key for key in table if key not in known]:
        raise FormatError(f"the design {name} has {unknown[0]}, not one of {', '.join(known)}")
    return Design(name, **table | {"level": str(table.get("level")).lower()})
