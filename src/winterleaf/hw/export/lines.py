"""The Verilog of a bench's values and commands."""

from collections.abc import Iterator

Lines = Iterator[str]


def value(data: bytes) -> str:
    """Zeroes follow one that has fewer than 32 bytes."""
    return f"256'h{data.ljust(32, bytes(1)).hex()}"


def command(op: str, variant: str = "", **fields: int) -> str:
    named = {"variant": variant} | fields
    parts = (f" | {each} << COMMAND_{name.upper()}_SHIFT" for name, each in named.items() if each)
    return f"OP_{op}{''.join(parts)}"
