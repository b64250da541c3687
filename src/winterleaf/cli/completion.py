"""Shell completion: Click's, with parameter sets, engines, designs and files added."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import click
from click import shell_completion
from click.shell_completion import CompletionItem

from ..engines import Engine
from ..errors import WinterleafError
from ..params import Params
from .options import COMPLETE_VARIABLE


def _sets() -> list[str]:
    return [params.name for params in Params.all_standard()]


def _designs() -> list[str]:
    from ..hw import Design

    with suppress(WinterleafError, OSError):  # the user's own file, which a command will explain
        return list(Design.all())
    return []


def _engines() -> list[str]:
    available = [name for name, runs in Engine.all().items() if runs]
    return ["auto", *available, *(f"hw:{design}" for design in _designs())]


# What a parameter of any command takes, by its name.
_NAMES = {"params": _sets, "engine": _engines, "design": _designs, "designs": _designs}


class _OneOf(click.types.StringParamType):
    def __init__(self, names: Callable[[], Iterable[str]]) -> None:
        self._names = names

    def shell_complete(self, ctx: Any, param: Any, incomplete: str) -> list[CompletionItem]:
        typed = incomplete.lower()
        return [CompletionItem(name) for name in self._names() if name.lower().startswith(typed)]


def _refine_types(command: click.Command, context: click.Context) -> None:
    """Commands leave these as text for the API to check. Any other argument is a file."""
    for parameter in command.params:
        if parameter.name in _NAMES:
            parameter.type = _OneOf(_NAMES[parameter.name])
        elif isinstance(parameter, click.Argument) and parameter.type is click.STRING:
            parameter.type = click.Path()
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            _refine_types(command.commands[name], context)


@shell_completion.add_completion_class
class _Bash(shell_completion.BashComplete):
    """Bash breaks `--engine=hw:leaf` into five words, and replaces only what follows the colon."""

    def get_completion_args(self) -> tuple[list[str], str]:
        before, last = super().get_completion_args()
        *before, last = re.sub("\0([:=])\0?", r"\1", "\0".join([*before, last])).split("\0")
        self._past_colon = ":" in last
        return before, last

    def format_completion(self, item: CompletionItem) -> str:
        return f"{item.type},{item.value.rpartition(':')[2] if self._past_colon else item.value}"


class _WholeWords(shell_completion.ShellComplete):
    """For a shell that replaces the whole word: an answer to `--engine=po` repeats the option."""

    def get_completions(self, args: list[str], incomplete: str) -> list[CompletionItem]:
        items = super().get_completions(args, incomplete)
        if option := re.match("--[^=]+=", incomplete):
            for item in items:
                item.value = option[0] + item.value
        return items


@shell_completion.add_completion_class
class _Zsh(_WholeWords, shell_completion.ZshComplete):
    source_template = shell_completion.ZshComplete.source_template.replace(
        "_path_files", "compset -P 1 '--*='; _path_files"
    )


@shell_completion.add_completion_class
class _Fish(_WholeWords, shell_completion.FishComplete):
    pass


def answer(root: click.Command, request: str) -> None:
    """Prints what a shell asks for, as in `bash_source` or `zsh_complete`."""
    _refine_types(root, click.Context(root))
    if shell_completion.shell_complete(root, {}, "winterleaf", COMPLETE_VARIABLE, request):
        raise click.UsageError(f"{COMPLETE_VARIABLE} is for the completion scripts. Unset it.")


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that lets a shell complete this command.

    \b
    Examples:
      winterleaf completion bash >> ~/.bashrc
      winterleaf completion zsh >> ~/.zshrc
      winterleaf completion fish > ~/.config/fish/completions/winterleaf.fish
    """
    answer(context.find_root().command, f"{shell}_source")


COMMANDS = [completion]
