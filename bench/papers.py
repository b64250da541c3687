"""Sets our figures beside the five papers', in docs/results.md.

Usage, from the project's root: python -m bench.papers [TABLE ...]
"""

from collections.abc import Iterable, Iterator

from winterleaf.hw import results
from winterleaf.hw.designs import OPERATIONS

from . import asic, hardware, mote, record, soc, spatial
from .report import Keygen, publish, rounded, run_tables

Row = list[str]

PAGE = "results.md"
PAPERS = results.reported()

_YOSYS = "Yosys against Vivado"
_ECP5 = "ECP5 against Artix-7"


def _figure(value: float) -> str:
    return rounded(value) if value >= 1e5 else f"{value:,g}"


def _row(
    what: str,
    theirs: Iterable[float],
    ours: Iterable[float | Keygen],
    kind: str = "simulated",
    differs: str = "",
    *,
    more_is_better: bool = False,
) -> Row:
    """A figure of ours is bold where the paper's is better."""
    papers, cells = [], []
    for paper, each in zip(theirs, ours, strict=True):
        value, mark = (each.cycles, each.mark) if isinstance(each, Keygen) else (each, "")
        loses = value < paper if more_is_better else value > paper
        papers.append(_figure(paper))
        cells.append((f"**{_figure(value)}**" if loses else _figure(value)) + mark)
    if modelled := sum(cell.endswith("†") for cell in cells):
        kind = "modelled" if modelled == len(cells) else f"{kind}, † modelled"
    return [what, "; ".join(papers), "; ".join(cells), kind, differs]


def _reported_only(what: str, theirs: str, why: str) -> Row:
    return [what, theirs, "", "reported only", why]


def _publish(name: str, caption: str, rows: Iterable[Row]) -> None:
    publish(PAGE, name, caption, [["what", "the paper", "ours", "kind", "what differs"], *rows])


def _whole(design: str, name: str) -> list[float | Keygen]:
    rest = (soc.on_system(design, name, each, None)["cycles"] for each in OPERATIONS[1:])
    return [soc.keygen(design, name), *rest]


def _wang() -> Iterator[Row]:
    for name, theirs in soc.OPTIMISATIONS.items():
        given = {count: cycles for count, cycles in enumerate(theirs) if cycles}
        ours = [soc.optimised(name, count) for count in given]
        what = f"1: {name} in software: any length; fixed{'; cached' * (2 in given)}"
        yield _row(what, given.values(), ours)
    for design, cells in soc.ALONE.items():
        ours_alone = [soc.commands(design)[name] for name in cells]
        differs = "ours checks the command, and signals its end"
        yield _row(
            f"2 to 5: `{design}` alone: {'; '.join(cells)}",
            cells.values(),
            ours_alone,
            differs=differs,
        )
    for design, cells in soc.RUNGS.items():
        called = [soc.from_software(design, name, None) for name in cells]
        what = f"2 to 5: `{design}` from software: {'; '.join(cells)}"
        yield _row(what, cells.values(), called, differs="ours is one call, with its cache misses")
    for design, whole in soc.WHOLE.items():
        yield _row(
            f"6: `{design}`: keygen; sign; verify",
            whole[:3],
            _whole(design, soc.SET),
            differs="ours stores its state in flash",
        )
    for design, (*_, alms, mhz) in soc.WHOLE.items():
        luts, differs = soc.system_area(design)["luts"], "LUTs against ALMs, of up to two LUTs"
        yield _row(f"6: `{design}`: area", [alms], [luts], "synthesised", differs)
        what, differs = f"6: `{design}`: MHz", "ECP5 against Cyclone V"
        routed = soc.system_mhz(design)
        yield _row(what, [mhz], [routed], "synthesised", differs, more_is_better=True)
    for (design, name), taller in soc.TALLER.items():
        differs = "theirs is ChaCha20, in software" if "MT" in name else ""
        yield _row(
            f"7: `{design}`, {name}: keygen; sign; verify",
            taller,
            _whole(design, name),
            differs=differs,
        )


def wang() -> None:
    _publish(
        "wang", "Rows begin with the paper's table. Figures are cycles, unless named.", _wang()
    )


def _on_fpga(design: str, operations: Iterable[str], differs: str) -> Iterator[Row]:
    paper, ours, operations = PAPERS[design], hardware.named(design), list(operations)
    cycles = [
        Keygen(ours["cycles"][name], 0 if name in ours["modelled"] else None) for name in operations
    ]
    yield _row(
        f"`{design}`: cycles of {'; '.join(operations)}",
        [paper[name] for name in operations],
        cycles,
        differs=differs,
    )
    area = {key: label for key, label in hardware.AREA.items() if key in paper}
    what = f"`{design}`: {'; '.join(area.values())}"
    yield _row(
        what, [paper[key] for key in area], [ours[key] for key in area], "synthesised", _YOSYS
    )
    if "mhz" in paper:
        mhz = hardware.routed(design)["mhz"]
        yield _row(
            f"`{design}`: MHz", [paper["mhz"]], [mhz], "synthesised", _ECP5, more_is_better=True
        )


