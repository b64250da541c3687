"""What the commands print."""

import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from ..progress import Progress

_QUIET_SECONDS = 0.2
_json_shown = threading.Event()


def printable(text: str) -> str:
    """Escapes what could break a line or steer a terminal, as file names can."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def say(*lines: str) -> None:
    click.echo("".join(f"{printable(line)}\n" for line in lines), nl=False)


def note(text: str) -> None:
    click.echo(printable(text), err=True)


def warn(text: str) -> None:
    note(f"warning: {text}")


def show_json(fields: Mapping[str, Any]) -> None:
    """A command prints one object. So once it has printed its own, its error adds no other."""
    import json

    if not _json_shown.is_set():
        _json_shown.set()
        click.echo(json.dumps(fields, indent=2))


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, list) else printable(str(value))


def show_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[_cell(value) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    click.echo("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells))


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
