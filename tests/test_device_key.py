"""`split --format device`, on the host's side."""

import json
from pathlib import Path

import pytest

from winterleaf import FormatError, KeyBehindRecord, SigningKey, describe
from winterleaf.files import is_device_key

from .support import LAYERED, run, snapshot

FIXTURE = Path(__file__).parent / "fixtures" / "format-1" / "device.bin"


def test_a_device_takes_the_last_indices_for_good(key):
    backup = Path("key").read_bytes()
    assert "54 to 63" in run("split --key key --count 10 --out dev --format DEVICE --bds-k 4").out
    fields = json.loads(run("info dev --json").out)
    assert (fields["next_index"], fields["remaining"], fields["bds_k"]) == (54, 10, 4)
    assert fields["public_key"] == key.public_key.raw.hex()
    assert Path("dev").stat().st_mode & 0o777 == 0o600 and key.info().end_index == 54
    Path("restored").write_bytes(backup)
    with SigningKey.open("restored") as restored, pytest.raises(KeyBehindRecord):
        restored.sign(b"")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("split --key key --count 65 --out new --format device", "fewer than"),
        ("split --key key --count 1 --out pub --format device", "never overwritten"),
        ("split --key key --count 1 --out new --format device --bds-k 11", "from 0 to 10"),
        ("split --key key --count 1 --out new --bds-k 2", "needs --format device"),
        ("sign --key key pub -o dev", "never overwritten"),
    ],
)
def test_bad_input_changes_nothing(key, line, cause):
    key.split_for_device(1, "dev")
    before = snapshot()
    assert cause in run(line, 2).err
    assert snapshot() == before


def test_a_changed_byte_is_noticed():
    with SigningKey.generate("key", LAYERED, passphrase=None) as key:
        assert key.split_for_device(100, "dev") == range(412, 512)
    data = Path("dev").read_bytes()
    for damaged in [
        *(data[:i] + bytes([data[i] ^ 2]) + data[i + 1 :] for i in range(16, len(data), 7)),
        *(data[:-1], data + b"\0", data[:100]),
    ]:
        Path("dev").write_bytes(damaged)
        with pytest.raises(FormatError, match="as a device's key"):
            describe("dev")


@pytest.mark.parametrize("mode", ["kill", "fail once"])
def test_no_fault_leaves_two_holders_of_an_index(key, faulty, mode):
    for position in range(1000):
        status, calls = faulty(
            f"split --key key --count 1 --out {position} --format device", position, mode
        )
        written = {path.stat().st_ino: path for path in Path().iterdir() if is_device_key(path)}
        ends = [describe(path)["end_index"] for path in written.values()]
        assert len(set(ends)) == len(ends) and all(end > key.info().end_index for end in ends)
        key.recover()
        if position >= len(calls):
            break
    assert status == 0 and position > 5


def test_the_first_format_still_opens():
    fields = describe(FIXTURE)
    assert (fields["params"], fields["next_index"], fields["end_index"]) == (LAYERED, 412, 512)
