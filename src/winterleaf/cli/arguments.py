"""Where Click's parsing of a command line is not safe or not fast enough."""

import os
from itertools import groupby, takewhile

import click

_RUN = "\0"  # no argument can hold it


def _abridged(arguments: list[str]) -> tuple[list[str], list[list[str]]]:
    """Replaces each long run of plain arguments by _RUN, and also returns those runs. Click's time
    grows with the square of their number. The first two stay: an option's value, or a command."""
    kept, runs = [], []
    for is_option, group in groupby(arguments, lambda argument: argument[:1] == "-"):
        run = list(group)
        if is_option or len(run) <= 2:
            kept += run
        else:
            kept += [*run[:2], _RUN]
            del run[:2]
            runs.append(run)
    return kept, runs


class ManyFilesCommand(click.Command):
    """A command whose only argument, `names`, may list many thousands of files."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for word in takewhile("--".__ne__, args):  # `*` must not bring in a -h, or another --pub
            if word.startswith("-") and word != "-" and os.path.lexists(word):
                raise click.UsageError(
                    f"{word} is both an option and a file here. Put -- before the files' names.",
                    ctx,
                )
        kept, runs = _abridged(args)
        rest, names = super().parse_args(ctx, kept), list[str]()
        for name in ctx.params["names"] or ():
            names += runs.pop(0) if name == _RUN else [name]
        ctx.params["names"] = names
        return rest


def check_options(command: click.Command, arguments: list[str], parent: click.Context) -> None:
    """Click lets the last of a repeated option win, and takes an empty path, as from a variable
    that is not set, for none. Either could sign with the wrong key or record."""
    context = click.Context(command, parent, command.name, resilient_parsing=True)
    values, rest, given = command.make_parser(context).parse_args(_abridged(arguments)[0])
    for option in given:
        if isinstance(option, click.Option) and not (option.multiple or option.is_flag):
            name = max(option.opts, key=len)
            if given.count(option) > 1:
                raise click.UsageError(f"{name} is given twice, and takes one value.", context)
            if isinstance(option.type, click.Path) and values.get(option.name or "") == "":
                raise click.UsageError(f"{name} is given an empty name.", context)
    if (
        isinstance(command, click.Group)
        and rest
        and (inner := command.get_command(context, rest[0]))
    ):
        check_options(inner, rest[1:], context)
