"""What Winterleaf raises. Each message is one line that names the cause and what to do."""

import os


def cause_of(error: OSError) -> str:
    """As a sentence, which names the file if the error has one."""
    where = f"{os.fsdecode(error.filename)}: " if error.filename else ""
    return f"{where}{error.strerror or error}."


class WinterleafError(Exception):
    """The base of every error here. Files that cannot be opened raise OSError as usual.

    `code` is what `--json` prints as `error`. It stays the same from release to release.
    """

    code = "failed"


class InvalidSignature(WinterleafError):
    """The signature is not valid for this message and key."""

    code = "invalid_signature"


class NotAllValid(InvalidSignature):
    """Of many signatures, some are not valid or could not be checked. `outcomes` has each one's
    index if it is valid, and otherwise the error that it would have raised alone."""

    def __init__(self, outcomes: list[int | Exception | None]) -> None:
        super().__init__(outcomes)
        self.outcomes = outcomes

    def __str__(self) -> str:
        bad = [at for at, outcome in enumerate(self.outcomes) if isinstance(outcome, Exception)]
        return (
            f"{len(bad)} of {len(self.outcomes)} signatures did not verify, "
            f"the first at position {bad[0]}: {self.outcomes[bad[0]]}"
        )


class FolderChanged(InvalidSignature):
    """A folder's manifest is valid, but its files are not those that it lists. `changed`, `missing`
    and `added` have their names within the folder."""

    def __init__(self, changed: list[str], missing: list[str], added: list[str]) -> None:
        super().__init__(changed, missing, added)
        self.changed, self.missing, self.added = changed, missing, added

    @property
    def differences(self) -> dict[str, list[str]]:
        return {"changed": self.changed, "missing": self.missing, "added": self.added}

    def __str__(self) -> str:
        counts = (f"{len(names):,} {how}" for how, names in self.differences.items() if names)
        return f"its files are not those that were signed: {', '.join(counts)}"


class FormatError(WinterleafError, ValueError):
    """A name, a number or a file's content is not what the call needs."""

    code = "bad_input"


class WouldOverwrite(FormatError):
    """An output would replace a file that is not an earlier output of its own kind."""

    code = "would_overwrite"


class WrongKey(WinterleafError):
    """The private key is not that of the public key that the caller expects."""

    code = "wrong_key"


class EngineError(WinterleafError):
    """The engine does not exist, cannot run here, or cannot serve this key."""

    code = "engine"


class Fault(WinterleafError):
    """A result failed its own check, and was not released."""

    code = "fault"


class PassphraseError(WinterleafError):
    """The passphrase is missing or wrong."""

    code = "passphrase"


class StorageError(WinterleafError):
    """The key file or the record could not be locked, read or written."""

    code = "storage"


class DamagedKey(StorageError):
    """The key file's content is not what Winterleaf wrote."""

    code = "damaged_key"


class DamagedLog(StorageError):
    """An entry of the log was edited, removed or moved, or the log was cut."""

    code = "damaged_log"


class KeyExhausted(WinterleafError):
    """Fewer indices remain than were asked for."""

    code = "key_exhausted"


class KeyNotInRecord(WinterleafError):
    """The record does not own this key file's indices. It signs only after `adopt`."""

    code = "not_in_record"


class UnknownPast(KeyNotInRecord):
    """Only a person can know which of the file's indices are unused, and must state them."""

    code = "unknown_past"


class ClaimRefused(WinterleafError):
    """The statement or the request contradicts what the key file or the record knows."""

    code = "claim_refused"


class KeyBehindRecord(WinterleafError):
    """The key file claims indices that were used or given away. It signs only after `recover`."""

    code = "behind_record"


class AgentError(WinterleafError):
    """The agent cannot be reached, or one end broke the protocol."""

    code = "agent"


class TokenError(WinterleafError):
    """A PKCS #11 module cannot be loaded, lacks the token, or failed."""

    code = "token"


class LimitReached(WinterleafError):
    """The agent's client has had all the signatures that it may."""

    code = "limit_reached"


class RequestConflict(WinterleafError):
    """The client has used this request id for another message."""

    code = "request_conflict"


class WinterleafWarning(UserWarning):
    """Something that an operator should know, such as a key running low."""


class ToolError(WinterleafError):
    """A hardware tool is missing, or failed."""

    code = "tool"
