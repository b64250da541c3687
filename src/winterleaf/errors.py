"""What Winterleaf raises. Each message is one line that names the cause and what to do."""


class WinterleafError(Exception):
    """The base of every error here. Files that cannot be opened raise OSError as usual."""


class InvalidSignature(WinterleafError):
    """The signature is not valid for this message and key."""


class NotAllValid(InvalidSignature):
    """Of many signatures, some are not valid or could not be checked. `outcomes` has each one's
    index if it is valid, and otherwise the error that it would have raised alone."""

    def __init__(self, outcomes: list[int | Exception]) -> None:
        super().__init__(outcomes)
        self.outcomes = outcomes

    def __str__(self) -> str:
        bad = [at for at, outcome in enumerate(self.outcomes) if isinstance(outcome, Exception)]
        return (
            f"{len(bad)} of {len(self.outcomes)} signatures did not verify, "
            f"the first at position {bad[0]}: {self.outcomes[bad[0]]}"
        )


class FormatError(WinterleafError, ValueError):
    """A name, a number or a file's content is not what the call needs."""


class EngineError(WinterleafError):
    """The engine does not exist, cannot run here, or cannot serve this key."""


class Fault(WinterleafError):
    """A result failed its own check, and was not released."""


class PassphraseError(WinterleafError):
    """The passphrase is missing or wrong."""


class StorageError(WinterleafError):
    """The key file or the record could not be locked, read or written."""


class DamagedKey(StorageError):
    """The key file's content is not what Winterleaf wrote."""


class KeyExhausted(WinterleafError):
    """Fewer indices remain than were asked for."""


class KeyNotInRecord(WinterleafError):
    """The record has never seen this key file. It signs only after `adopt`."""


class KeyBehindRecord(WinterleafError):
    """The key file claims indices that were used or given away. It signs only after `recover`."""


class WinterleafWarning(UserWarning):
    """Something that an operator should know, such as a key running low."""


class ToolError(WinterleafError):
    """A hardware tool is missing, or failed."""
