"""A person's statement of which indices are unused, and what it is checked against."""

import re
import warnings
from dataclasses import replace

from ..errors import ClaimRefused, FormatError, WinterleafWarning
from ..params import HssParams, Params
from ..public_key import PublicKey
from .ownership import FileRange, Ledger, Status
from .record import Record, Snapshot
from .refusals import IF_LOST, fate


def parse_unused(text: str) -> range:
    """Reads NEXT:END."""
    if not (numbers := re.fullmatch(r"\s*([0-9]{1,80})\s*:\s*([0-9]{1,80})\s*", text)):
        raise FormatError(
            f"{text[:40]!r} is not NEXT:END, which is the first unused index, a colon, and the "
            "index after the last unused one."
        )
    return range(int(numbers[1]), int(numbers[2]))


def narrowed(file: FileRange, unused: range, name: str) -> FileRange:
    """The file's range as the statement has it."""
    if not isinstance(unused, range) or unused.step != 1:
        raise TypeError("`unused` is a range of indices, as in range(next_index, end)")
    if unused.start >= unused.stop:
        raise FormatError(f"{unused.start}:{unused.stop} holds no index: NEXT must be below END.")
    if unused.start < file.next:
        raise _too_much(unused, f"{name} itself shows those below {file.next} as spent")
    if unused.stop > file.end:
        raise _too_much(unused, f"{name} has no index from {file.end} on")
    return replace(file, next=unused.start, end=unused.stop)


def claim(
    file: FileRange, unused: range, name: str, key: PublicKey, record: Record, ledger: Ledger
) -> FileRange:
    """Gives the stated indices to the record, unless the file, the record or its log denies it."""
    file = narrowed(file, unused, name)
    if obstacles := ledger.obstacles(file):
        cause = f"{record.name} shows {fate(obstacles[0], file)}"
        raise _too_much(unused, f"{cause}. {IF_LOST[:-1]}" if obstacles[0].to else cause)
    for line in record.log_lines(key):
        if max(line.spent.start, unused.start) < min(line.spent.stop, unused.stop):
            raise _too_much(unused, f"the log of {record.name} shows {line.spent[-1]} as spent")
    if not ledger.ranges and not file.generation and not file.owner:
        _warn_of_lower_trees(key.params, unused.start)
    return ledger.claim(file)


def _warn_of_lower_trees(params: Params, next_index: int) -> None:
    """Neither the seeds nor the public key of HSS fix the lower trees that another tool made."""
    if isinstance(params, HssParams) and next_index:
        border = params.last_index_beside(next_index - 1) + 1
        if border != next_index:
            warnings.warn(
                f"index {next_index} lies under a leaf of the top tree that has signed already. "
                f"That is safe only if `winterleaf info` shows its signatures as {params}, and if "
                "hash-sigs, Botan or Winterleaf made them. If not, then before you sign, run "
                f"`winterleaf recover` with a statement whose NEXT is {border} or more.",
                WinterleafWarning,
                stacklevel=2,
            )


def _too_much(unused: range, cause: str) -> ClaimRefused:
    return ClaimRefused(
        f"the statement {unused.start}:{unused.stop} claims too much: {cause}. Nothing has "
        "changed. Find out again what was signed and split off, here and everywhere else."
    )


def check_no_relative(
    snapshot: Snapshot, params: Params, pub_seed: bytes, raw: bytes | None
) -> None:
    """Refuses to make a key if the record knows a different one with its PUB_SEED. `raw` is the new
    public key, or None before that is built."""
    for name, other, _ in snapshot.keys_with(pub_seed):
        if name != params.name or (raw not in (None, other) and _has_two_derivations(params)):
            raise _same_seeds(name)


def check_no_rival(snapshot: Snapshot, key: PublicKey, *, is_known: bool) -> None:
    """Refuses to give a key indices if a different key with its PUB_SEED has had any. Where a
    record of format 1 knew both keys, the first to be told its past may sign."""
    for name, other, ledger in snapshot.keys_with(key.pub_seed):
        if name != key.params.name or (other != key.raw and _has_two_derivations(key.params)):
            signs = any(each.status is Status.HELD for each in ledger.ranges)
            shares_leaves = signs and Params.named(name).hash == key.params.hash
            if shares_leaves if is_known else ledger.ranges:
                raise _same_seeds(name)


def _has_two_derivations(params: Params) -> bool:
    """Otherwise two keys of one set that differ have different secret seeds."""
    return params.scheme in ("XMSS", "XMSS^MT")


def _same_seeds(other: str) -> ClaimRefused:
    return ClaimRefused(
        f"the record knows a different key ({other}) that was made from the same seeds. The two "
        "would share one-time keys, which lets others forge. Make a key from new seeds."
    )
