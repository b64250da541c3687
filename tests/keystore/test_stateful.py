"""Any sequence of signing, splitting, copying, restoring and crashing, over several records.

The operator does what each message says, and tells no lie about the past. No index may then appear
twice, and in the end every index that was never spent must still be able to sign.
"""

import os
import re
import shutil
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from winterleaf import (
    ClaimRefused,
    KeyExhausted,
    SigningKey,
    UnknownPast,
    WinterleafError,
    read_info,
    record_id,
)

from ..support import FIXTURES, call, running_low
from ..support.faults.driver import MODES

pytestmark = pytest.mark.long

CAPACITY = 64
KEYS = {
    "XMSSMT-SHA2_6/3_256_w4": {},
    "LMS_SHA256_M24_H5_W2_H5_W2": {"seeds": bytes(range(40)), "unused": range(CAPACITY)},
}
choices = st.integers(0, 99)
faults = st.none() | st.tuples(st.integers(0, 30), st.sampled_from(MODES))


class Operator(RuleBasedStateMachine):
    def __init__(self, name, faulty, root, seen):
        super().__init__()
        folder = Path(tempfile.mkdtemp(dir=root), "work")
        folder.mkdir()
        os.chdir(folder)
        Path("file").write_bytes(b"message")
        self.faulty, self.seen, self.names = faulty, seen, 0
        self.records, self.saved_records = ["first", "second"], []
        SigningKey.generate("0.key", name, passphrase=None, record="first", **KEYS[name]).close()
        self.params = read_info("0.key").public_key.params

        # What the operator knows, which no file or record is asked for.
        self.released, self.spent = [], set()
        self.file_of = dict.fromkeys(range(CAPACITY), read_info("0.key").id)
        self.record_of = dict.fromkeys(range(CAPACITY), "first")  # the one that can sign with it
        self.originals = [Path("0.key").read_bytes()]
        self.backups = list(self.originals)
        self.strays = {}

    def fresh(self, suffix):
        self.names += 1
        return f"{self.names}.{suffix}"

    def pick(self, key, record):
        keys = sorted(map(str, Path().glob("*.key")))
        return keys[key % len(keys)], self.records[record % len(self.records)]

    def truth(self, path, record):
        """The first run of the file's indices that can truly be stated as unused."""
        info = read_info(path)
        unused = [
            index
            for index in range(info.next_index, info.end_index)
            if index not in self.spent
            and self.file_of[index] == info.id
            and self.record_of[index] in (None, record)
        ]
        run = [index for place, index in enumerate(unused) if index == unused[0] + place]
        return range(run[0], run[-1] + 1) if run else None

    def follow(self, error, path, record, fault=None):
        """Does what a message says. Returns whether it said anything that could be done."""
        if isinstance(error, UnknownPast):
            command = re.search("`winterleaf (adopt|recover)` must be told", str(error))[1]
            if not (unused := self.truth(path, record)):
                return False
            if fault:
                stated = f"--unused {unused.start}:{unused.stop}"
                self.faulty(f"{command} --key {path} --record {record} {stated}", *fault)
            try:
                call(lambda key: getattr(key, command)(unused=unused), path, record=record)
            except ClaimRefused as refusal:  # an old record may know of a split that came back
                assert re.search("split off|another file", str(refusal)), refusal
                return False
            self.record_of |= dict.fromkeys(unused, record)
        elif advice := re.search(f"Run `winterleaf (adopt|recover) --key {path}`", str(error)):
            command = advice[1]
            if fault:
                self.faulty(f"{command} --key {path} --record {record}", *fault)
            call(lambda key: getattr(key, command)(), path, record=record)
        else:
            return False
        self.seen[command, isinstance(error, UnknownPast)] += 1
        return True

    def get_ready(self, path, record, fault=None):
        """Asks for more than any file has, which is refused for any other cause first."""
        for _ in range(3):
            with pytest.raises(WinterleafError) as refusal:
                call(lambda key: key.reserve(CAPACITY + 1), path, record=record)
            if isinstance(refusal.value, KeyExhausted):
                return read_info(path).remaining
            if not self.follow(refusal.value, path, record, fault):
                return 0
        pytest.fail(f"the advice goes round in a circle: {refusal.value}")

    def sign_now(self, path, record, count):
        signatures = call(lambda key: key.sign_many([b"message"] * count), path, record=record)
        self.released += map(self.params.index_of, signatures)
        self.spent |= set(self.released)

    @rule(key=choices, record=choices, count=st.integers(1, 4), fault=faults)
    def sign(self, key, record, count, fault):
        path, record = self.pick(key, record)
        if left := self.get_ready(path, record, fault):
            self.sign_now(path, record, min(count, left))

    @rule(key=choices, record=choices, fault=faults.filter(bool))
    def crash_in_signing(self, key, record, fault):
        path, record = self.pick(key, record)
        if self.get_ready(path, record):
            first, out = read_info(path).next_index, Path(self.fresh("sig"))
            self.faulty(f"sign file -o {out} --key {path} --record {record}", *fault)
            self.spent |= set(range(first, read_info(path).next_index))
            self.released += [self.params.index_of(out.read_bytes())] if out.exists() else []

    @rule(key=choices, record=choices, out=st.sampled_from(["/dev/full", "missing/sig", "0.key"]))
    def sign_to_a_failing_output(self, key, record, out):
        path, record = self.pick(key, record)
        before = read_info(path)
        with pytest.raises((OSError, WinterleafError)):
            call(lambda key: key.sign_files(["file"], [out]), path, record=record)
        assert read_info(path) == before

    @rule(
        key=choices, record=choices, count=st.integers(1, 40), to=st.none() | choices, fault=faults
    )
    def split(self, key, record, count, to, fault):
        path, record = self.pick(key, record)
        if not (count := min(count, self.get_ready(path, record))):
            return
        out, to = self.fresh("key"), None if to is None else self.pick(0, to)[1]
        line = f"split --key {path} --record {record} --count {count} --out {out}"
        self.faulty(line + (f" --to {record_id(to)}" if to else ""), *fault or ())
        if Path(out).exists() and not read_info(out).remaining:
            try:
                call(SigningKey.recover, out, record=record)
            except WinterleafError as error:
                assert "remove this file" in str(error)
                Path(out).unlink()
        if Path(out).exists():
            moved = range(read_info(out).next_index, read_info(out).end_index)
            self.file_of |= dict.fromkeys(moved, read_info(out).id)
            self.record_of |= dict.fromkeys(moved, to)
            self.originals.append(Path(out).read_bytes())
            self.backups.append(self.originals[-1])

    @rule(key=choices, record=choices)
    def back_up(self, key, record):
        path, record = self.pick(key, record)
        self.backups.append(Path(path).read_bytes())
        record_id(record)
        self.saved_records.append((record, shutil.copytree(record, self.fresh("saved"))))

    @rule(backup=choices, over=st.none() | choices)
    def restore_a_key(self, backup, over):
        path = self.fresh("key") if over is None else self.pick(over, 0)[0]
        Path(path).write_bytes(self.backups[backup % len(self.backups)])

    @rule(choice=choices, how=st.sampled_from(["over itself", "in its place", "beside it"]))
    def restore_a_record(self, choice, how):
        if not self.saved_records:
            return
        record, saved = self.saved_records[choice % len(self.saved_records)]
        if how == "beside it":
            self.records.append(shutil.copytree(saved, self.fresh("record")))
            return
        before = record_id(record)
        if how == "in its place":
            shutil.rmtree(record)
        shutil.copytree(saved, record, dirs_exist_ok=True)
        if record_id(record) != before:  # it has nothing to notice if nothing had changed
            self.record_of |= {index: None for index, r in self.record_of.items() if r == record}

    @rule(key=choices, suffix=st.sampled_from(["-journal", "-wal"]))
    def leave_a_stray_file(self, key, suffix):
        path = Path(self.pick(key, 0)[0] + suffix)
        self.strays[path] = (FIXTURES / "format-1/copies/key").read_bytes()
        path.write_bytes(self.strays[path])

    @invariant()
    def no_index_appears_twice_and_no_file_is_lost(self):
        assert len(set(self.released)) == len(self.released)
        assert all(path.read_bytes() == data for path, data in self.strays.items())

    def teardown(self):
        """Signs with all that is left, from the oldest copy of each file."""
        self.seen["released"] += len(self.released)
        for record in [*self.records, "last"]:
            for original in self.originals:
                while True:
                    Path("drained").write_bytes(original)
                    with suppress(KeyExhausted):
                        if self.truth("drained", record) and (
                            n := self.get_ready("drained", record)
                        ):
                            self.sign_now("drained", record, n)
                            continue
                    break
        assert self.spent == set(range(CAPACITY))
        self.no_index_appears_twice_and_no_file_is_lost()


@running_low
@pytest.mark.parametrize("name", KEYS)
def test_no_index_appears_twice_and_none_that_is_unused_is_locked_away(name, faulty, tmp_path):
    seen = Counter()
    run_state_machine_as_test(
        lambda: Operator(name, faulty, tmp_path, seen),
        settings=settings(
            max_examples=int(os.environ.get("WINTERLEAF_EXAMPLES", 20)), stateful_step_count=40
        ),
    )
    assert seen.pop("released") > 50 and len(seen) == 4, seen
