"""A core, driven without the driver."""

from .benches import device as d
from .benches.device import command


class Registers:
    def __init__(self, engine):
        self.read, self.write = engine.read, engine.write

    def put(self, register, data):
        """Writes bytes to one register, a word at a time."""
        for offset in range(0, len(data), 4):
            self.write(register, int.from_bytes(data[offset : offset + 4], "little"))

    def store(self, address, data):
        self.write(d.ADDRESS, address)
        self.put(d.DATA, data)

    def fetch(self, address, size):
        self.write(d.ADDRESS, address)
        return b"".join(self.read(d.DATA).to_bytes(4, "little") for _ in range(size // 4))

    def set_value(self, register, value):
        for offset in range(0, 32, 4):
            self.put(register + offset, value[offset : offset + 4])

    def result(self):
        return b"".join(self.read(d.RESULT + i).to_bytes(4, "little") for i in range(0, 32, 4))

    def cause(self):
        """Takes the pending error, or gives 0."""
        status = self.read(d.STATUS)
        self.write(d.EVENTS, d.ERROR)
        return status >> 4 & 15

    def until_it_listens(self):
        while self.read(d.STATUS) & (d.LISTENS | 1) == 1:
            pass

    def give(self, values):
        """Streams a signature's values to VERIFY."""
        for value in values:
            assert any(self.read(d.STATUS) & d.WANTS_VALUE for _ in range(100_000))
            for offset in range(0, len(value), 4):
                self.put(d.RIGHT + offset, value[offset : offset + 4])

    def finish(self):
        """Ends the message, if there is one, and returns the cause of any error."""
        for _ in range(1_000_000):
            if not (status := self.read(d.STATUS)) & 1:
                return self.cause()
            if status & d.LISTENS:
                self.write(d.MESSAGE_END, 0)
        raise AssertionError("the design stays busy")

    def run(self, *fields):
        self.write(d.COMMAND, command(*fields))
        return self.finish()

    def load(self, variant, first=0, end=0, seed=True):
        for offset in range(0, 32 * seed, 4):
            self.write(d.SK_SEED + offset, offset)
        self.write(d.FIRST, first)
        self.write(d.END, end)
        self.write(d.SET, 2)
        return self.run(d.LOAD_SEEDS, variant)
