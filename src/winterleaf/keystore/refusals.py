"""What to tell an operator whose key file may not sign. Each message says what must be true, names
the safe way first, and never offers the numbers of a statement."""

from .. import files
from ..errors import KeyBehindRecord, KeyNotInRecord, UnknownPast, WinterleafError
from .ownership import FileRange, IndexRange, Ledger, Standing, Status

STATEMENT = "were never used or split off, and no other record can still sign with them"
_SAFE_WAY = (
    "The safe way is to split indices `--to` this record's id on the machine where the key signs, "
    "and to adopt that file here. To test a backup, use `winterleaf info --check`."
)


def _span(first: int, end: int) -> str:
    return f"index {first}" if end == first + 1 else f"indices {first} to {end - 1}"


def fate(known: IndexRange, file: FileRange) -> str:
    """What has become of a part of the file's range."""
    span = _span(max(known.first, file.next), min(known.end, file.end))
    if known.status is Status.USED:
        return f"{span} used"
    if known.status is Status.GONE:
        return f"{span} split off" + (f" to {known.to}" if known.to else "")
    return f"{span} in another file"


def refusal(name: str, record: str, file: FileRange, ledger: Ledger) -> WinterleafError:
    """For a file that is neither ready nor used up."""
    standing, key = ledger.standing(file), f"--key {files.quoted(name)}"
    if standing is Standing.ADDRESSED:
        return KeyNotInRecord(
            f"{name} was split off to {record}, and is not in it yet. Run `winterleaf adopt {key}`."
        )
    if standing is Standing.BEHIND:
        held = (Status.HELD, file.id)
        lost = [r for r in ledger.overlapping(file.next, file.end) if (r.status, r.file) != held]
        shown = "; ".join(fate(known, file) for known in lost[:3]) or "less of its range as unused"
        return KeyBehindRecord(
            f"{name} is behind {record}, which shows {shown}. It looks like a restored backup or "
            f"a copy. Run `winterleaf recover {key}` to skip those."
        )
    if obstacles := [] if ledger.could_claim(file) else ledger.obstacles(file):
        return KeyNotInRecord(
            f"{name} cannot sign against {record}, which shows all of its range as spent or given "
            f"away ({fate(obstacles[-1], file)}). Sign with the file and the record that own them."
        )
    command = "adopt" if standing is Standing.UNKNOWN else "recover"
    if file.owner and ledger.is_foreign(file):
        cause = f"{name} belongs to the record {file.owner}, and not to {record}. {_SAFE_WAY}"
    elif standing is Standing.IN_DOUBT:
        cause = (
            f"{record} cannot vouch for {name}: it was copied, restored or written by an earlier "
            "release, and has not been told of this range since. It may have missed signatures. "
            "The safe way is to sign against the original record, if that still exists."
        )
    elif file.to and file.to not in ledger.ids:
        cause = (
            f"{name} was split off to the record {file.to}, and not to {record}. "
            "The safe way is to adopt it there."
        )
    else:
        cause = f"{name} is not in {record}, which cannot know what it has signed. {_SAFE_WAY}"
    return UnknownPast(
        f"{cause} Otherwise `winterleaf {command}` must be told, at a terminal or with --unused, "
        f"which indices {STATEMENT}. Only you can know that, and a wrong statement lets others "
        "forge."
    )


def cut_short(name: str) -> KeyNotInRecord:
    return KeyNotInRecord(
        f"the split that made {name} was cut short. Run `winterleaf recover --key "
        f"{files.quoted(name)}` against the record of the key that it was split from."
    )
