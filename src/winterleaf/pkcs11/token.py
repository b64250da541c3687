"""A session with a token, through python-pkcs11, which lacks PKCS #11 3.2's hash-based names."""

import ctypes
import os
import re
import struct
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import pkcs11
from pkcs11 import Attribute, Mechanism, ObjectClass, TokenFlag, exceptions
from pkcs11.attributes import AttributeMapper, handle_ulong
from pkcs11.constants import CancelStrategy

from ..errors import FormatError, KeyExhausted, PassphraseError, TokenError, WrongKey
from ..mode import Mode, Prehash
from ..params import SLH_DSA_SCHEMES, HssParams, Params, Scheme, SlhDsaParams
from ..public_key import PublicKey
from .uri import Uri

Pin = str | Callable[[], str | None] | None

_SCHEMES: dict[int, Scheme] = {0x46: "HSS", 0x47: "XMSS", 0x48: "XMSS^MT", 0x4B: "SLH-DSA"}
_MECHANISMS = {"HSS": 0x4033, "XMSS": 0x4036, "XMSS^MT": 0x4037, "SLH-DSA": 0x2E}
_PREHASHED: dict[Prehash, int] = {
    "sha256": 0x37,
    "sha512": 0x39,
    "shake128": 0x3E,
    "shake256": 0x3F,
}
_LMS_TYPES, _LMOTS_TYPES, _KEYS_REMAINING, _ALLOWED_MECHANISMS = 0x61A, 0x61B, 0x61C, 0x40000600
_HEDGE_PREFERRED, _DETERMINISTIC_REQUIRED, _KEY_EXHAUSTED = 0, 2, 0x203

_owners: dict[str, int] = {}  # the process that initialised each module
_loading = threading.Lock()


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (exceptions.PinIncorrect, exceptions.PinInvalid, exceptions.PinLenRange):
        raise PassphraseError("wrong PIN for the token. It may lock after a few more.") from None
    except exceptions.PKCS11Error as error:
        if str(error).endswith(hex(_KEY_EXHAUSTED)):
            raise KeyExhausted("the token's key has no signatures left.") from None
        cause = str(error) or re.sub("(?<=.)([A-Z])", r" \1", type(error).__name__).lower()
        raise TokenError(f"the PKCS #11 module failed: {cause}.") from None


def _library(path: str) -> Any:
    """A forked child must initialise a module again."""
    with _loading:
        library: Any = pkcs11.lib(path)
        if _owners.setdefault(path, os.getpid()) != os.getpid():
            with suppress(exceptions.PKCS11Error):
                library.finalize()
            library.initialize()
            _owners[path] = os.getpid()
        return library


def _token(uri: Uri) -> Any:
    library = _library(os.path.abspath(uri.text("module-path") or ""))  # noqa: PTH100
    fitting = []
    for slot in library.get_slots(token_present=True):
        token = slot.get_token()
        if uri.allows(
            library_description=library.library_description,
            library_manufacturer=library.manufacturer_id,
            library_version="{}.{}".format(*library.library_version),
            slot_id=slot.slot_id,
            slot_description=slot.slot_description,
            slot_manufacturer=slot.manufacturer_id,
            token=token.label,
            manufacturer=token.manufacturer_id,
            model=token.model,
            serial=token.serial.decode(errors="replace"),
        ):
            fitting.append(token)
    if not fitting:
        raise TokenError("the module has no token that fits the URI. Check that it is present.")
    if len(fitting) > 1:
        labels = ", ".join(repr(token.label) for token in fitting)
        raise TokenError(f"the URI fits the tokens {labels}. Choose one with token= or serial=.")
    return fitting[0]


def _mapper() -> AttributeMapper:
    def numbers(data: bytes) -> list[int]:
        return [number for (number,) in struct.iter_unpack("L", data)]

    mapper: Any = AttributeMapper()
    for attribute in Attribute.KEY_TYPE, _KEYS_REMAINING:
        mapper.register_handler(attribute, *handle_ulong)
    for attribute in _LMS_TYPES, _LMOTS_TYPES, _ALLOWED_MECHANISMS:
        mapper.register_handler(attribute, bytes, numbers)
    return mapper  # type: ignore[no-any-return]


