"""Named designs: sets of parameters for the one RTL family, and that family's files."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, get_origin

from .. import files
from ..errors import EngineError, FormatError
from ..formats.toml import in_lower_case, read_toml
from ..params import Params
from ..shipped import SOURCES, read_sources
from . import registers as regs
from .ports import BUSES, EVERY_GROUP
from .top import top_module

LEVELS = ("hash", "keyed", "chain", "leaf", "tree", "stream")
OPERATIONS = ("keygen", "sign", "verify")
SCHEMES = ("xmss", "lms", "slh-dsa")
OPTIONS = (
    *("privileged", "secure", "dma", "digest"),
    *("sram-stack", "parity", "clock-gate", "test-mode"),
)
MAX_HEIGHT = regs.LIMIT_HEIGHT
DESIGN_PACKAGE = "hardware/rtl/top/wlf_design_pkg.sv"
C_LIBRARY = [
    "include/winterleaf/*.h",
    "core/*.[ch]",
    "engines/*.h",
    "engines/mmio/*",
    "engines/portable/*",
]

# A package needs only those of the folders before its own.
_FOLDERS = [
    "registers",
    "common",
    "hash",
    "xmss",
    "tree",
    "schemes",
    "mote",
    "stream",
    "bus",
    "top",
]
_HASHES = {
    "sha256": ["SHA2-256"],
    "shake": ["SHAKE128", "SHAKE256"],
    "both": ["SHA2-256", "SHAKE128", "SHAKE256"],
    "keccak400": ["KECCAK400"],
}
_MOTE = "chain", False, False, 1, 1, 16
_CHOICES = {"level": LEVELS, "hash": tuple(_HASHES), "memory": ("internal", "external")}


@dataclass(frozen=True)
class Design:
    """One design. hardware/rtl/designs.toml explains the fields."""

    name: str
    level: str
    cached: bool = True
    pipelined: bool = False
    chains: int = 1
    w: int = 16
    summary: str = ""
    cores: int = 1
    hash: str = "sha256"
    operations: tuple[str, ...] = OPERATIONS
    height: int = 10
    memory: str = "internal"
    options: tuple[str, ...] = ()
    serial: bool = False
    kept_levels: int = 0  # all
    schemes: tuple[str, ...] = ("xmss",)

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", self.name):
            raise FormatError(f"the name {self.name!r} may hold only letters, digits, - and _")
        if broken := next((rule for rule, holds in self._rules() if not holds), None):
            raise FormatError(f"in the design {self.name}, {broken}")

    def _rules(self) -> Iterator[tuple[str, bool]]:
        for name, annotation in Design.__annotations__.items():
            kind: Any = get_origin(annotation) or annotation
            called = "list" if kind is tuple else kind.__name__
            yield f"{name} must be of type {called}", type(getattr(self, name)) is kind
        for name, choices in _CHOICES.items():
            yield f"{name} must be one of {', '.join(choices)}", getattr(self, name) in choices
        for name, most in (("chains", 15), ("cores", 32), ("height", MAX_HEIGHT)):
            yield f"{name} must be from 1 to {most}", 1 <= getattr(self, name) <= most
        yield "w must be a power of two from 4 to 256", self.w in [1 << i for i in range(2, 9)]
        yield "the hash level needs cached = false", self.level != "hash" or not self.cached
        known = bool(self.operations) and all(name in OPERATIONS for name in self.operations)
        yield f"operations must list some of {', '.join(OPERATIONS)}", known
        for name in ("hash", "operations", "height", "memory", "kept_levels"):
            is_default = getattr(self, name) == getattr(Design, name)
            is_default |= self.is_stream and name == "hash"
            yield f'{name} needs level = "tree"', is_default or self.has("tree") or self.is_mote
        shape = self.level, self.cached, self.pipelined, self.cores, self.chains, self.w
        yield "keccak400 is the mote's alone", not self.is_mote or shape == _MOTE
        yield "a stream has 1, 2 or 4 cores", not self.is_stream or self.cores in (1, 2, 4)
        if self.is_stream:
            yield "a stream's hash must be sha256 or shake", self.hash in ("sha256", "shake")
            yield "a stream is neither pipelined nor serial", not (self.pipelined or self.serial)
        for name in ("cached", "pipelined"):
            yield (
                f"SHAKE alone needs {name} = false",
                self.hash != "shake" or not getattr(self, name),
            )
        yield (
            "an external memory needs keygen or sign",
            self.memory == "internal" or self.has_secrets,
        )
        yield "kept_levels must be from 1 to height + 1", 0 <= self.kept_levels <= self.height + 1
        yield "kept_levels needs keygen or sign", not self.kept_levels or self.holds_nodes
        is_plain = self.hash == "sha256" and not self.pipelined
        yield (
            "serial needs one SHA-256 core that is not pipelined, and one chain",
            not self.serial or (is_plain and self.cores == self.chains == 1),
        )
        known = bool(self.schemes) and all(name in SCHEMES for name in self.schemes)
        yield f"schemes must list some of {', '.join(SCHEMES)}", known
        for need, is_met in (
            ("the chain, leaf or tree level", self.has("chain") and not self.is_mote),
            ("one hash core", self.cores == 1),
            ("a design that is neither pipelined nor serial", not (self.pipelined or self.serial)),
            ("at most 6 chains", self.chains <= 6),
            ("w = 16, which is then XMSS's", self.w == 16),
        ):
            yield f"lms and slh-dsa need {need}", is_met or not self.is_multi
        known = all(name in OPTIONS for name in self.options)
        yield f"options must list some of {', '.join(OPTIONS)}", known
        takes_messages = self.does("sign") or self.does("verify")
        has_sram = self.has("tree") or "sram-stack" in self.options
        for name, need, is_met in (
            ("dma", "sign or verify", takes_messages),
            ("digest", "sign or verify", takes_messages),
            ("sram-stack", "the leaf level", self.has("leaf")),
            ("parity", "the tree level or sram-stack", has_sram),
            ("clock-gate", "a design other than the mote", not self.is_mote),
        ):
            yield f"{name} needs {need}", is_met or name not in self.options

    @classmethod
    def built_in(cls) -> dict[str, "Design"]:
        return _read(SOURCES / "hardware/rtl/designs.toml")

    @classmethod
    def all(cls) -> dict[str, "Design"]:
        """The named designs, and those in the file that WINTERLEAF_DESIGNS names."""
        designs = cls.built_in()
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

    def with_options(self, options: Iterable[str]) -> "Design":
        return replace(self, options=tuple(dict.fromkeys([*self.options, *options])))

    @property
    def port_groups(self) -> set[str]:
        """The optional ports that it has any use for."""
        has = {
            "prot": "privileged" in self.options or "secure" in self.options,
            "sideload": self.has_secrets and self.level != "hash",
            "reservation": self.does("sign"),
            "nodes": self.memory == "external",
            "stream": self.is_stream,
            "dma": "dma" in self.options,
            "test": "test-mode" in self.options,
        }
        return {group for group in has if has[group]}

    def has(self, level: str) -> bool:
        return not self.is_stream and LEVELS.index(self.level) >= LEVELS.index(level)

    @property
    def hashes(self) -> list[str]:
        return _HASHES[self.hash]

    @property
    def is_mote(self) -> bool:
        return self.hash == "keccak400"

    @property
    def is_multi(self) -> bool:
        """Whether it has a scheme other than XMSS, and with that the sizes below n = 32."""
        return set(self.schemes) != {"xmss"}

    @property
    def is_stream(self) -> bool:
        return self.level == "stream"

    def does(self, operation: str) -> bool:
        """Whether it has a command for a whole keygen, sign or verify."""
        return (self.has("tree") or self.is_stream) and operation in self.operations

    @property
    def has_secrets(self) -> bool:
        return not self.has("tree") or self.does("keygen") or self.does("sign")

    @property
    def holds_nodes(self) -> bool:
        return self.has("tree") and self.has_secrets

    @property
    def only_operations(self) -> tuple[str, ...]:
        """Those of a design that has no command for a single hash, chain or node. Else none."""
        return OPERATIONS if self.is_stream else () if self.has_secrets else ("verify",)

    def has_set(self, params: Params) -> bool:
        """Whether it has the set's tweakable hash, and not at most its compression function."""
        hash = "SHA2-256" if params.stateless and params.hash == "SHA2-512" else params.hash
        sizes = (16, 24, 32) if self.is_multi else (32,)
        return params.family in self.schemes and hash in self.hashes and params.n in sizes

    def check_serves(self, params: Params, operation: str | None = None) -> None:
        only, is_xmss = self.only_operations, params.family == "xmss"
        if not self.has_set(params):
            compresses = "SHA2-256" in self.hashes and not only
            if compresses and not is_xmss and params.hash == "SHA2-256":
                return
            hashes = " and ".join(self.hashes).replace("SHA2", "SHA")
            served = f"{hashes} with n = 32"
            if self.is_multi:
                served = f"{', '.join(self.schemes).upper()} on {hashes}"
            elif not is_xmss:
                served = "XMSS"
            lent = [name.upper() for name in ("lms", "slh-dsa") if name not in self.schemes]
            if compresses and lent and (self.is_multi or not is_xmss):
                served += f", and {' and '.join(lent)} with SHA-256 alone"
        elif only and is_xmss and (params.w != self.w or params.tree_height > MAX_HEIGHT):
            served = f"w = {self.w} and trees of height {MAX_HEIGHT} at most"
        elif only and operation not in (None, *only, "leaf" if self.is_stream else None):
            raise EngineError(
                f"hw:{self.name} does only {', '.join(only)}. Use another engine for {operation}."
            )
        else:
            return
        able = [d for d in self.built_in().values() if d.has_set(params) and not d.only_operations]
        raise EngineError(
            f"hw:{self.name} serves only {served}, and this key is {params}. It runs on the CPU, "
            + (f"and on the design {able[0].name}." if able else "but on no named design.")
        )

    @property
    def features(self) -> int:
        """WLF_MMIO_FEATURES: FEATURES, then the low byte of CORE, then SCHEMES XOR 1."""
        log_w = self.w.bit_length() - 1 if self.has("leaf") or self.does("keygen") else 0
        level, hashes = _code(f"level_{self.level}"), _code(f"features_hash_{self.hash}")
        flags = {"cached": self.cached, "pipelined": self.pipelined}
        flags |= {name: name in self.options for name in ("dma", "digest", "parity")}
        height = self._height if self.does("keygen") or self.does("sign") else 0
        core = _register("core", height=height, **{name: self.does(name) for name in OPERATIONS})
        schemes = _register("schemes", **{name.replace("-", "_"): 1 for name in self.schemes})
        features = _register("features", level=level, hash=hashes, log_w=log_w, **flags)
        return features | core << 16 | (schemes ^ 1) << 24

    @property
    def _height(self) -> int:
        return MAX_HEIGHT if self.is_stream else self.height

    def rtl(self) -> dict[str, str]:
        """The text of every file, by its path, in an order that compiles. Each bus has a top
        module with every port, so that one harness serves every design."""
        texts = read_sources(*(f"hardware/rtl/{folder}/*.sv" for folder in _FOLDERS))
        first = {path: text for path, text in texts.items() if path.endswith("_pkg.sv")}
        tops = {top_path(bus.top): top_module(bus, EVERY_GROUP) for bus in BUSES.values()}
        return first | {DESIGN_PACKAGE: self._package()} | texts | tops

    def _package(self) -> str:
        flags = {"cached": self.cached, "pipelined": self.pipelined, "serial": self.serial}
        flags |= {name: self.hash in (name, "both") for name in ("sha256", "shake")}
        flags |= {name: self.does(name) for name in OPERATIONS}
        flags |= {"keccak400": self.is_mote, "external_nodes": self.memory == "external"}
        flags |= {name.replace("-", "_"): name in self.options for name in OPTIONS}
        flags |= {name.replace("-", "_"): name in self.schemes for name in SCHEMES}
        values = {"level": f"wlf_pkg::Level{self.level.title()}", "cores": self.cores}
        values |= {"chains": self.chains, "log_w": self.w.bit_length() - 1, "height": self._height}
        values |= {"kept_levels": self.kept_levels or self._height + 1}
        values |= {name: f"1'b{value:d}" for name, value in flags.items()}
        members = ",\n".join(f"    {name}: {value}" for name, value in values.items())
        return (
            "// The parameters of one design.\n"
            "package wlf_design_pkg;\n"
            f"  localparam wlf_pkg::config_t Config = '{{\n{members}\n  }};\n"
            "endpackage\n"
        )


