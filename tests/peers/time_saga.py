"""Runs one of anrg-saga's schedulers on each instance in a file, and prints what it took and gave."""

import json
import sys
import time
from pathlib import Path
from typing import Any

from saga import Network, ScheduledTask, Scheduler, TaskGraph
from saga.schedulers.cpop import CpopScheduler
from saga.schedulers.etf import ETFScheduler
from saga.schedulers.gdl import GDLScheduler
from saga.schedulers.heft import HeftScheduler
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


def scheduler_of(name: str, network: Network, graph: TaskGraph) -> Scheduler:
    if name == "etf":
        return SettledEtf(network, graph)
    return {
        "heft": HeftScheduler(),
        "cpop": CpopScheduler(),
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
    instances = json.loads(Path(sys.argv[2]).read_text())
    print(json.dumps([run(sys.argv[1], instance) for instance in instances]))
