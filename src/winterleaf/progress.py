"""How long work reports on itself."""

from collections.abc import Callable

# Called with the work done and the work in all. It stops the work by raising.
Progress = Callable[[int, int], None]


def counter(progress: Progress | None, total: int) -> Callable[[int], None]:
    """Returns a function that takes each further amount of work done, and reports the sum."""
    done = 0

    def advance(amount: int) -> None:
        nonlocal done
        done += amount
        if progress and total:
            progress(min(done, total), total)

    return advance