def top_path(module: str) -> str:
    return f"hardware/rtl/top/{module}.sv"


def _code(name: str) -> int:
    return int(getattr(regs, name.upper()))


def _register(name: str, **values: int) -> int:
    return sum(value << _code(f"{name}_{field}_shift") for field, value in values.items())


def write_tree(folder: Path, texts: dict[str, str]) -> None:
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def _read(path: Path) -> dict[str, Design]:
    data = files.read_small(path, "designs")
    with files.reading(path, "designs"):
        tables = in_lower_case(read_toml(data), "it")
        return {name: _design(name, table) for name, table in tables.items()}


def _design(name: str, table: Any) -> Design:
    if not isinstance(table, dict):
        raise FormatError(f"{name} stands outside a [table]")
    table = in_lower_case(table, f"the design {name}")
    known = [field.name for field in fields(Design)][1:]
    if unknown := [key for key in table if key not in known]:
        raise FormatError(f"the design {name} has {unknown[0]}, not one of {', '.join(known)}")
    for key in ("level", *table.keys() & _CHOICES):
        table[key] = str(table.get(key)).lower()
    if table.get("kept_levels") == 0:  # which to `Design` means all
        raise FormatError(f"in the design {name}, kept_levels must be from 1 to height + 1")
    for key in ("operations", "options", "schemes"):
        if isinstance(listed := table.get(key), list):
            table[key] = tuple(str(word).lower() for word in listed)
    return Design(name, **table)
