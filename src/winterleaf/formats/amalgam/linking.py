"""Does to source what a linker does to objects: keeps what the entry reaches, and hides the rest.

With nothing else external, a compiler optimises across the whole file unasked."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ...errors import FormatError
from .declarations import Declaration


class _Names:
    """Which declarations a name refers to."""

    def __init__(self, declarations: Iterable[Declaration]) -> None:
        self._macros = {
            name: each for each in declarations if each.directive for name in each.names
        }
        self._declaring: dict[str, list[Declaration]] = defaultdict(list)
        for each in declarations:
            for name in self.declared_by(each):
                self._declaring[name].append(each)

    def declared_by(self, declaration: Declaration) -> set[str]:
        """A template takes its function's name from a macro."""
        if declaration.is_definition and (macro := self._macros.get(min(declaration.names))):
            return macro.uses - macro.names - {"define"}
        return declaration.names

    def is_external(self, declaration: Declaration) -> bool:
        first = declaration.outline.partition(" ")[0]
        specifiers = declaration.outline.split() + (
            self._macros[first].code.split() if first in self._macros else []
        )
        return declaration.is_definition and "static" not in specifiers

    def find(self, name: str, path: str) -> Iterator[Declaration]:
        """Another unit's own names are out of sight."""
        for each in self._declaring.get(name, ()):
            is_shared = each.path.endswith(".h") or each.directive or self.is_external(each)
            if is_shared or each.path == path:
                yield each


def _reached(names: _Names, start: Iterable[Declaration]) -> set[Declaration]:
    reached, waiting = set(), list(start)
    while waiting:
        if (each := waiting.pop()) not in reached:
            reached.add(each)
            waiting += [found for name in each.uses for found in names.find(name, each.path)]
    return reached


def _without_empty_conditionals(declarations: Iterable[Declaration]) -> list[Declaration]:
    kept: list[Declaration] = []
    for each in declarations:
        if each.directive == "endif":
            while kept[-1].directive in ("elif", "else"):
                kept.pop()
            if kept[-1].directive.startswith("if"):
                kept.pop()
                continue
        kept.append(each)
    return kept


def _made_static(text: str) -> str:
    """Parameters on further lines move along with the first."""
    if text.startswith("extern "):
        return text.replace("extern", "static", 1)
    head, *_ = re.split("[{;]", text)
    return "static " + head.replace("\n", "\n" + " " * len("static ")) + text[len(head) :]


def link(declarations: Sequence[Declaration], entry: str) -> str:
    names = _Names(declarations)
    if sum(entry in each.uses for each in declarations) > 1:
        raise FormatError(f"the library has that name for something else; try {entry}_verify")
    directives = (each for each in declarations if each.directive not in ("", "define"))
    reached = _reached(names, [*names.find(entry, ""), *directives])
    hidden = {n for each in reached if names.is_external(each) for n in names.declared_by(each)}
    hidden.remove(entry)

    parts, path = [], None
    for each in _without_empty_conditionals(each for each in declarations if each in reached):
        if each.path != path:
            parts.append(f"\n/* {f'-- {each.path} ':-<94} */\n\n")
        elif each.follows_gap or each.comment:
            parts.append("\n")
        hides = not each.directive and names.declared_by(each) & hidden
        parts += each.comment, _made_static(each.text) if hides else each.text
        path = each.path
    return "".join(parts)
