"""A folder that drops into a chip's project."""

from .folder import FORMATS, export

__all__ = ["FORMATS", "export"]
