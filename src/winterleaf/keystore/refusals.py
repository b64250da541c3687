"""What to tell an operator whose key file may not sign. Each message says what must be true, names
the safe way first, and never offers the numbers of a statement."""

from .. import files
from ..errors import KeyBehindRecord, KeyExhausted, KeyNotInRecord, UnknownPast, WinterleafError
from .ownership import FileRange, IndexRange, Ledger, Standing, Status
from .record import Record

STATEMENT = "were never used or split off, and no other record can still sign with them"
IF_LOST = "If that record is lost for good, only a new record can be told this file's past."
_SAFE_WAY = (
    "If the key still signs somewhere, the safe way is to split indices there `--to` this record's "
    "id. To test a backup, use `winterleaf info --check`."
)


def span(first: int, end: int) -> str:
    return f"index {first}" if end == first + 1 else f"indices {first} to {end - 1}"


def fate(known: IndexRange, file: FileRange) -> str:
    """What has become of a part of the file's range."""
    part = span(max(known.first, file.next), min(known.end, file.end))
    if known.status is Status.USED:
        return f"{part} used"
    if known.status is Status.GONE:
        return f"{part} split off" + (f" to {known.to}" if known.to else "")
    return f"{part} in another file"


def used_up(name: str, file: FileRange, ledger: Ledger) -> KeyExhausted:
    above = next(ledger.overlapping(file.end, file.end + 1), None)
    if above and above.generation > file.generation:
        way = f"Sign with the file that was split off, which has {span(above.first, above.end)}."
    else:
        way = "Make a new key."
    return KeyExhausted(f"{name} is used up: no signatures remain. {way}")


def refusal(name: str, where: Record, file: FileRange, ledger: Ledger) -> WinterleafError:
    """The error for a file that is neither ready nor used up."""
    record = where.name
    standing, key = ledger.standing(file), f"--key {files.quoted(name)}"
    if standing is Standing.ADDRESSED:
        return KeyNotInRecord(
            f"{name} was split off to {record}, and is not in it yet. Run `winterleaf adopt {key}`."
        )
    if standing is Standing.BEHIND:
        lost = ledger.obstacles(file)
        shown = "; ".join(fate(known, file) for known in lost[:3]) or "less of its range as unused"
        return KeyBehindRecord(
            f"{name} is behind {record}, which shows {shown}. It looks like a restored backup or "
            f"a copy. Run `winterleaf recover {key}` to skip those."
        )
    if obstacles := [] if ledger.could_claim(file) else ledger.obstacles(file):
        return KeyNotInRecord(
            f"{name} cannot sign against {record}, which shows all of its range as spent or given "
            f"away ({fate(obstacles[-1], file)}). Sign with the file and the record that own them. "
            f"{IF_LOST}"
        )
    command = "adopt" if standing is Standing.UNKNOWN else "recover"
    if not where.exists():
        cause = (
            f"there is no record in {where.folder}. If {name} has one, name its folder with "
            f"--record or WINTERLEAF_RECORD, and check that it is mounted. {_SAFE_WAY}"
        )
    elif file.owner and ledger.is_foreign(file):
        cause = f"{name} belongs to the record {file.owner}, and not to {record}. {_SAFE_WAY}"
    elif standing is Standing.IN_DOUBT:
        cause = (
            f"{record} may have missed signatures of {name}, as it was copied, restored or written "
            "by an earlier release. If it is a copy, the safe way is to sign against the original."
        )
    elif file.to and file.to not in ledger.ids:
        cause = (
            f"{name} was split off to the record {file.to}, and not to {record}. "
            "The safe way is to adopt it there."
        )
    else:
        cause = f"{name} is not in {record}, which cannot know what it has signed. {_SAFE_WAY}"
    return UnknownPast(
        f"{cause} Otherwise `winterleaf {command}` must be told which indices {STATEMENT}. "
        "It asks at a terminal, or takes --unused. A wrong statement lets others forge."
    )


def cut_short(name: str) -> KeyNotInRecord:
    return KeyNotInRecord(
        f"the split that made {name} was cut short. Run `winterleaf recover --key "
        f"{files.quoted(name)}` against the record of the key that it was split from."
    )
