"""How a command that signs is told its key: as a file, a token's URI, or an agent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

import click

from .. import files
from ..engines import Engine
from ..errors import FormatError
from ..params import Params
from ..public_key import PublicKey
from . import options
from .options import path_option

if TYPE_CHECKING:
    from ..base_key import BaseKey

agent_option = path_option(
    "--agent",
    metavar="WHERE",
    required=False,
    help="unix:PATH, or a command that reaches an agent, such as `ssh HOST`. [WINTERLEAF_AGENT]",
)
_options = options.together(
    path_option(
        "--key", metavar="KEY", required=False, help="The private key file, or a pkcs11: URI."
    ),
    options.passphrase_option,
    options.record_option,
    agent_option,
    click.option(
        "--request-id",
        metavar="ID",
        help="With an agent, a rerun with this id gets the same signatures and spends nothing.",
    ),
    path_option("--pub", metavar="PUB", required=False, help="Refuse any key that is not in PUB."),
)


def agent_from(given: str | None) -> str | None:
    return given or os.environ.get("WINTERLEAF_AGENT") or None


@dataclass(frozen=True)
class KeyChoice:
    key: str | None
    passphrase_file: str | None
    record: str | None
    agent: str | None
    request_id: str | None
    pub: str | None

    def __post_init__(self) -> None:
        if self.key and (self.agent or self.request_id is not None):
            raise click.UsageError("--key goes with neither --agent nor --request-id.")
        if not self.key and not agent_from(self.agent):
            raise click.UsageError("Missing option '--key', or '--agent'.")
        if not self.key and (self.passphrase_file or self.record):
            raise click.UsageError("An agent's client has no --passphrase-file or --record.")
        if self.key and files.is_token_uri(self.key) and self.record:
            raise click.UsageError("A token keeps its own indices, so drop --record.")

    @property
    def inputs(self) -> tuple[str | None, ...]:
        return self.passphrase_file, self.pub

    @contextmanager
    def open(self, engine: str = "auto", threads: int | None = None) -> Iterator["BaseKey"]:
        if self.key and not files.is_token_uri(self.key):
            from ..keystore.keyfile import read_info

            expected = self._expected([read_info(self.key).public_key.params]) if self.pub else None
            hasher: Engine = options.engine_from(engine, threads)
            with options.open_key(
                self.key, self.passphrase_file, self.record, hasher, expected
            ) as key:
                yield key
            return
        if engine.lower() != "auto" or threads is not None:
            signer = "token" if self.key else "agent"
            raise click.UsageError(
                f"The {signer} does the hashing, so drop --engine and --threads."
            )
        if self.key:
            from ..pkcs11.key import TokenKey

            sets = [each for each in Params.all_standard() if each.stateless or each.multi_tree]
            wanted = self._expected(sets) if self.pub else None
            with TokenKey(
                self.key, pin=options.pin(self.passphrase_file), public_key=wanted
            ) as own:
                yield own
            return
        from ..agent.client import Agent

        with Agent(agent_from(self.agent)) as agent:
            sets = [info.public_key.params for info in agent.list_keys()] if self.pub else []
            yield agent.key(self._expected(sets) if self.pub else None, request_id=self.request_id)

    def _expected(self, sets: list[Params]) -> list[PublicKey]:
        """The keys in --pub. A raw one does not name its scheme, so it is read as each set's."""
        source = options.source(self.pub or "")
        data, keys, errors = files.read_small(source, "a public key"), [], []
        for params in None, *sets:
            try:
                with files.reading(source, "a public key"):
                    keys += PublicKey.all_from_bytes(data, params)
            except FormatError as error:
                errors.append(error)
        if errors and not keys:
            raise errors[0]
        return keys


key_choice = options.gathered("choice", KeyChoice, _options)
