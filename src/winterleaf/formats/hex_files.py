"""Firmware as Intel HEX or Motorola S-records.

bincopy decodes and checks each record. They are laid out here, because its `BinFile` takes a file
that was cut between two lines, and lets some records overwrite others without a word.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..errors import FormatError
from .text import CONTROL, decode

_RECORD = re.compile(r"(?:^|[\r\n])[^!-~\r\n]*+(:[0-9A-F]{10,}|S[0-9][0-9A-F]{8,})", re.I | re.A)
_STRAY_BYTES = 3  # text with more control bytes than this is taken for code
_GAP = b"\xff"  # as in erased flash


class _Record(NamedTuple):
    line: int
    kind: int
    address: int
    data: bytes


def format_of(data: bytes) -> str | None:
    """Names the format by its records' markers, even in a file that is damaged or badly encoded:
    only text comes before the first, or they are most of the file. Code that merely holds some
    records among its strings is in neither format."""
    raw = data.replace(b"\0", b"").decode("latin-1")
    if not (found := _RECORD.search(raw)):
        return None
    after_code = len(CONTROL.findall(raw, 0, found.start(1))) > _STRAY_BYTES
    if after_code and 2 * sum(map(len, _RECORD.findall(raw))) < len(raw):
        return None
    return "Intel HEX" if found[1].startswith(":") else "S-record"


def to_binary(data: bytes, limit: int) -> bytes:
    """The bytes from the lowest address to the highest, if they are at most `limit`. A file in
    neither format is returned as it is."""
    if not (name := format_of(data)):
        return data
    try:
        read = _intel_hex if name == "Intel HEX" else _s_records
        return _lay_out([record for record in read(decode(data)) if record.data], limit)
    except FormatError as error:
        raise FormatError(f"the payload is an {name} file, but {error}") from None


def _unpack(text: str, unpack: Callable[[str], tuple[int | str, int, int, bytes]]) -> list[_Record]:
    import bincopy

    records = []
    for number, line in enumerate(text.splitlines(), 1):
        if line := line.strip():
            try:
                kind, address, _, data = unpack(line.upper())
            except (bincopy.Error, ValueError):
                raise FormatError(
                    f"line {number} is not a record with the right length and checksum: "
                    f"{line[:60]!a}"
                ) from None
            records.append(_Record(number, int(kind), address, data))
    return records


def _check_end(records: list[_Record], last: tuple[int, ...], final: tuple[int, ...]) -> None:
    """A whole file ends with a record of a kind in `last`, and nothing follows one in `final`."""
    if early := next((record for record in records[:-1] if record.kind in final), None):
        raise FormatError(f"it goes on after the end record on line {early.line}")
    if not records or records[-1].kind not in last:
        raise FormatError("it has no end record, so it may be cut short")


def _intel_hex(text: str) -> Iterator[_Record]:
    import bincopy

    records = _unpack(text, bincopy.unpack_ihex)
    _check_end(records, last=(1,), final=(1,))
    segment = linear = 0
    for record in records:
        match record.kind, len(record.data):
            case 0, _:
                yield record._replace(address=linear + segment + record.address)
            case 2, 2:
                segment = int.from_bytes(record.data) << 4
            case 4, 2:
                linear = int.from_bytes(record.data) << 16
            case (1, 0) | (3, 4) | (5, 4):  # the end, and two kinds of entry point
                pass
            case kind, size:
                raise FormatError(f"line {record.line} is of no known type: {kind}, {size} bytes")


def _s_records(text: str) -> Iterator[_Record]:
    import bincopy

    records = _unpack(text, bincopy.unpack_srec)
    _check_end(records, last=(5, 6, 7, 8, 9), final=(7, 8, 9))  # a count, or an entry point
    count = 0
    for record in records:
        if record.kind in (1, 2, 3):
            count += 1
            yield record
        elif record.kind in (5, 6) and record.address != count:
            raise FormatError(f"line {record.line} counts {record.address} records, not {count}")


def _lay_out(records: list[_Record], limit: int) -> bytes:
    if not records:
        raise FormatError("it holds no data")
    records.sort(key=lambda record: record.address)
    start, end = records[0].address, records[-1].address + len(records[-1].data)
    if end - start > limit:
        raise FormatError(
            f"its addresses, {start:#x} to {end - 1:#x}, span {end - start:,} bytes, and the slot "
            f"has room for {limit:,}. Leave out what is not part of the program, or give "
            "--slot-size"
        )
    binary = bytearray()
    for record in records:
        if (gap := record.address - start - len(binary)) < 0:
            raise FormatError(f"line {record.line} gives address {record.address:#x} a second time")
        binary += _GAP * gap + record.data
    return bytes(binary)
