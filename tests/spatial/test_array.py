"""The array's TOML file."""

from pathlib import Path

import pytest

from winterleaf import FormatError
from winterleaf.spatial import Array

from .support import TOML


def test_the_shipped_array_is_the_papers():
    array = Array.load("VCK-190")
    assert (array.tiles, array.streams_in, array.streams_out) == (400, 2, 2)
    assert (array.memory_bytes, array.fifo_bytes, array.clock_mhz) == (32 << 10, 128, 1250)
    assert {name: costs.compression for name, costs in array.costs.items()} == {
        "SHA2-256": 4342,
        "SHAKE256": 15282,
    }


@pytest.mark.parametrize(
    "data",
    [
        TOML.replace("\n", "\r\n").encode(),
        TOML.encode("utf-8-sig"),
        TOML.encode("utf-16"),
        TOML.upper().encode(),
        TOML.replace("sha2-256", "SHA256").replace("fifo_bytes", "FIFO-Bytes").encode(),
    ],
    ids=["crlf", "bom", "utf-16", "upper case", "other spellings"],
)
def test_a_file_saved_another_way_reads_the_same(data):
    Path("array.toml").write_bytes(data)
    assert Array.load("array.toml") == Array.load("vck190")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_name_keeps_its_accents(encoding):
    Path("array.toml").write_bytes(TOML.replace('"VCK-190"', '"Réseau"').encode(encoding))
    assert Array.load("array.toml").name == "Réseau"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("rows = 8", "rows = 0", "rows must be a whole number from 1"),
        ("rows = 8", "rows = 8.5", "rows must be a whole number"),
        ("rows = 8", "rows = true", "rows must be a whole number"),
        ("rows = 8", "rows = 4000", "200,000 tiles, and the limit is 4,096"),
        ("rows = 8", "", "lacks rows"),
        ("rows = 8", "rose = 8", "'rose', which is not one of"),
        ("rows = 8", "rows = 8\nROWS = 9", "gives rows twice"),
        ("rows = 8", "rows 8", "not TOML: .* line 5"),
        ("rows = 8", "rows = " + "9" * 5000, "not TOML"),
        ("rows = 8", "rows = " + "[" * 5000, "not TOML"),
        ("rows = 8", "\0\1", "binary"),
        ("rows = 8", "#" * 70_000, "limit of 64 KiB"),
        ("= 1250", "= nan", "clock_mhz must be a number"),
        ('"VCK-190"', "190", "name must be text"),
        ('"VCK-190"', r'"a\u001b[2J"', "printable"),
        ("costs.shake256", "costs.md5", "'md5', which is not one of"),
        ("compression = 15282", "", "costs.shake256 lacks compression"),
        ("compression = 15282", "compression = -1", "compression must be"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_is_refused_with_its_cause(old, new, cause):
    Path("array.toml").write_text(TOML.replace(old, new))
    with pytest.raises(FormatError, match=f"cannot read array.toml as an array: .*{cause}"):
        Array.load("array.toml")
