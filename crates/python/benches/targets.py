"""The package's speed targets. Each is a ratio of two things that take turns in this run."""

import os
import statistics
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import gymnasium

import gridloom

ROUNDS = 9
STEPS = 20_000


class PythonFcfs(gridloom.Policy):
    def schedule(self, site: gridloom.Site) -> None:
        for job in site.queue:
            if job.width > site.free:
                break
            site.start(job)


def replay(log: Path, strategy: str | type[gridloom.Policy]) -> Callable[[], float]:
    def seconds() -> float:
        began = time.perf_counter()
        gridloom.simulate(log, strategies=strategy)
        return time.perf_counter() - began

    return seconds


def stepping(env: gymnasium.Env[object, int]) -> Callable[[], float]:
    """Times random legal steps. The draws and the resets are left out."""
    env.action_space.seed(0)

    def seconds() -> float:
        taken = 0.0
        _, info = env.reset(seed=0)
        for _ in range(STEPS):
            action = env.action_space.sample(info.get("action_mask"))
            began = time.perf_counter()
            _, _, is_over, is_cut_short, info = env.step(action)
            taken += time.perf_counter() - began
            if is_over or is_cut_short:
                _, info = env.reset()
        return taken / STEPS

    return seconds


def report(what: str, own: Callable[[], float], other: Callable[[], float], limit: float) -> bool:
    rounds = [(own(), other()) for _ in range(ROUNDS)]
    seconds, against = (statistics.median(times) for times in zip(*rounds, strict=True))
    is_met: bool = seconds <= limit * against
    verdict = "met" if is_met else "MISSED"
    print(f"{verdict:<7}{what}: {seconds / against:.2f} (at most {limit}). {seconds:.3g} s against {against:.3g} s")
    return is_met


def main() -> int:
    if "GRIDLOOM_DATA" not in os.environ:
        sys.exit("The benchmarks need real logs. Set GRIDLOOM_DATA: see docs/development.md.")
    warnings.simplefilter("ignore", gridloom.ResultWarning)
    log = Path(os.environ["GRIDLOOM_DATA"], "swf/KTH-SP2-1996-2.1-cln.swf.gz")
    cart_pole = stepping(gymnasium.make("CartPole-v1"))
    met = [report("FCFS in Python on KTH-SP2, against the built-in", replay(log, PythonFcfs), replay(log, "FCFS"), 15)]
    for source, trace in [("KTH-SP2", log), ("generated jobs", None)]:
        for backfill in [True, False]:
            steps = stepping(gymnasium.make("gridloom/Batch-v0", trace=trace, backfill=backfill))
            met.append(report(f"A step on {source}, backfill={backfill}, against CartPole's", steps, cart_pole, 2))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
