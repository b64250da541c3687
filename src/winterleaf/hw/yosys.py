"""Runs Yosys on RTL."""

import re
from dataclasses import dataclass
from pathlib import Path

from .designs import Design, write_tree
from .tools import Activity, Tool, cached


@dataclass(frozen=True)
class Circuit:
    """What is synthesised: RTL and the files that it reads, its top, and the top's parameters."""

    name: str
    texts: dict[str, str]
    top: str
    parameters: tuple[str, ...] = ()

    @classmethod
    def of(cls, design: Design) -> "Circuit":
        """A design with its APB adapter."""
        return cls(design.name, design.rtl(), "winterleaf_apb")


def run(name: str, texts: dict[str, str], description: str, activity: Activity) -> Path:
    """The folder in which script.ys, one of the texts, has run."""
    yosys = Tool.find("yosys", activity)

    def make(folder: Path) -> None:
        write_tree(folder, texts)
        with activity(description):
            yosys.run(["-s", "script.ys"], folder, "yosys.log")

    return cached(name, [yosys.identity, *texts.values()], make)


def map_circuit(
    circuit: Circuit, target: str, commands: str, inputs: dict[str, str], activity: Activity
) -> Path:
    """Reads the circuit, runs the commands on it and on `inputs`, and counts into cells.json."""
    options = [re.sub("[\"']", r"\\\g<0>", f"-G {parameter}") for parameter in circuit.parameters]
    options += [path for path in circuit.texts if path.endswith("v")]
    script = (
        f"read_slang -DSYNTHESIS --top {circuit.top} -F options.f\n"
        f"{commands}\n"
        "tee -q -o cells.json stat -json\n"
    )
    texts = circuit.texts | inputs | {"script.ys": script, "options.f": "\n".join(options)}
    description = f"Synthesising {circuit.name} for {target}"
    return run(f"{circuit.name}-{target}", texts, description, activity)
