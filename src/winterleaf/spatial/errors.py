"""What mapping and running raise, beside the package's own errors."""

from ..errors import WinterleafError


class MappingError(WinterleafError):
    """The array lacks the tiles, ports, memory or links that a graph needs."""


class Deadlock(WinterleafError):
    """Tiles wait for what can never come. `tiles` names them."""

    def __init__(self, message: str, tiles: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.tiles = tiles
