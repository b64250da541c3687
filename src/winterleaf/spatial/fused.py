"""The program of a tile that fuses several kernels, which then call each other for free."""

from dataclasses import dataclass

from .kernels import Fold
from .processor import Processor
from .tree import Node


@dataclass(frozen=True)
class Stages:
    """What one tile does for each chain: derive its secret, run some steps, fold its end."""

    expands: bool
    steps: range
    folds: bool


@dataclass(frozen=True)
class Fused:
    """`handed` counts the nodes of other copies that each input brings, after the chains."""

    stages: Stages
    chains: range
    handed: tuple[int, ...]

    @property
    def kernels(self) -> tuple[str, ...]:
        expands, hashes, folds = self.stages.expands, bool(self.stages.steps), self.stages.folds
        used = {"seed": expands, "prf": hashes or folds, "f": hashes, "h": folds, "fold": folds}
        return tuple(kernel for kernel in used if used[kernel])

    async def run(self, cpu: Processor) -> None:
        stages, fold = self.stages, Fold(cpu)

        async def pass_on(node: Node, value: bytes) -> None:
            if stages.folds:
                fold.add(node, value)
            else:
                await cpu.write(node, value)
            cpu.restart()

        for node in map(cpu.hasher.tree.bottom, self.chains):
            if stages.expands:
                value = cpu.hasher.secret(node)
                cpu.spend(cpu.prices.secret)
            else:
                node, value = await cpu.read()
            cpu.spend(len(stages.steps) * cpu.prices.step)
            await pass_on(node, cpu.hasher.steps(node, stages.steps, value))
        for port, count in enumerate(self.handed):
            for _ in range(count):
                await pass_on(*await cpu.read(port))
        for message in fold:
            await cpu.write(*message)
