"""What the commands print."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from ..progress import Progress
from ..sequences import batched

_QUIET_SECONDS = 0.2
_json_shown = threading.Event()


def printable(text: str) -> str:
    """Escapes what could break a line or steer a terminal, as file names can."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _echo(parts: Iterable[str]) -> None:
    for some in batched(parts, 512):
        click.echo("".join(some), nl=False)


def say(line: str) -> None:
    say_each([line])


def say_each(lines: Iterable[str]) -> None:
    _echo(f"{printable(line)}\n" for line in lines)


def note(text: str) -> None:
    click.echo(printable(text), err=True)


def warn(text: str) -> None:
    note(f"warning: {text}")


def show_json(fields: Mapping[str, Any]) -> None:
    """A command prints one object. So once it has printed its own, its error adds no other. A field
    that is an iterator becomes a list, which is printed as it is read."""
    if not _json_shown.is_set():
        _json_shown.set()
        _echo(_json_parts(fields))


def _json_parts(fields: Mapping[str, Any]) -> Iterator[str]:
    """The text of `json.dumps(fields, indent=2)`, and a line break."""
    import json

    encode = json.JSONEncoder(indent=2).encode
    for position, (name, value) in enumerate(fields.items()):
        yield f"{',' if position else '{'}\n  {encode(name)}: "
        if not isinstance(value, Iterator):
            yield encode(value).replace("\n", "\n  ")
            continue
        opening = "["
        for item in value:
            yield opening + f"\n{encode(item)}".replace("\n", "\n    ")
            opening = ","
        yield "[]" if opening == "[" else "\n  ]"
    yield "\n}\n"


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, list) else printable(str(value))


def show_table(rows: Sequence[Sequence[object]]) -> None:
    show_long_table(lambda: rows)


def show_long_table(rows: Callable[[], Iterable[Sequence[object]]]) -> None:
    """Goes through the rows twice, first for the columns' widths, and keeps none."""
    widths: list[int] = []
    for row in rows():
        sizes = [len(_cell(value)) for value in row]
        widths = [*map(max, widths or sizes, sizes)]
    _echo("  ".join(map(str.ljust, map(_cell, row), widths)).rstrip() + "\n" for row in rows())


def show_fields(fields: Mapping[str, Any], as_json: bool) -> None:
    if as_json:
        show_json(fields)
    else:
        show_table([(k.replace("_", " "), v) for k, v in fields.items() if v is not None])


@contextmanager
def activity(description: str) -> Iterator[None]:
    """Shows on a terminal that a step of unknown length is under way, and for how long."""
    if not sys.stderr.isatty():
        yield
        return
    start, ended = time.monotonic(), threading.Event()

    def count() -> None:
        while not ended.wait(_QUIET_SECONDS):
            line = f"{printable(description)[:68]}... {time.monotonic() - start:.0f} s"
            click.echo(f"\r{line}", nl=False, err=True)
        click.echo("\r\x1b[K", nl=False, err=True)

    counter = threading.Thread(target=count)
    counter.start()
    try:
        yield
    finally:
        ended.set()
        counter.join()


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """A bar on a terminal's standard error, which appears only if the work turns out long."""
    if not sys.stderr.isatty():
        yield None
        return
    start = time.monotonic()
    bar: Any = None

    def update(done: int, total: int) -> None:
        nonlocal bar
        if bar is None and time.monotonic() - start > _QUIET_SECONDS:
            bar = stack.enter_context(click.progressbar(length=total, label=label, file=sys.stderr))
        if bar is not None:
            bar.update(done - bar.pos)

    with ExitStack() as stack:
        yield update
