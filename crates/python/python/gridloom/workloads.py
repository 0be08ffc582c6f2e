"""Where jobs come from: logs, a DataFrame or a generator."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ._native import Scenario
from .errors import SettingsError
from .settings import with_settings

if TYPE_CHECKING:
    import pandas as pd

FilePath: TypeAlias = "str | os.PathLike[str]"
Workload: TypeAlias = "FilePath | Sequence[FilePath] | pd.DataFrame | Generated"

# A scenario names a DataFrame's jobs by this, as if they were a file.
FRAME_NAME = "DataFrame"


@dataclass(frozen=True)
class Generated:
    """Jobs that each run draws from its seed."""

    model: str
    settings: Mapping[str, object]


def generate(model: str = "lublin", **settings: object) -> Generated:
    """Describes generated jobs, as in `generate(jobs=1000, processors=32)`. The models are lublin and simple."""
    return Generated(model, settings)


def csv_of(frame: pd.DataFrame) -> bytes:
    """A DataFrame is read as its CSV would be, so the same headings and units work in both."""
    has_named_index = any(name is not None and name not in frame.columns for name in frame.index.names)
    frame = frame.reset_index(drop=not has_named_index)
    for column in frame.select_dtypes("timedelta").columns:
        # The heading states the unit, as some headings usually mean minutes.
        frame[f"{column} (s)"] = frame.pop(column).dt.total_seconds()
    return frame.to_csv(index=False).encode()


def scenario_of(workload: Workload) -> Scenario:
    """Returns EASY on these jobs and their own machine."""
    scenario = Scenario.from_json("{}")
    if isinstance(workload, Generated):
        return with_settings(scenario, {"workload.generator": {workload.model: workload.settings}})
    if isinstance(workload, str | os.PathLike):
        workload = [workload]
    if isinstance(workload, Sequence):
        if not workload:
            raise SettingsError("The list of logs is empty.")
        if all(isinstance(path, str | os.PathLike) for path in workload):
            for path in sorted(workload, key=str):
                scenario = scenario.with_trace(Path(path).expanduser())
            return scenario
    elif hasattr(workload, "to_csv"):
        return scenario.with_file(FRAME_NAME, csv_of(workload)).with_trace(FRAME_NAME)
    raise TypeError("A workload is a path, a list of paths, a pandas DataFrame, or gridloom.generate(...).")
