"""L, the yardstick: the CPU time of one XMSS-SHA2_10_256 key's compressions."""

import subprocess
from pathlib import Path

from ..report import ROOT

Rows = list[list[str]]

# An engine is held to the L of the instructions that it may use.
_WITHOUT = {"avx2": ["-mno-avx512f", "-mno-sha"], "shani": ["-mno-avx512f"]}


def limit_ms(engine: str = "auto") -> float:
    """Builds its program in the current folder."""
    program = Path(f"limit-{engine}").absolute()
    if not program.exists():
        flags = [] if engine == "portable" else ["-march=native", *_WITHOUT.get(engine, [])]
        source = ROOT / "bench" / "programs" / "limit.c"
        subprocess.run(
            ["cc", "-O3", *flags, f"-I{ROOT / 'engines'}", source, "-o", program], check=True
        )
    return float(subprocess.check_output([program]))


def times_limit(ms: float, limit: float) -> str:
    return f"{ms / limit:.2f} L ({ms:,.{ms < 100:d}f} ms)"


def part_of_limit(us: float, limit: float) -> str:
    return f"L / {limit * 1e3 / us:,.0f} ({us:,.{us < 100:d}f} µs)"
