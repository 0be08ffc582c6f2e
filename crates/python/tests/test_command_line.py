"""The console script and `python -m gridloom`."""

import os
import signal
import subprocess
import sysconfig
from pathlib import Path

import pytest

import gridloom
from support import MODULE, THREE_JOBS, command_line, needs_signals, save

SCRIPT = [str(Path(sysconfig.get_path("scripts"), "gridloom"))]


@pytest.mark.parametrize("launcher", [SCRIPT, MODULE], ids=["script", "module"])
@pytest.mark.parametrize(
    ("arguments", "code", "out", "error"),
    [
        (["--version"], 0, f"gridloom {gridloom.__version__}", ""),
        (["simulate", "--help"], 0, "Usage: gridloom simulate", ""),
        (["simulate", "absent.swf"], 1, "", "error: cannot open absent.swf"),
        (["simulate", "--bogus"], 2, "", "unexpected argument '--bogus'"),
        ([], 2, "", "Usage: gridloom"),
    ],
)
def test_exit_codes_and_streams(launcher: list[str], arguments: list[str], code: int, out: str, error: str) -> None:
    ended = subprocess.run([*launcher, *arguments], capture_output=True, encoding="utf-8")
    assert ended.returncode == code
    assert out in ended.stdout if out else not ended.stdout
    assert error in ended.stderr if error else not ended.stderr


def test_it_simulates() -> None:
    save("three.csv", THREE_JOBS)
    report = command_line("simulate", "three.csv", "--sites", "8")
    assert report["runs"][0]["metrics"]["mean_wait"] == 1000


@needs_signals
def test_ctrl_c_ends_it_as_it_ends_the_native_program() -> None:
    os.mkfifo("log.swf")
    child = subprocess.Popen([*SCRIPT, "simulate", "log.swf"], stderr=subprocess.PIPE)
    # Opening the pipe returns only when the program has opened it too, and so is in native code.
    with child, Path("log.swf").open("w"):
        child.send_signal(signal.SIGINT)
        _, printed = child.communicate(timeout=60)
    assert child.returncode == -signal.SIGINT
    assert printed == b""


@pytest.mark.skipif(os.name != "posix", reason="needs sh")
def test_a_slurm_script_starts_the_package_and_not_a_bare_python() -> None:
    subprocess.run([*SCRIPT, "run", "--slurm", "1", "--out", "out"], check=True, capture_output=True)
    as_slurm_would = {**os.environ, "SLURM_ARRAY_TASK_ID": "1"}
    subprocess.run(["sh", "out/array.sbatch"], check=True, capture_output=True, env=as_slurm_would)
    assert Path("out/results.csv").read_text().startswith("sweep,")
