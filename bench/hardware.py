"""Simulates and synthesises every design, and writes the tables for the docs.

Usage, from the project's root: python -m bench.hardware
From an empty cache it takes about ten minutes on two cores.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from winterleaf import Engine
from winterleaf.hw import Design, run, synthesise
from winterleaf.hw.synthesis import ECP5_PART

from .report import publish

# As Wang et al. (Tables 4 and 5) and Mohan et al. (Table III) report them.
PAPERS: dict[str, dict[str, float]] = {
    "chain-plain": {"chain": 5_960},
    "chain": {"chain": 4_100},
    "leaf-plain": {"leaf": 447_000},
    "leaf": {"leaf": 296_144, "luts": 6_289, "ffs": 8_597, "brams": 16, "fmax_mhz": 90.9},
    "leaf-pipelined": {
        "leaf": 302_859,
        "luts": 10_351,
        "ffs": 14_788,
        "brams": 16,
        "fmax_mhz": 161.3,
    },
}
ROUTED = ["leaf-pipelined", "leaf"]


def table(results: dict[str, dict[str, Any]], columns: dict[str, str]) -> list[list[str]]:
    def cell(design: str, figure: str) -> str:
        reported = PAPERS.get(design, {}).get(figure)
        return f"{results[design][figure]:,}" + (f" ({reported:,})" if reported else "")

    rows = [[f"`{design}`", *(cell(design, figure) for figure in columns)] for design in results]
    return [["design", *columns.values()], *rows]


def main() -> None:
    designs = Design.all()
    with ThreadPoolExecutor(Engine().threads) as pool:
        routed = pool.map(lambda name: synthesise(name, "ecp5"), ROUTED)
        measured = pool.map(lambda name: run(name) | synthesise(name), designs)
        fmax = dict(zip(ROUTED, routed, strict=True))
        results = dict(zip(designs, measured, strict=True))

    columns = {name: name for name in ("chain", "leaf", "sign", "verify")}
    columns |= {"luts": "LUTs", "ffs": "flip-flops", "brams": "block RAMs"}
    caption = "Cycles are simulated, area is synthesised for xc7, and brackets are reported."
    publish("hardware.md", "ladder", caption, table(results, columns))

    gain = fmax["leaf-pipelined"]["fmax_mhz"] / fmax["leaf"]["fmax_mhz"]
    caption = (
        f"Synthesised and routed on an {ECP5_PART}: pipelining gains {gain:.2f} times. "
        "Brackets are reported by Mohan et al., for an Artix-7."
    )
    publish("hardware.md", "fmax", caption, table(fmax, {"fmax_mhz": "Fmax, MHz"}))


if __name__ == "__main__":
    main()
