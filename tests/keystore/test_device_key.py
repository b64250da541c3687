"""`split --format device`, on the host's side."""

import json
import shutil
from pathlib import Path

import pytest

from winterleaf import FormatError, SigningKey, WinterleafError, describe
from winterleaf.files import is_device_key

from ..support import FIXTURES, LAYERED, SMALL, generate, run, seeds_for, snapshot

ID = "000102030405060708090a0b9270c965"
SPLIT = f"split --key key --count all --to {ID} --format device"


def test_a_device_takes_the_whole_key_for_good(key):
    backup = Path("key").read_bytes()
    line = f"split --key key --count all --to {ID.upper()} --format DEVICE --out dev --bds-k 4"
    assert "0 to 63" in run(line).out
    fields = json.loads(run("info dev --json").out)
    assert (fields["next_index"], fields["remaining"], fields["bds_k"]) == (0, 64, 4)
    assert (fields["public_key"], fields["device_id"]) == (key.public_key.raw.hex(), ID)
    assert ID in run("info dev").out
    data = Path("dev").read_bytes()
    assert (data[16], data[48:64].hex(), data[64:160]) == (2, ID, seeds_for(SMALL))
    assert Path("dev").stat().st_mode & 0o777 == 0o600 and key.info().remaining == 0

    Path("restored").write_bytes(backup)
    with SigningKey.open("restored") as restored:
        with pytest.raises(WinterleafError):
            restored.sign(b"")
        with pytest.raises(WinterleafError):
            restored.split_for_device("second", to=ID)
    assert not Path("second").exists()


@pytest.mark.parametrize(
    "past", ["sign --key key pub", "split --key key --count 1 --out reserve"], ids=["sign", "split"]
)
def test_a_key_with_a_past_is_not_given_to_a_device(key, past):
    run(past)
    before = snapshot()
    assert "has signed or been split" in run(f"{SPLIT} --out dev", 2).err
    assert snapshot() == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"split --key key --count 10 --to {ID} --format device --out new", "--count all"),
        ("split --key key --count all --format device --out new", "--to"),
        (f"split --key key --count all --to 1{ID[1:]} --format device --out new", "checksum"),
        (f"{SPLIT} --out pub", "never overwritten"),
        (f"{SPLIT} --out new --bds-k 11", "from 0 to 10"),
        ("split --key key --count 1 --out new --bds-k 2", "needs --format device"),
        ("sign --key key pub -o dev", "never overwritten"),
    ],
)
def test_bad_input_changes_nothing(key, line, cause):
    shutil.copy(FIXTURES / "format-2/device.bin", "dev")
    before = snapshot()
    assert cause in run(line, 2).err
    assert snapshot() == before


def test_a_changed_byte_is_noticed():
    with generate(LAYERED) as key:
        assert key.split_for_device("dev", to=ID) == range(512)
    data = Path("dev").read_bytes()
    for damaged in [
        *(data[:i] + bytes([data[i] ^ 2]) + data[i + 1 :] for i in range(16, len(data), 7)),
        data[:16] + b"\1" + data[17:48] + data[64:],  # as format 1, without the id
        *(data[:-1], data + b"\0", data[:100]),
    ]:
        Path("dev").write_bytes(damaged)
        with pytest.raises(FormatError, match="as a device's key"):
            describe("dev")


@pytest.mark.parametrize("mode", ["kill", "fail once"])
def test_no_fault_leaves_the_key_with_both_the_host_and_the_file(faulty, mode):
    for position in range(1000):
        name = f"key-{position}"
        SigningKey.generate(name, "XMSS-SHA2_2_256_w4", passphrase=None).close()
        line = SPLIT.replace("--key key", f"--key {name}")
        status, calls = faulty(f"{line} --out dev-{position}", position, mode)
        written = [path for path in Path().iterdir() if is_device_key(path)]
        with SigningKey.open(name) as key:
            key.recover()
            assert bool(written) or status != 0
            assert not written or key.info().remaining == 0
        for path in written:
            path.unlink()
        if position >= len(calls):
            break
    assert status == 0 and position > 5


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("format-1/device.bin", (LAYERED, 412, 512, None)),
        ("format-2/device.bin", ("XMSS-SHA2_6_256_w4", 0, 64, ID)),
    ],
)
def test_each_format_still_opens(name, expected):
    fields = describe(FIXTURES / name)
    names = "params", "next_index", "end_index", "device_id"
    assert tuple(fields[name] for name in names) == expected
