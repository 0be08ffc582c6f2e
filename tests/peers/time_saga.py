"""Prints the seconds that anrg-saga's HEFT takes on an instance, and its makespan."""

import json
import sys
import time
from pathlib import Path

from saga import Network, TaskGraph
from saga.schedulers.heft import HeftScheduler


def main(path: Path) -> None:
    instance = json.loads(path.read_text())
    network = Network.create(
        nodes=[(str(at), node["speed"]) for at, node in enumerate(instance["nodes"])],
        edges=[(str(e["a"]), str(e["b"]), e["bandwidth"]) for e in instance["links"]],
    )
    graph = TaskGraph.create(
        tasks=[(str(at), work) for at, work in enumerate(instance["work"])],
        dependencies=[(str(a), str(b), data) for a, b, data in instance["edges"]],
    )
    began = time.perf_counter()
    schedule = HeftScheduler().schedule(network, graph)
    print(json.dumps([time.perf_counter() - began, schedule.makespan]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
