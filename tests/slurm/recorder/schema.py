"""The shape of a scenario, which is also that of a recording's scenario.json."""

from __future__ import annotations

from typing import TypedDict


class NodeSizes(TypedDict):
    prefix: str
    count: int
    cores: int
    memory_gb: int
    gpus: int


class NodeGroup(NodeSizes, total=False):
    """Equal nodes, which are named by the prefix and a number from 1."""

    gpu_type: str
    features: str
    weight: int
    drained: list[str]


class User(TypedDict, total=False):
    account: str
    activity: int
    settings: str


class Reservation(TypedDict):
    name: str
    start: int
    minutes: int
    settings: str


class Kind(TypedDict, total=False):
    """A kind of job: its share of the submissions, and the choices for each request.

    The lists are drawn from evenly and in the order of their keys, so reordering
    the keys changes the jobs.
    """

    share: float
    exclusive: bool
    nodes: list[int]
    cores: list[int]
    tasks: list[int]
    gb: list[int]
    gb_per_core: list[int]
    gpus: list[int]
    gpu_type: list[str]
    constraint: list[str]
    partition: list[str]
    qos: list[str]
    array: list[int]
    throttle: list[int]
    after: list[str]


class Workload(TypedDict):
    """Run times are in seconds. Time-outs and failures are shares of the jobs."""

    seed: int
    jobs: int
    load: float
    median_run: int
    max_run: int
    timeouts: float
    failures: float
    kinds: list[Kind]


class Scenario(TypedDict):
    """Settings are in the words of slurm.conf or of sacctmgr."""

    about: str
    nodes: list[NodeGroup]
    partitions: dict[str, str]
    conf: dict[str, str | int]
    accounts: dict[str, str]
    qos: dict[str, str]
    users: dict[str, User]
    reservations: list[Reservation]
    workload: Workload


def node_names(group: NodeGroup) -> list[str]:
    return [f"{group['prefix']}{number}" for number in range(1, group["count"] + 1)]
