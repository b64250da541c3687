"""The charts, as Vega-Lite specifications. Importing this needs Altair, and takes a second."""

from .heat import heat_maps
from .scatter import trade_offs

__all__ = ["heat_maps", "trade_offs"]
