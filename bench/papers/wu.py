"""Wu and Arafin's Tables 2 to 6."""

from .. import hardware, spatial
from ..marked import MISSING, Figure
from ..report import beside, digits, duration, exact, publish, versus

_HZ, _TILES = 1250e6, 395
_LOGIC = {"luts": 15_738, "ffs": 21_638}
_SLICES = 4_820
_STAGES = [  # Table 6: tiles, and the LUTs, flip-flops and slices beside them
    (1, "1,461; 1,554; 452"),
    (4, "2,874; 3,106; 1,309"),
    (60, "3,028; 3,591; 1,536"),
    (96, "6,939; 10,394; 3,091"),
    (_TILES, "15,738; 21,638; 4,820"),
]


def _stages() -> None:
    rows = [["hash", "stage", "cycles", "difference", "time", "tiles", "LUTs; flip-flops; slices"]]
    for params, reported in spatial.REPORTED.items():
        stages = zip(spatial.ROWS, spatial.stages(params.name), reported, _STAGES, strict=True)
        for stage, ours, theirs, (tiles, logic) in stages:
            cycles = beside(ours, theirs), f"{ours / theirs - 1:+z.1%}"
            time = beside(ours / _HZ, theirs / _HZ, duration)
            logic = f"({logic})" if params == spatial.SHA2 else ""
            rows.append([params.hash, stage, *cycles, time, f"({tiles})", logic])
    caption = "Tables 2, 3 and 6, beside the `axios` mapping, which is modelled at 1,250 MHz."
    publish("results.md", "wu-stages", caption, rows)


def wu() -> None:
    name, theirs = spatial.SHA2.name, spatial.REPORTED[spatial.SHA2][-1]
    seconds = theirs / _HZ
    auto, area = spatial.array_run(name, "auto"), hardware.synthesised("stream")
    stream, mhz = hardware.cycles("stream", "keygen"), hardware.clock("stream")
    rows = [
        ["a key", "`auto`, modelled", "`stream-ecp5`, simulated and synthesised"],
        ["cycles", versus(auto["cycles"], theirs), beside(stream, theirs) + ", of another clock"],
        ["MHz", "1,250 (1,250)", beside(mhz, _HZ / 1e6, exact)],
        [
            "time",
            versus(auto["seconds"], seconds, duration),
            versus(stream / mhz / 1e6, seconds, duration),
        ],
        [
            "energy, J",
            versus(auto["joules"], spatial.JOULES, digits),
            f"{MISSING} ({spatial.JOULES})",
        ],
        ["tiles", versus(auto["tiles"], _TILES), versus(Figure(0), _TILES)],
        *(
            [hardware.AREA[key], f"not modelled ({count:,})", versus(area[key], count, exact)]
            for key, count in _LOGIC.items()
        ),
        ["block RAMs", "not modelled", versus(area["brams"], None, exact)],
        ["slices", f"not modelled ({_SLICES:,})", f"not packed ({_SLICES:,})"],
    ]
    caption = "Tables 4 to 6. Our area is for xc7, and our clock is routed on an ECP5."
    publish("results.md", "wu", caption, rows)
    _stages()