def mohan() -> None:
    differs = "our secrets follow SP 800-208, and cost more"
    rows = [
        row for design in ("leaf", "leaf-pipelined") for row in _on_fpga(design, ["leaf"], differs)
    ]
    _publish(
        "mohan", "Table III, and then the ASIC of Tables I, II and IV.", [*rows, *asic.comparison()]
    )


def thoma() -> None:
    rows: list[Row] = []
    for design in hardware.CORES:
        operations = [name for name in OPERATIONS if name in PAPERS[design]]
        differs = "theirs rebuilds each path from the leaves" * ("sign" in operations)
        rows += _on_fpga(design, operations, differs)
    _publish("thoma", "Table 1. The paper gives times, which are turned into cycles here.", rows)


def _ghosh() -> Iterator[Row]:
    paper, ours, cycles = PAPERS["mote"], hardware.named("mote"), mote.mote_cycles("mote")
    theirs, area = [paper["luts"], paper["ffs"]], [ours["luts"], ours["ffs"]]
    yield _row("LUTs; flip-flops", theirs, area, "synthesised", f"xc7 against {paper['part']}")
    processes = "180 nm against 14 nm"
    yield _row("gates", [mote.PAPER["gates"]], [mote.mote_gates("mote")], "synthesised", processes)
    code, cpus = mote.mote_bytes("cortex-m3")["code"], "another 32-bit CPU"
    yield _row("code, bytes", [mote.PAPER["code"]], [code], "measured", cpus)
    yield _row("WOTS+ key, cycles", [paper["leaf"]], [cycles["keygen"]], differs=cpus)
    for design, how, differs in (
        ("mote", "with the engine", f"{cpus}; ours also hashes the trees in hardware"),
        ("none", "in software", f"{cpus}; ours is not tuned for it"),
    ):
        both = [mote.mote_cycles(design)[name] for name in ("sign", "verify")]
        yield _row(f"sign; verify {how}, cycles", [mote.PAPER[design]] * 2, both, differs=differs)
    for name, (module, block, _, their_gates, their_block) in mote.CORES.items():
        product, what = mote.mote_gates(module) * block, f"{name}: gates × cycles a block"
        yield _row(what, [their_gates * their_block], [product], "synthesised", processes)
    yield _reported_only(
        "S-quark: gates × cycles a block", _figure(2_500 * 1_024), "Winterleaf has no such core"
    )


def ghosh() -> None:
    _publish("ghosh", "Section 7, Table 4 and Figure 2.", _ghosh())


def _wu() -> Iterator[Row]:
    for params, theirs in spatial.REPORTED.items():
        for row, paper, ours in zip(
            spatial.ROWS, theirs, spatial.array_stages(params.name), strict=True
        ):
            stage, _, origin = row.partition(", ")
            differs = (
                "fitted to this row" if origin == "fitted" else "predicted from the fitted rows"
            )
            yield [
                f"{params.hash}, `axios`: {stage}",
                rounded(paper),
                rounded(ours),
                "modelled",
                differs,
            ]
    root, name = [spatial.REPORTED[spatial.SHA2][-1]], spatial.SHA2.name
    auto, stream = spatial.array_run(name, "auto"), hardware.named("stream")
    yield _row(
        "a key with `auto`",
        root,
        [auto["cycles"]],
        "modelled",
        "fused kernels, and cached first blocks",
    )
    yield _row(
        "a key on `stream`",
        root,
        [stream["cycles"]["keygen"]],
        differs="RTL against 395 tiles at 1,250 MHz",
    )
    yield _reported_only(
        "energy for a key, J",
        f"{spatial.JOULES}",
        "measured on a VCK-190; the model takes its power from it",
    )


def wu() -> None:
    _publish("wu", "Cycles, from Tables 2, 3 and 5.", _wu())


def products() -> None:
    rows = [["design", "leaf", *OPERATIONS]]
    for design, paper in PAPERS.items():
        if "luts" in paper:
            ours = hardware.named(design)
            if design == "mote":  # the paper's cycles include its software
                ours["cycles"]["leaf"] = mote.mote_cycles("mote")["keygen"]
            gains = (
                f"{paper[op] * paper['luts'] / (ours['cycles'][op] * ours['luts']):.2f}"
                + "†" * (op in ours["modelled"])
                if op in paper
                else ""
                for op in rows[0][1:]
            )
            rows.append([f"`{design}`", *gains])
    caption = "The paper's cycles × LUTs, divided by ours. † rests on a modelled keygen."
    publish(PAGE, "products", caption, rows)


def provenance() -> None:
    data = record.read()
    digests = {entry["rtl"] for entries in data["figures"].values() for entry in entries.values()}
    caption = f"The figures are of the RTL with the digest {' and '.join(sorted(digests))}."
    publish(PAGE, "provenance", caption, [["tool", "version"], *data["tools"].items()])


if __name__ == "__main__":
    run_tables(products, wang, mohan, thoma, ghosh, wu, provenance)
