"""What SLH-DSA's signer and verifier must agree on, besides the key and the message."""

from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from ._native import ffi, lib
from .errors import FormatError
from .params import Params

Prehash = Literal["sha256", "sha512", "shake128", "shake256"]
PREHASHES: dict[Prehash, int] = {
    "sha256": lib.WLF_PREHASH_SHA256,
    "sha512": lib.WLF_PREHASH_SHA512,
    "shake128": lib.WLF_PREHASH_SHAKE128,
    "shake256": lib.WLF_PREHASH_SHAKE256,
}


class VerifyOptions(TypedDict, total=False):
    """For SLH-DSA. A `context` has at most 255 bytes, and text counts as its UTF-8. With a
    `prehash` the call still takes the message, and hashes it itself."""

    context: bytes | str
    prehash: Prehash | None


class SignOptions(VerifyOptions, total=False):
    """Unless it is `deterministic`, each signature of SLH-DSA has fresh randomness."""

    deterministic: bool


@dataclass(frozen=True)
class Mode:
    """Those options, checked."""

    context: bytes = b""
    prehash: Prehash | None = None
    deterministic: bool = False

    @classmethod
    def of(
        cls, context: bytes | str = b"", prehash: str | None = None, deterministic: bool = False
    ) -> "Mode":
        if isinstance(context, str):
            context = context.encode(errors="surrogateescape")  # as the command line gave it
        if len(context := bytes(memoryview(context))) > lib.WLF_MAX_CONTEXT_BYTES:
            raise FormatError(
                f"a context has at most {lib.WLF_MAX_CONTEXT_BYTES} bytes, not {len(context):,}."
            )
        known = next((name for name in PREHASHES if name == str(prehash).lower()), None)
        if prehash is not None and not known:
            raise FormatError(
                f"{str(prehash)[:40]!r} is not a pre-hash; choose from {', '.join(PREHASHES)}."
            )
        return cls(context, known, bool(deterministic))

    def check_suits(self, params: Params) -> None:
        """The other schemes are always deterministic, so they may be asked for that."""
        if not params.stateless and (self.context or self.prehash):
            raise FormatError(
                f"only SLH-DSA has a {'context' if self.context else 'pre-hash'}, and this key is "
                f"{params}. Drop that option."
            )

    def fields(self) -> dict[str, Any]:
        """Those that are set, as the log and the agent's protocol have them."""
        return {name: x for name, x in (vars(self) | {"context": self.context.hex()}).items() if x}

    def native(self) -> tuple[Any, Any]:
        """Its `wlf_slh_dsa_mode`, and what must be kept for as long as that is."""
        context = ffi.from_buffer(self.context)
        prehash = PREHASHES[self.prehash] if self.prehash else lib.WLF_PURE
        return ffi.new("wlf_slh_dsa_mode *", [context, len(context), prehash]), context


PLAIN = Mode()
