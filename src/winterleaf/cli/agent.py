"""The command that holds keys and signs for clients."""

import os
import resource
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from ..public_key import PublicKey
from . import options
from .options import path_option, paths_option
from .output import note, say


@click.command()
@paths_option("--key", "keys", metavar="KEY", help="A private key file. Give it once for each key.")
@options.passphrase_option
@options.record_option
@path_option("--socket", metavar="PATH", required=False, help="Listen on this Unix socket.")
@click.option("--group", metavar="GROUP", help="Let this group's members reach the socket too.")
@path_option("--relay", metavar="PATH", required=False, help="Pass on to the agent at this socket.")
@paths_option("--pub", "pubs", metavar="PUB", help="With --relay, allow only these keys.")
@click.option(
    "--client", metavar="NAME", help="The client's name in the log. [default: its user's]"
)
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    metavar="N",
    help="The most signatures that a client may ever have from each key.",
)
@click.option("--module", is_flag=True, help="Print the path of the PKCS #11 module, and end.")
def agent(
    keys: tuple[str, ...],
    passphrase_file: str | None,
    record: str | None,
    socket: str | None,
    group: str | None,
    relay: str | None,
    pubs: tuple[str, ...],
    client: str | None,
    limit: int | None,
    module: bool,
) -> None:
    """Hold keys, and sign for clients, which use `sign --agent`.

    It speaks on standard input and output, as for an ssh forced command, unless it has a --socket.

    \b
    Examples:
      winterleaf agent --key release.key --socket agent.sock
      winterleaf agent --relay agent.sock --client nightly --limit 500 --pub release.pub
      winterleaf agent --key release.key --passphrase-file secret --client nightly
      winterleaf agent --module
    """
    if module:
        from ..pkcs11 import module_path

        if keys or socket or relay:
            raise click.UsageError("--module goes with no other option.")
        return say(str(module_path()))
    if relay and (keys or socket or passphrase_file or record or client is None):
        raise click.UsageError("--relay needs --client, and opens no key or socket of its own.")
    if not relay and not keys:
        raise click.UsageError("Give --key, or --relay.")
    if (pubs and not relay) or (group is not None and not socket):
        raise click.UsageError("--pub goes with --relay, and --group with --socket.")
    if not socket:
        if sys.stdin.isatty():
            raise click.UsageError("Without --socket it speaks to a program, not to a terminal.")
        options.check_apart("-", passphrase_file, *pubs)
    if relay and client is not None:
        from ..agent.relay import relay as pass_on

        allowed = [key for pub in pubs for key in PublicKey.load_all(pub)]
        return pass_on(relay, client, limit, allowed if pubs else None)

    from ..agent import relay as streams
    from ..agent import sockets
    from ..agent.protocol import Channel
    from ..agent.server import AgentServer, Client, user_name

    sole = Client(user_name(os.geteuid()) if client is None else client, limit)
    gid = None if group is None else sockets.group_id(group)
    if socket:
        sockets.check_free(Path(socket))
    with ExitStack() as stack:
        opened = [stack.enter_context(k) for k in options.open_keys(keys, passphrase_file, record)]
        server = stack.enter_context(AgentServer(opened))
        if not socket:
            return server.serve(Channel(sys.stdin.buffer, streams.write_out), sole)
        _allow_many_files()
        with suppress(KeyboardInterrupt), sockets.listening(Path(socket), gid) as listener:
            listed = ", ".join(key.public_key.fingerprint for key in opened)
            note(f"Listening on {socket}, with {listed}.")
            sockets.serve_forever(server, listener, client, limit)


def _allow_many_files() -> None:
    """The usual soft limit would let two clients' connections starve the key store."""
    with suppress(ValueError, OSError):
        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


COMMANDS = [agent]
