"""Any sequence of signing, splitting, crashing, restoring, adopting and recovering."""

import os
import shutil
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from winterleaf import KeyBehindRecord, KeyExhausted, KeyNotInRecord, SigningKey

from .faults.driver import MODES
from .support import running_low

choices = st.integers(0, 99)


class Operator(RuleBasedStateMachine):
    """Does anything at all with the key's files, but keeps to one record."""

    def __init__(self, faulty, root, released):
        super().__init__()
        folder = Path(tempfile.mkdtemp(dir=root), "work")
        folder.mkdir()
        os.chdir(folder)
        self.faulty, self.indices, self.names, self.backups = faulty, [], 0, []
        self.released = released
        Path("file").write_bytes(b"message")

        # The key and a first split are made elsewhere, so this record learns of them by adoption.
        name = "XMSSMT-SHA2_6/3_256_w4"
        with SigningKey.generate("first.key", name, passphrase=None, record="../far") as key:
            shutil.copy("first.key", "stale.key")
            key.split(20, "second.key")
        self.params = key.params

    def pick(self, choice):
        keys = sorted(Path().glob("*.key"))
        return keys[choice % len(keys)]

    def fresh(self, suffix):
        self.names += 1
        return f"{self.names}.{suffix}"

    @contextmanager
    def opened(self, choice):
        with (
            SigningKey.open(self.pick(choice), record="../record") as key,
            suppress(KeyBehindRecord, KeyNotInRecord, KeyExhausted),
        ):
            yield key

    @rule(choice=choices, count=st.integers(1, 12))
    def sign(self, choice, count):
        with self.opened(choice) as key:
            self.indices += map(key.params.index_of, key.sign_many([b"message"] * count))

    @rule(choice=choices, count=st.integers(1, 44))
    def split(self, choice, count):
        with self.opened(choice) as key:
            key.split(count, self.fresh("key"))

    @rule(choice=choices)
    def adopt(self, choice):
        with self.opened(choice) as key:
            key.adopt()

    @rule(choice=choices)
    def recover(self, choice):
        with self.opened(choice) as key:
            key.recover()

    @rule(choice=choices)
    def back_up(self, choice):
        with self.opened(choice):  # opening rolls back what a crash left half written
            self.backups.append((self.pick(choice), self.pick(choice).read_bytes()))

    @rule(choice=choices, in_place=st.booleans())
    def restore(self, choice, in_place):
        if self.backups:
            path, content = self.backups[choice % len(self.backups)]
            path = path if in_place else Path(self.fresh("key"))
            Path(f"{path}-journal").unlink(missing_ok=True)
            path.write_bytes(content)

    @rule(
        choice=choices,
        command=st.sampled_from(
            ["sign file -o {}sig", "split --count 5 --out {}key", "adopt", "recover"]
        ),
        position=st.integers(0, 90),
        mode=st.sampled_from(MODES),
    )
    def crash(self, choice, command, position, mode):
        self.faulty(f"{command.format(self.fresh(''))} --key {self.pick(choice)}", position, mode)
        for path in Path().glob("*.sig"):
            self.indices.append(self.params.index_of(path.read_bytes()))
            path.unlink()

    @invariant()
    def no_index_appears_twice(self):
        assert len(set(self.indices)) == len(self.indices)

    def teardown(self):
        self.released += self.indices


@running_low
def test_no_index_ever_appears_twice(faulty, tmp_path):
    released = []
    run_state_machine_as_test(
        lambda: Operator(faulty, tmp_path, released),
        settings=settings(max_examples=25, stateful_step_count=50),
    )
    assert len(released) > 100
