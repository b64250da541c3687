"""Shell completion, and `--version`."""

import os
import shlex
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from ..support import output, program, run


def test_the_version_is_the_package_s():
    assert run("--version").out == f"winterleaf, version {version('winterleaf')}\n"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("ver", "verify"),
        ("hw syn", "synth"),
        ("hw run core-ag", "core-agile"),
        ("keygen --no", "--no-passphrase"),
        ("export key --format pe", "pem"),
        ("keygen --params xmss-sha2_20_", "XMSS-SHA2_20_256 XMSS-SHA2_20_512 XMSS-SHA2_20_192"),
        ("sign --engine = port", "portable"),
        ("sign --engine hw : mo", "mote"),
        ("sign --key k", "(files)"),
        ("verify fir", "(files)"),
    ],
)
def test_bash_completes_the_words_as_it_breaks_them(words, expected):
    script = f"""
        eval "$("$0" completion bash)"
        compopt() {{ [ "$2" = default ] && echo '(files)'; }}
        COMP_WORDS=(winterleaf {shlex.join(words.split())}) COMP_CWORD={len(words.split())}
        _winterleaf_completion "$0"
        echo "${{COMPREPLY[@]}}"
    """
    command = Path(sys.executable).with_name("winterleaf")
    assert output(program("bash"), "-c", script, command).split() == expected.split()


@pytest.mark.parametrize(
    ("shell", "words", "position", "expected"),
    [
        ("zsh", "--engine hw:mo", "3", "plain\nhw:mote\n"),
        ("zsh", "--engine=hw:mo", "2", "plain\n--engine=hw:mote\n"),
        ("fish", "--engine hw:mo", "hw:mo", "plain,hw:mote"),
    ],
)
def test_the_other_shells_get_answers_to_what_their_scripts_ask(shell, words, position, expected):
    assert f"_WINTERLEAF_COMPLETE={shell}_complete" in run(["completion", shell]).out
    question = {
        "_WINTERLEAF_COMPLETE": f"{shell}_complete",
        "COMP_WORDS": f"winterleaf sign {words}",
        "COMP_CWORD": position,
    }
    assert expected in run([], env=os.environ | question).out


def test_a_stray_request_runs_no_command():
    assert "Unset it" in run("params", 2, env=os.environ | {"_WINTERLEAF_COMPLETE": "csh"}).err
