"""How an error reaches the user: as one line, and with --json as a code too."""

import re

import click

from ..errors import WinterleafError, cause_of


class Shown(Exception):
    """Ends a command that has printed its own errors. `cause` decides the exit status."""

    def __init__(self, cause: Exception) -> None:
        self.cause = cause


def explain(error: BaseException) -> tuple[str, str]:
    """Its stable code, and its message. That may quote a URI, but never its PIN."""
    code, message = _explain(error)
    return code, re.sub(r"(?i)(pin-value=).*?(?=&|: |$)", r"\1...", message)


def _explain(error: BaseException) -> tuple[str, str]:
    if isinstance(error, FileNotFoundError) and "pkcs11:" in str(error.filename)[:8].lower():
        return "usage", "a pkcs11: URI can stand only for --key, or for `info` and `export`'s FILE."
    if isinstance(error, click.UsageError):
        command = error.ctx.command_path if error.ctx else "winterleaf"
        return "usage", f"{' '.join(error.format_message().split())} See `{command} --help`."
    if isinstance(error, KeyboardInterrupt | click.Abort):
        harm = "interrupted. No key is harmed. If it was signing, some indices may be skipped."
        return "interrupted", " ".join([harm, *getattr(error, "__notes__", [])])
    if isinstance(error, OSError):
        advice = " Check the path." if isinstance(error, FileNotFoundError) else ""
        return "file", cause_of(error) + advice
    if isinstance(error, WinterleafError):
        return error.code, str(error)
    if isinstance(error, MemoryError):
        return "failed", "out of memory. Raise this process's memory limit."
    return "internal", f"internal error, please report it: {error!r}"


def as_fields(error: BaseException) -> dict[str, str]:
    code, message = explain(error)
    return {"error": code, "message": message}
