"""Text is decoded strictly, and TOML within limits."""

import tracemalloc
from pathlib import Path

import pytest

from winterleaf import FormatError
from winterleaf.formats.text import decode
from winterleaf.formats.toml import read_toml
from winterleaf.hw import Design
from winterleaf.spatial import Array


@pytest.mark.parametrize("text", ["", "a", "Z", "pässword\r\n", "\u5cf0\N{NO-BREAK SPACE}\n"])
def test_text_is_utf_8_or_what_its_mark_says(text):
    assert decode(text.encode()) == text
    for encoding in ("utf-8", "utf-16le", "utf-16be"):
        assert decode(f"\ufeff{text}".encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("für".encode("cp1252"), "not UTF-8 text: .* at byte 1"),
        ("word".encode("utf-16le"), "without a byte order mark"),
        ("word".encode("utf-16be"), "without a byte order mark"),
        ("word".encode("utf-32"), "binary"),
        (b"\xff\xfea", "not UTF-16-LE text"),
        (b"\xfe\xff\xd8\x00\x00a", "not UTF-16-BE text"),
        (b"\1\2", "binary"),
    ],
)
def test_nothing_else_is_guessed(data, cause):
    with pytest.raises(FormatError, match=cause):
        decode(data)


def test_toml_is_not_repaired_and_its_error_shows_the_unseen():
    with pytest.raises(FormatError, match=r"line 2.*'b =\\xa02'"):
        read_toml("a = 1\r\nb =\N{NO-BREAK SPACE}2\r\n".encode())


@pytest.mark.parametrize("part", ["a", " a\t", '"a"', "'a'", r'"\"."', "''", "0"])
@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "[[{}]]", "x = {{ {} = 1 }}"])
def test_a_dotted_key_has_at_most_16_parts(line, part):
    assert read_toml(line.format(".".join([part] * 16)).encode())
    with pytest.raises(FormatError, match=r"line 2 .* limit of 16 parts"):
        read_toml(b"\n" + line.format(".".join([part] * 17)).encode())


def test_dots_that_are_no_key_do_not_count():
    text = f"# {'.' * 99} 1.3.6.1.5.5.7.6.34\nx = [{'1.5, ' * 99}]"
    assert read_toml(text.encode()) == {"x": [1.5] * 99}


@pytest.mark.parametrize("load", [Design.all, lambda: Array.load("file.toml")])
def test_a_costly_file_is_refused_before_it_is_parsed(load, monkeypatch):
    monkeypatch.setenv("WINTERLEAF_DESIGNS", "file.toml")
    Path("file.toml").write_text("a." * 3000 + "a = 1")  # parsing it takes 36 MB
    tracemalloc.start()
    try:
        with pytest.raises(FormatError, match="limit of 16 parts"):
            load()
        assert tracemalloc.get_traced_memory()[1] < 10 << 20
    finally:
        tracemalloc.stop()
    Path("file.toml").write_text("".join(f"k{i}.a.b = 1\n" for i in range(30_000)))
    with pytest.raises(FormatError, match=r"limit of \d+ KiB"):
        load()
