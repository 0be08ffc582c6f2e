"""The fast clock, as the recorder reads it and as Slurm's processes load it."""

import subprocess
import time
from pathlib import Path

# A workload's time 0 is 2026-01-05T00:00:00Z, which is a Monday.
TIME_ZERO = 1767571200
DAY = 86400
SOURCE = Path(__file__).resolve().with_name("clock.c")


class Clock:
    """Counts seconds from time 0. It reads `start` when it is made."""

    def __init__(self, speed: int, start: int) -> None:
        self.speed = speed
        self.start = start
        self.real_start_ns = time.time_ns()

    def now(self) -> float:
        real_seconds = (time.time_ns() - self.real_start_ns) / 1e9
        return self.start + real_seconds * self.speed

    def real_seconds_until(self, moment: float) -> float:
        return max(0, moment - self.now()) / self.speed

    def sleep_until(self, moment: float) -> None:
        time.sleep(self.real_seconds_until(moment))

    def build_library(self, folder: Path) -> Path:
        """Returns a library that puts a process on this clock."""
        library = folder / f"clock-{self.real_start_ns}.so"
        constants = [
            f"-DFAST_SPEED={self.speed}",
            f"-DFAST_REAL={self.real_start_ns}LL",
            f"-DFAST_BASE={(TIME_ZERO + self.start) * 10**9}LL",
        ]
        compiler = ["cc", "-O2", "-shared", "-fPIC"]
        subprocess.run([*compiler, *constants, SOURCE, "-o", library], check=True)
        return library


def stamp(moment: float) -> str:
    """Writes a moment as Slurm does."""
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(TIME_ZERO + moment))
