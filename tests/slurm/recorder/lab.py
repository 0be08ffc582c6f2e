"""The private machine in which Slurm runs, and the commands that run in it."""

from __future__ import annotations

import os
import re
import resource
import subprocess
import sys
import time
from pathlib import Path

from clock import Clock

# A private tmpfs is mounted here, so recordings that run side by side never meet.
LAB = Path("/mnt")
MUNGE_SOCKET = f"{LAB}/munge.socket"
ISOLATION_MARK = "GRIDLOOM_RECORDER_IS_ISOLATED"
FIRST_USER_ID = 20001
PATIENCE_SECONDS = 90


class RecordingError(Exception):
    """Slurm or the host did not do what a recording needs."""


def is_isolated() -> bool:
    return ISOLATION_MARK in os.environ


def rerun_isolated() -> int:
    """Runs this program again in new namespaces, and returns its exit status."""
    # unshare ignores SIGTERM, so it is killed when this process, its parent, ends.
    tether = "setpriv --pdeathsig KILL".split()
    namespaces = "--net --mount --uts --ipc --pid".split()
    unshare = ["unshare", *namespaces, "--fork", "--mount-proc", "--kill-child"]
    # The shell is process 1. It reaps the orphans of slurmd, and its end ends them all.
    reaper = ["sh", "-c", '"$@"; exit $?', "sh"]
    command = [*tether, *unshare, *reaper, sys.executable, *sys.argv]
    environment = {**os.environ, ISOLATION_MARK: "1"}
    return subprocess.call(command, env=environment, start_new_session=True)


class Lab:
    def __init__(self, users: list[str]) -> None:
        self.user_ids = {user: FIRST_USER_ID + n for n, user in enumerate(users)}
        self.environment = {
            "PATH": "/usr/sbin:/usr/bin:/sbin:/bin",
            "SLURM_CONF": f"{LAB}/slurm.conf",
            "TZ": "UTC",
            "HOME": str(LAB),
            "SBATCH_OUTPUT": "/dev/null",
        }

    def furnish(self) -> None:
        """Gives the new namespaces their network, files and users."""
        # Slurm must run promptly, because the fast clock magnifies every delay.
        os.nice(-10)
        # Slurm closes every possible descriptor before each job, so few should exist.
        resource.setrlimit(resource.RLIMIT_NOFILE, (4096, 4096))
        self.run("ip link set lo up")
        # Slurm's look-ups of names fail on a host that has only 127.0.0.1.
        self.run("ip address add 127.0.0.2/8 dev lo")
        self.run("hostname ctl")
        self.run(f"mount -t tmpfs -o mode=755 lab {LAB}")
        os.chdir(LAB)

        ids = {"root": 0, "nobody": 65534, **self.user_ids}.items()
        files = {
            "passwd": "".join(f"{name}:x:{n}:{n}::/:/bin/sh\n" for name, n in ids),
            "group": "".join(f"{name}:x:{n}:\n" for name, n in ids),
            "hosts": "127.0.0.1 localhost ctl\n",
        }
        for name, text in files.items():
            (LAB / name).write_text(text)
            self.run(f"mount --bind {LAB / name} /etc/{name}")

    def use_clock(self, clock: Clock) -> None:
        """Puts every later command on the clock. Running daemons keep their own."""
        self.environment["LD_PRELOAD"] = str(clock.build_library(LAB))

    def run(self, command: str) -> str:
        return self.run_words(command.split())

    def run_words(self, words: list[str], user: str | None = None) -> str:
        user_id = None if user is None else self.user_ids[user]
        done = subprocess.run(
            words,
            env=self.environment,
            capture_output=True,
            text=True,
            user=user_id,
            group=user_id,
            extra_groups=None if user is None else [],
        )
        if done.returncode:
            raise RecordingError(f"{' '.join(words)}: {done.stdout}{done.stderr}")
        return done.stdout

    def attempt(self, command: str) -> str | None:
        """Returns nothing if the command fails."""
        try:
            return self.run(command)
        except RecordingError:
            return None

    def wait_for(self, command: str, pattern: str = "") -> None:
        """Repeats the command until it succeeds, and prints a match of the pattern."""
        deadline = time.time() + PATIENCE_SECONDS
        while True:
            text = self.attempt(command)
            if text is not None and re.search(pattern, text):
                return
            if time.time() > deadline:
                raise RecordingError(f"Gave up waiting for `{command}`: {text}")
            time.sleep(0.3)

    def start_daemon(self, command: str) -> subprocess.Popen[bytes]:
        words = command.split()
        with open(LAB / f"{words[0]}.out", "a") as log:
            return subprocess.Popen(
                words,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )


def last_words_of_daemons() -> str:
    lines = []
    for log in sorted(LAB.glob("*.out")):
        lines.append(f"--- {log.name}")
        lines += log.read_text().splitlines()[-12:]
    return "\n".join(lines)


def cpu_seconds() -> float:
    """Returns the processor time of everything that has run in the lab."""
    ticks = 0
    for file in Path("/proc").glob("[0-9]*/stat"):
        try:
            text = file.read_text()
        except OSError:
            # The process has ended since it was listed.
            continue
        # The fields are counted from the end of the name, which can hold spaces.
        fields = text.rpartition(")")[2].split()
        own_and_childrens_times = fields[11:15]
        ticks += sum(map(int, own_and_childrens_times))
    return ticks / os.sysconf("SC_CLK_TCK")
