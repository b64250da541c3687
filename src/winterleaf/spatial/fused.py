"""The program of a tile that fuses several kernels, which then call each other for free."""

from dataclasses import dataclass

from .core import Core
from .kernels import Fold
from .tree import Node


@dataclass(frozen=True)
class Stages:
    """The part of a chain's way that lies on one tile."""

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
        expands, walks, folds = self.stages.expands, bool(self.stages.steps), self.stages.folds
        used = {"seed": expands, "prf": walks or folds, "f": walks, "h": folds, "fold": folds}
        return tuple(kernel for kernel in used if used[kernel])

    async def run(self, core: Core) -> None:
        stages, fold = self.stages, Fold(core)

        async def pass_on(node: Node, value: bytes) -> None:
            if stages.folds:
                fold.add(node, value)
            else:
                await core.write(node, value)
            core.restart()

        for node in map(core.hasher.tree.bottom, self.chains):
            if stages.expands:
                value = core.hasher.secret(node)
                core.spend(core.prices.secret)
            else:
                node, value = await core.read()
            core.spend(len(stages.steps) * core.prices.step)
            await pass_on(node, core.hasher.steps(node, stages.steps, value))
        for port, count in enumerate(self.handed):
            for _ in range(count):
                await pass_on(*await core.read(port))
        for message in fold:
            await core.write(*message)
