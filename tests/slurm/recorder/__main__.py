"""Runs a seeded workload through a real Slurm, and saves what Slurm recorded.

It needs root, a C compiler, iproute2, and Debian's slurmctld, slurmd, slurm-client,
slurmdbd, munge and mariadb-server. The nodes are pretend, and the clock runs fast.

Everything runs in new network, mount, PID, IPC and host-name namespaces. So only
loopback exists, the users and files are private, recordings can run side by side,
and the kernel ends every daemon when the recorder ends.
"""

import argparse
import json
import os
import sys
from pathlib import Path

from lab import LAB, RecordingError, is_isolated, last_words_of_daemons, rerun_isolated
from recording import record
from scenarios import built_in
from schema import Scenario
from workload import draw_jobs


def main() -> None:
    parser = make_parser()
    arguments = parser.parse_args()
    if arguments.list:
        list_scenarios()
        return
    if arguments.out is None:
        parser.error("name a scenario and a folder, or use --list")
    if arguments.speed < 1:
        parser.error("--speed must be at least 1")
    out = arguments.out.resolve()
    if out.is_relative_to(LAB):
        parser.error(f"the folder cannot be in {LAB}, which the recorder covers")
    scenario = load_scenario(arguments.scenario)
    if arguments.seed is not None:
        scenario["workload"]["seed"] = arguments.seed
    if os.geteuid() != 0:
        sys.exit("The recorder needs root, to make its namespaces and users.")

    if not is_isolated():
        sys.exit(rerun_isolated())
    out.mkdir(parents=True, exist_ok=True)
    try:
        record(scenario, out, arguments.speed)
    except RecordingError as error:
        print(last_words_of_daemons(), file=sys.stderr)
        sys.exit(str(error))


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("scenario", nargs="?", help="a built-in name, or a JSON file")
    parser.add_argument("out", nargs="?", type=Path, help="the folder to write to")
    parser.add_argument(
        "--speed", type=int, default=30, help="how many times as fast the clock runs"
    )
    parser.add_argument("--seed", type=int, help="replaces the scenario's seed")
    parser.add_argument("--list", action="store_true", help="lists the scenarios")
    return parser


def list_scenarios() -> None:
    for name, scenario in built_in().items():
        jobs = draw_jobs(scenario)
        count = sum(len(job.runs) for job in jobs)
        minutes = jobs[-1].at // 60
        print(f"{name:18} {count} jobs over {minutes:3} min. {scenario['about']}")


def load_scenario(name: str) -> Scenario:
    scenarios = built_in()
    if name in scenarios:
        return scenarios[name]
    try:
        scenario: Scenario = json.loads(Path(name).read_text())
    except (OSError, ValueError) as error:
        sys.exit(f"{name} is neither a built-in scenario nor a JSON file: {error}")
    return scenario


if __name__ == "__main__":
    main()
