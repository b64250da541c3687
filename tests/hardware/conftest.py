import os
from pathlib import Path

import pytest

from winterleaf.hw.tools import Tool


@pytest.fixture
def pinned_verilator(monkeypatch, tmp_path_factory):
    """cocotb takes the first `verilator` on the path, and a distribution's is too old for it."""
    tool, folder = Tool.find("verilator"), tmp_path_factory.mktemp("bin")
    (folder / "verilator").symlink_to(Path(tool.command[0]).absolute())
    environment = tool.environment()
    environment["PATH"] = f"{folder}{os.pathsep}{environment['PATH']}"
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
