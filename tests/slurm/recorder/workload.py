"""Draws a scenario's submissions from its seed.

A recording can be repeated only while the random draws keep their number and order.
"""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass
from random import Random

from schema import Kind, Scenario, Workload

CORES_OF_A_WHOLE_NODE = 32
SHORTEST_RUN = 15
USUAL_LIMITS = (1, 2, 5, 10, 15, 30, 60)
LONGEST_LIMIT = 120


@dataclass
class Job:
    """One submission. An array has a run time for each of its tasks.

    A dependency in `flags` names its parent in braces, since it has no id yet.
    """

    name: str
    at: int
    user: str
    runs: list[int]
    exit: int
    flags: list[str]


@dataclass
class Request:
    """One choice from each list of a kind. Zero or nothing means that it had none."""

    exclusive: bool = False
    nodes: int = 1
    cores: int = 0
    tasks: int = 0
    gb: int = 0
    gb_per_core: int = 0
    gpus: int = 0
    gpu_type: str = ""
    constraint: str = ""
    partition: str = ""
    qos: str = ""
    array: int = 0
    throttle: int = 0
    after: str = ""


def draw_jobs(scenario: Scenario) -> list[Job]:
    """Arrivals are Poisson, at a rate that puts the load on the scarcest resource."""
    workload = scenario["workload"]
    random = Random(workload["seed"])
    shares = [kind["share"] for kind in workload["kinds"]]
    users = list(scenario["users"])
    activities = [user["activity"] for user in scenario["users"].values()]

    jobs: list[Job] = []
    arrivals: list[float] = []
    arrival = 0.0
    latest_job_of: dict[str, str] = {}
    demand: Counter[str] = Counter()
    for number in range(1, workload["jobs"] + 1):
        name = f"j{number}"
        kind = random.choices(workload["kinds"], shares)[0]
        request = draw_request(random, kind)
        user = random.choices(users, activities)[0]
        runs, limit = draw_runs_and_limit(random, workload, request.array)
        arrival += random.expovariate(1)
        fails = random.random() < workload["failures"]

        flags = [f"--job-name={name}", f"--time={limit}"]
        flags += shape_flags(request)
        flags += other_flags(request, latest_job_of.get(user))
        jobs.append(Job(name, 0, user, runs, int(fails), flags))
        arrivals.append(arrival)
        latest_job_of[user] = name
        demand.update(resource_seconds(request, runs, limit))

    span = seconds_to_serve(scenario, demand) / workload["load"]
    for job, unscaled in zip(jobs, arrivals):
        job.at = round(unscaled * span / arrivals[-1])
    return jobs


def draw_request(random: Random, kind: Kind) -> Request:
    lists = {key: value for key, value in kind.items() if isinstance(value, list)}
    choices = {key: random.choice(values) for key, values in lists.items()}
    return Request(exclusive=kind.get("exclusive", False), **choices)


def draw_runs_and_limit(
    random: Random, workload: Workload, tasks: int
) -> tuple[list[int], int]:
    """Returns the run times in seconds, and the time limit in minutes."""
    drawn = round(random.lognormvariate(math.log(workload["median_run"]), 0.9))
    run = min(workload["max_run"], max(SHORTEST_RUN, drawn))
    siblings = [round(run * random.uniform(0.6, 1)) for _ in range(tasks - 1)]

    # People ask for up to five times what they need, and then for a round number.
    caution = math.exp(random.uniform(0, math.log(5)))
    guess = (run + 10) * caution / 60
    limit = next((usual for usual in USUAL_LIMITS if usual >= guess), LONGEST_LIMIT)
    if random.random() < workload["timeouts"]:
        limit = math.ceil(run / 60)
        run = 2 * limit * 60
    return [run, *siblings], limit


def shape_flags(request: Request) -> list[str]:
    nodes = f"--nodes={request.nodes}"
    if request.exclusive:
        return [nodes, "--exclusive"]
    if request.tasks:
        return [f"--ntasks={request.tasks}"]
    return [nodes, "--ntasks-per-node=1", f"--cpus-per-task={request.cores}"]


def other_flags(request: Request, parent: str | None) -> list[str]:
    flags = []
    if request.gb:
        flags.append(f"--mem={request.gb}G")
    if request.gb_per_core:
        flags.append(f"--mem-per-cpu={request.gb_per_core}G")
    if request.gpu_type:
        flags.append(f"--gres=gpu:{request.gpu_type}:{request.gpus}")
    elif request.gpus:
        flags.append(f"--gres=gpu:{request.gpus}")
    if request.constraint:
        flags.append(f"--constraint={request.constraint}")
    if request.partition:
        flags.append(f"--partition={request.partition}")
    if request.qos:
        flags.append(f"--qos={request.qos}")
    if request.array:
        flags.append(f"--array=0-{request.array - 1}%{request.throttle}")
    if request.after and parent:
        flags.append(f"--dependency={request.after}:{{{parent}}}")
        # Otherwise the child of a failed job would keep the queue from ever emptying.
        flags.append("--kill-on-invalid-dep=yes")
    return flags


def resource_seconds(request: Request, runs: list[int], limit: int) -> dict[str, int]:
    node_seconds = request.nodes * sum(min(run, limit * 60) for run in runs)
    cores = (
        CORES_OF_A_WHOLE_NODE if request.exclusive else request.cores or request.tasks
    )
    memory_gb = request.gb or cores * (request.gb_per_core or 1)
    return {
        "cores": node_seconds * cores,
        "memory_gb": node_seconds * memory_gb,
        "gpus": node_seconds * request.gpus,
    }


def seconds_to_serve(scenario: Scenario, demand: Counter[str]) -> float:
    """Returns how long the scarcest resource would be busy, if it were never idle."""
    supply: Counter[str] = Counter()
    for group in scenario["nodes"]:
        usable = group["count"] - len(group.get("drained", []))
        supply["cores"] += usable * group["cores"]
        supply["memory_gb"] += usable * group["memory_gb"]
        supply["gpus"] += usable * group["gpus"]
    return max(demand[resource] / max(1, supply[resource]) for resource in demand)