def open_session(uri: Uri, pin: Pin) -> Any:
    """The library's default way to cancel is to finish, which would sign half a message."""
    token, secret = _token(uri), uri.pin()
    if secret is None and token.flags & TokenFlag.PROTECTED_AUTHENTICATION_PATH:
        secret = pkcs11.PROTECTED_AUTH  # type: ignore[assignment]
    elif secret is None and token.flags & TokenFlag.LOGIN_REQUIRED:
        secret = pin() if callable(pin) else pin
        if secret is None:
            raise PassphraseError(
                "the token needs its PIN. Give it at a terminal, with --passphrase-file, in "
                "WINTERLEAF_PASSPHRASE, or with pin-source in the URI."
            )
    options = {"attribute_mapper": _mapper(), "cancel_strategy": CancelStrategy.CANCEL_WITH_INIT}
    options["rw"] = not token.flags & TokenFlag.WRITE_PROTECTED  # signing changes a key's state
    try:
        return token.open(user_pin=secret, **options)
    except exceptions.UserAlreadyLoggedIn:  # by another session of this process
        return token.open(**options)


def _attribute(key: Any, number: int) -> Any:
    with suppress(exceptions.AttributeTypeInvalid, exceptions.AttributeSensitive):
        return key[number]
    return None


def remaining(private: Any) -> int | None:
    count: int | None = _attribute(private, _KEYS_REMAINING)
    return count


def _params(private: Any, public: Any) -> Params | None:
    scheme = _SCHEMES[private[Attribute.KEY_TYPE]]
    if scheme == "HSS":
        lists = (_attribute(private, each) or [] for each in (_LMS_TYPES, _LMOTS_TYPES))
        types = [*zip(*lists, strict=False)]
        return HssParams.of_types(types) if types else None
    number = public[Attribute.PARAMETER_SET]
    if scheme != "SLH-DSA":
        return Params.from_oid(number, multi_tree=scheme == "XMSS^MT")
    if not 1 <= number <= len(SLH_DSA_SCHEMES):
        raise FormatError(f"no set of SLH-DSA has the number {number}")
    size, is_shake = divmod(number - 1, 2)  # they alternate between SHA2 and SHAKE
    return SlhDsaParams.of_scheme(SLH_DSA_SCHEMES[size + 6 * is_shake])


def _public_key(session: Any, private: Any) -> PublicKey:
    """From the public object that has the same id, or else the same label."""
    link = Attribute.ID if _attribute(private, Attribute.ID) else Attribute.LABEL
    template = {each: private[each] for each in (link, Attribute.KEY_TYPE)}
    found = list(session.get_objects(template | {Attribute.CLASS: ObjectClass.PUBLIC_KEY}))
    if len(found) != 1:
        raise TokenError(f"the token has {len(found)} public keys for the private one, not 1.")
    try:
        key = PublicKey.from_bytes(found[0][Attribute.VALUE], _params(private, found[0]))
        key.params.check_whole()
    except FormatError as error:
        raise TokenError(f"the token's public key cannot be read: {error}.") from None
    allowed = _attribute(private, _ALLOWED_MECHANISMS)
    only = next((name for name, number in _PREHASHED.items() if allowed == [number]), None)
    return PublicKey(key.params, key.raw, prehash=only)


def find(session: Any, uri: Uri, wanted: list[PublicKey] | None) -> tuple[Any, PublicKey]:
    """The only private key that fits the URI, among those that are wanted."""
    given = {Attribute.ID: uri.attributes.get("id"), Attribute.LABEL: uri.text("object")}
    template = {name: value for name, value in given.items() if value is not None}
    objects = list(session.get_objects(template | {Attribute.CLASS: ObjectClass.PRIVATE_KEY}))
    keys = [(o, _public_key(session, o)) for o in objects if o[Attribute.KEY_TYPE] in _SCHEMES]
    fitting = [(private, key) for private, key in keys if key.is_among(wanted)]
    if len(fitting) == 1:
        return fitting[0]
    listed = ", ".join(key.fingerprint for _, key in fitting or keys) or "no hash-based key"
    advice = "Choose one with object= or id=" if fitting else "Check it, and any --pub"
    raise WrongKey(f"the URI fits {listed}. {advice}.")


def sign(private: Any, params: Params, mode: Mode, data: bytes | Iterable[bytes]) -> bytes:
    number = _PREHASHED[mode.prehash] if mode.prehash else _MECHANISMS[params.scheme]
    mechanism = int.__new__(Mechanism, number)  # the library takes nothing but its own type
    context, parameter = ctypes.create_string_buffer(mode.context), None
    if params.stateless and (mode.context or mode.deterministic):  # CK_SIGN_ADDITIONAL_CONTEXT
        hedge = _DETERMINISTIC_REQUIRED if mode.deterministic else _HEDGE_PREFERRED
        parameter = struct.pack("LPL", hedge, ctypes.addressof(context), len(mode.context))
    if not hasattr(private, "sign"):
        raise TokenError("the token does not let this key sign.")
    return bytes(private.sign(data, mechanism=mechanism, mechanism_param=parameter))
