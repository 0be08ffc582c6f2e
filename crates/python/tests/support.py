"""Inputs and helpers for the tests."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest

REPOSITORY = Path(__file__).parents[3]
MODULE = [sys.executable, "-m", "gridloom"]

# On 8 processors, EASY starts A at 0, C at 1,200 and B at 3,600. FCFS makes C wait for B's end, at 7,200.
THREE_JOBS = """\
id,submit,runtime,estimate,procs,user
A,0,3600,3600,6,ann
B,600,3600,7200,8,bob
C,1200,1800,1800,2,ann
"""

needs_signals = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


def save(name: str, text: str) -> Path:
    Path(name).write_text(text, encoding="utf-8")
    return Path(name)


def command_line(*arguments: str) -> Any:
    """Returns what the command line prints under --json."""
    return json.loads(subprocess.run([*MODULE, *arguments, "--json"], check=True, capture_output=True).stdout)


def real_data(name: str) -> Path:
    """Returns a file of other people's data, and skips the test where there is none."""
    folder = os.environ.get("GRIDLOOM_DATA")
    if folder is None:
        pytest.skip("needs GRIDLOOM_DATA")
    return Path(folder, name)
