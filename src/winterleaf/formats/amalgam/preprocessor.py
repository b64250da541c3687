"""Half of a preprocessor. It follows the project's own #include lines, and settles the conditions
that depend only on its own macros. The compiler gets the rest, and expands every macro."""

import operator
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

_OWN = ("WLF_", "WINTERLEAF_")  # such a macro is defined by the sources or not at all
LINE = re.compile(r"(?:.*\\\n)*.*\n")
_DIRECTIVE = re.compile(r"#(\w+) *(.*?) *(?:/\*.*)?$", re.DOTALL)
_COMPARISONS = {"==": operator.eq, "!=": operator.ne}


class Line(NamedTuple):
    """One line of a file, with those that backslashes join to it."""

    path: str
    text: str


def directive(text: str) -> tuple[str, str]:
    """A line's directive and what follows it, or two empty strings."""
    found = _DIRECTIVE.match(text.replace("\\\n", "").rstrip())
    return (found[1], found[2]) if found else ("", "")


@dataclass
class _Conditional:
    active: bool = False  # the present branch is passed on
    ended: bool = False  # no later branch can be taken
    kept: bool = False  # the compiler has to decide


class Preprocessor:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = texts
        self._macros: dict[str, str | None] = {}  # None if the compiler decides
        self._open: list[_Conditional] = []

    def read(self, path: str) -> Iterator[Line]:
        for text in LINE.findall(self._texts[path]):
            word, rest = directive(text)
            if word in ("if", "ifdef", "ifndef", "elif", "else", "endif"):
                yield from (Line(path, each) for each in self._branch(word, rest, text))
            elif not self._is_active():
                continue
            elif word == "include" and not rest.startswith("<"):
                name = (self._macros.get(rest) or rest).strip('"')
                yield from self.read(name if name in self._texts else f"include/{name}")
            else:
                if word == "define":
                    name, value = re.findall(r"(\w+) *(.*)", rest)[0]
                    self._macros[name] = None if any(c.kept for c in self._open) else value
                yield Line(path, text)

    def _is_active(self) -> bool:
        return all(each.active for each in self._open)

    def _branch(self, word: str, condition: str, text: str) -> Iterator[str]:
        """Enters a branch or leaves the last one, and yields what remains of the directive."""
        if word.startswith("if"):
            self._open.append(_Conditional(ended=not self._is_active()))
        group = self._open[-1]
        if word == "endif":
            yield from [text] * self._open.pop().kept
            return
        if group.ended:
            group.active = False
            return
        forms = {"ifdef": f"defined({condition})", "ifndef": f"!defined({condition})", "else": "1"}
        holds = self._decide(forms.get(word, condition))
        group.active, group.ended = holds is not False, holds is True
        if holds is None:
            yield text if group.kept else text.replace("#elif", "#if", 1)
            group.kept = True
        elif holds and group.kept:
            yield "#else\n"

    def _decide(self, condition: str) -> bool | None:
        """None if it depends on the compiler, or has parentheses that group."""
        condition = re.sub(r"defined\((\w+)\)", lambda name: self._defined(name[1]), condition)
        condition = re.sub(r"\b[A-Za-z_]\w*", lambda name: self._value(name[0]), condition)
        if "(" in condition:
            return None
        choices = [{*map(_term, each.split("&&"))} for each in condition.split("||")]
        if {True} in choices:
            return True
        return False if all(False in terms for terms in choices) else None

    def _defined(self, name: str) -> str:
        if name in self._macros:
            return "?" if self._macros[name] is None else "1"
        return "0" if name.startswith(_OWN) else "?"

    def _value(self, name: str) -> str:
        value = self._macros.get(name) or self._defined(name).replace("1", "?")
        return value if value.isdecimal() else "?"


def _term(text: str) -> bool | None:
    match text.split():
        case [negated] if negated.startswith("!"):
            return None if (value := _term(negated[1:])) is None else not value
        case [number] if number.isdecimal():
            return int(number) != 0
        case [left, sign, right] if sign in _COMPARISONS and (left + right).isdecimal():
            return bool(_COMPARISONS[sign](int(left), int(right)))
    return None
