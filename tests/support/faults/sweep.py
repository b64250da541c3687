"""Runs a command once for each of its writes and syncs, with a fault there."""

import shutil
from itertools import count
from pathlib import Path


def each_fault(faulty, lay_out, line, mode):
    """Yields the exit status after each fault. `lay_out` makes the files anew for every run, since
    a record would notice being put back."""
    for position in count():
        shutil.rmtree("../record", ignore_errors=True)
        for path in Path().iterdir():
            path.unlink()
        lay_out()
        status, calls = faulty(line, position, mode)
        if len(calls) <= position:
            assert status == 0 and position > 3
            return
        error = Path("../stderr").read_text()
        assert status in ((-9,) if "kill" in mode else (0, 2)), error
        assert status != 2 or (error.count("error: ") == 1 and "internal" not in error), error
        assert "damaged" not in error
        yield status
