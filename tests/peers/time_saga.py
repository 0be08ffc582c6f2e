"""Runs one of anrg-saga's schedulers on each instance in a file, and prints what it took and gave."""

import json
import sys
import time
from pathlib import Path
from statistics import fmean
from typing import Any

from saga import Network, ScheduledTask, Scheduler, TaskGraph
from saga.schedulers import cpop, heft
from saga.schedulers.etf import ETFScheduler
from saga.schedulers.gdl import GDLScheduler
from saga.schedulers.maxmin import MaxMinScheduler
from saga.schedulers.mct import MCTScheduler
from saga.schedulers.minmin import MinMinScheduler


class SettledEtf(ETFScheduler):
    """ETF meets equal starts on almost any instance, and SAGA settles them by the order of a set.

    Here the task with the most work after it goes first, to the fastest node, as in Gridloom.
    """

    def __init__(self, network: Network, graph: TaskGraph) -> None:
        self.speeds = {node.name: node.speed for node in network.nodes}
        self.levels: dict[str, float] = {}
        for task in reversed(graph.topological_sort()):
            after = [self.levels[edge.target] for edge in graph.out_edges(task.name)]
            self.levels[task.name] = task.cost + max(after, default=0.0)

    def _get_start_times(
        self,
        task_map: dict[str, ScheduledTask],
        ready_tasks: set[str],
        ready_nodes: set[str],
        *rest: object,
        min_start_time: float,
    ) -> dict[str, tuple[str, float]]:
        tasks = sorted(ready_tasks, key=lambda name: -self.levels[name])
        nodes = sorted(ready_nodes, key=lambda name: -self.speeds[name])
        return super()._get_start_times(task_map, tasks, nodes, *rest, min_start_time)


def mean_times(network: Network) -> tuple[float, float]:
    """The mean seconds for a unit of work, and for a unit of data between two different nodes."""
    links = [edge for edge in network.edges if edge.source != edge.target]
    return fmean(1 / node.speed for node in network.nodes), fmean(
        1 / link.speed for link in links
    )


def upward_rank(network: Network, graph: TaskGraph) -> dict[str, float]:
    """As Topcuoglu et al. define it. SAGA's mean time to send also counts each node's link to itself."""
    per_work, per_datum = mean_times(network)
    ranks: dict[str, float] = {}
    for task in reversed(graph.topological_sort()):
        after = [
            edge.size * per_datum + ranks[edge.target]
            for edge in graph.out_edges(task.name)
        ]
        ranks[task.name] = task.cost * per_work + max(after, default=0.0)
    return ranks


def downward_rank(network: Network, graph: TaskGraph) -> dict[str, float]:
    """As they define it. SAGA adds the task's own run time in place of its predecessor's."""
    per_work, per_datum = mean_times(network)
    ranks: dict[str, float] = {}
    for task in graph.topological_sort():
        before = [
            ranks[edge.source]
            + graph.get_task(edge.source).cost * per_work
            + edge.size * per_datum
            for edge in graph.in_edges(task.name)
        ]
        ranks[task.name] = max(before, default=0.0)
    return ranks


def scheduler_of(name: str, network: Network, graph: TaskGraph) -> Scheduler:
    if name == "etf":
        return SettledEtf(network, graph)
    return {
        "heft": heft.HeftScheduler(),
        "cpop": cpop.CpopScheduler(),
        "dls": GDLScheduler(dynamic_level=1),
        "min-min": MinMinScheduler(),
        "max-min": MaxMinScheduler(),
        "mct": MCTScheduler(),
    }[name]


def run(name: str, instance: dict[str, Any]) -> dict[str, object]:
    network = Network.create(
        nodes=[(str(at), node["speed"]) for at, node in enumerate(instance["nodes"])],
        edges=[(str(e["a"]), str(e["b"]), e["bandwidth"]) for e in instance["links"]],
    )
    graph = TaskGraph.create(
        tasks=[(str(at), work) for at, work in enumerate(instance["work"])],
        dependencies=[(str(a), str(b), data) for a, b, data in instance["edges"]],
    )
    scheduler = scheduler_of(name, network, graph)
    began = time.perf_counter()
    schedule = scheduler.schedule(network, graph)
    seconds = time.perf_counter() - began
    # SAGA adds a task of its own before several entries, and another after several exits.
    order = [int(task.name) for task in graph.topological_sort() if task.name.isdigit()]
    return {"seconds": seconds, "makespan": schedule.makespan, "order": order}


if __name__ == "__main__":
    if "--paper-ranks" in sys.argv:
        heft.upward_rank = cpop.upward_rank = upward_rank
        cpop.downward_rank = downward_rank
    instances = json.loads(Path(sys.argv[2]).read_text())
    print(json.dumps([run(sys.argv[1], instance) for instance in instances]))
