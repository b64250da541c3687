"""Splits C into its top-level declarations, and finds the names that each declares and uses."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from .preprocessor import Line, directive

_NOT_CODE = re.compile(r"""/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""", re.DOTALL)
_ATTRIBUTE = re.compile(r"__attribute__\(\(.*?\)\)")
_NAME = r"\b[A-Za-z_]\w*"
_MARKERS = ("WLF_API_BEGIN\n", "WLF_API_END\n")  # for a shared library, and for C++


@dataclass(frozen=True, eq=False)
class Declaration:
    """A declaration, a definition or a directive, with the comment above it."""

    path: str
    comment: str
    text: str
    follows_gap: bool

    @cached_property
    def directive(self) -> str:
        return directive(self.text)[0]

    @cached_property
    def code(self) -> str:
        return _code(self.text)

    @cached_property
    def outline(self) -> str:
        """The code without its initialiser, and with nothing inside its brackets."""
        outline, count = _ATTRIBUTE.sub("", self.code), 1
        while count:
            outline, count = re.subn(r"\{[^{}]*\}", "@", outline)
        outline = re.sub(r"\[.*?\]", "", outline.replace("@", "{}"))
        return " ".join(re.sub(r"=.*", "= ;", outline, flags=re.DOTALL).split())

    @cached_property
    def names(self) -> set[str]:
        if self.directive:
            return {*re.findall(r"^#define (\w+)", self.text)}
        if function := re.search(rf"({_NAME})\(|\(\*({_NAME})\)", self.outline):
            return {function[1] or function[2]}
        names = {*re.findall(rf"({_NAME}) ?(?:[,;=]|\{{)", self.outline)}
        if re.match("(typedef )?enum", self.outline):
            names |= {*re.findall(rf"[{{,]\s*({_NAME})", self.code)}
        return names - {"enum", "struct", "union"}

    @cached_property
    def uses(self) -> set[str]:
        """Members aside, so that none is taken for a function of the same name."""
        return {*re.findall(rf"(?<!\.)(?<!->){_NAME}", self.code)}

    @property
    def is_definition(self) -> bool:
        """Of a function, or of an object with its value."""
        return not self.directive and self.outline.endswith((") {}", "= ;"))


def _code(text: str) -> str:
    return _NOT_CODE.sub(" ", text)


def _is_whole(text: str) -> bool:
    code = _code(text).rstrip()
    closed = code.count("{") == code.count("}") and code.endswith((";", "}"))
    return (closed or text.startswith("#")) and text.count("/*") == text.count("*/")


def _paragraphs(lines: Iterable[Line]) -> Iterator[Line]:
    """Joins the lines of each declaration, and of each comment between them."""
    text = ""
    for line in lines:
        text += "\n" if line.text in _MARKERS else line.text
        is_comment = not _code(text).strip() and text.count("/*") == text.count("*/")
        if is_comment or _is_whole(text):
            yield Line(line.path, text)
            text = ""


def split(lines: Iterable[Line]) -> list[Declaration]:
    """A comment that stands apart from any declaration is dropped."""
    found, comment, gap = [], "", False
    for path, text in _paragraphs(lines):
        if not text.strip():
            comment, gap = "", True
        elif text.startswith("/*"):
            comment += text * ("clang-format" not in text)
        else:
            found.append(Declaration(path, comment, text, gap))
            comment, gap = "", False
    return found
