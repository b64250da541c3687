"""A block's manual: a first page of its own, and those of Winterleaf's pages that concern it."""

import posixpath
import re
from collections.abc import Container, Iterable

from ...shipped import read_sources
from ..designs import Design
from .block import MEMORIES, Block, fill, is_verilog
from .fusesoc import vlnv

_LINK = re.compile(r"(?<!!)\[([^\[\]]*)\]\((?!https?:)([^)#]+)(#[^)]*)?\)")
_IMAGE = re.compile(r"!\[[^\]]*\]\((?!https?:)([^)]+)\)")


def _chapters(design: Design) -> dict[str, str]:
    chapters = {
        "integration": "the export's files, its bench, and the way into a system",
        "hardware": "the ports, the buses, the driver, alerts and resets",
        "registers": "every register and code",
    }
    if design.has("tree") or design.is_stream:
        chapters["core"] = "whole operations, the verdict and the reservation"
    if design.is_multi:
        chapters["multi"] = "LMS and SLH-DSA, and the check of each signature"
    if design.is_mote:
        chapters["mote"] = "the mote's hash and commands"
    if design.is_stream:
        chapters["spatial"] = "the stream of nodes, how it signs, and batches"
    return chapters | {"firmware": "secure boot", "device": "a signer in flash"}


def _without_dead_links(text: str, present: Container[str]) -> str:
    """A link to a page that is not exported becomes its words."""

    def mend(link: re.Match[str]) -> str:
        return link[0] if posixpath.normpath(f"docs/{link[2]}") in present else link[1]

    return _LINK.sub(mend, text)


def _table(headings: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> str:
    lines = [headings, ("---",) * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def _memories(block: Block) -> str:
    if not block.memories:
        return "This design has none."
    rows = (
        (f"`{m.instance.partition('.')[2]}`", MEMORIES[m.module], f"{m.depth:,} × {m.width}")
        for m in block.memories
    )
    return _table(("instance", "kind", "words × bits"), rows)


def _first_page(block: Block, sources: list[str]) -> str:
    ports = (
        (f"`{port.name}{port.range}`", port.direction, port.use or block.bus.title)
        for port in block.ports
    )
    chapters = ((f"[{n}](docs/{n}.md)", topic) for n, topic in _chapters(block.design).items())
    names = {"top": block.top, "core": vlnv(block)}
    return fill(
        "README.md",
        name=block.design.name,
        schemes=block.schemes,
        origin=block.origin,
        checks=fill("verilog.md" if is_verilog(sources) else "systemverilog.md", **names).strip(),
        ports=_table(("port", "direction", "use"), ports),
        memories=_memories(block),
        chapters=_table(("page", "topic"), chapters),
        **names,
    )


def pages(block: Block, sources: list[str]) -> dict[str, str]:
    texts = read_sources(*(f"docs/{name}.md" for name in _chapters(block.design)))
    images = read_sources(*(f"docs/{n}" for text in texts.values() for n in _IMAGE.findall(text)))
    mended = {path: _without_dead_links(text, texts | images) for path, text in texts.items()}
    return {"README.md": _first_page(block, sources), **mended, **images}
