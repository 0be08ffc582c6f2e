"""Replays an SWF log in AccaSim. The benchmark times the whole process."""

import json
import sys
from pathlib import Path

from accasim.base.allocator_class import FirstFit
from accasim.base.scheduler_class import EASYBackfilling, FirstInFirstOut
from accasim.base.simulator_class import Simulator
from accasim.utils.reader_class import DefaultTweaker


class CoresOnly(DefaultTweaker):  # type: ignore[misc]
    def tweak_function(self, record: dict[str, int]) -> object:
        return super().tweak_function({**record, "mem": 1})


def main(log: Path, processors: int, policy: str) -> None:
    system = log.with_suffix(".json")
    node = {"core": 1, "mem": 1}
    system.write_text(
        json.dumps({"groups": {"node": node}, "resources": {"node": processors}})
    )
    scheduler = {"FCFS": FirstInFirstOut, "EASY": EASYBackfilling}[policy]
    Simulator(
        str(log),
        str(system),
        scheduler(FirstFit()),
        tweak_function=CoresOnly(0),
        RESULTS_FOLDER_PATH=str(log.parent / "results"),
        show_statistics=False,
    ).start_simulation()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
