"""What a run gave: DataFrames, charts and JSON.

pandas is imported where it is used, as the command line does not need it and would start slowly.
"""

from __future__ import annotations

import io
import json
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._native import Report, Scenario
from .errors import NotFoundError
from .workloads import FilePath

if TYPE_CHECKING:
    import pandas as pd

# The CSV puts an apostrophe before text that a spreadsheet would run, and a DataFrame needs none.
SPREADSHEET_MARK = r"^'(?='*[-=+@\t\r])"


@dataclass(frozen=True)
class Chart:
    """A chart as SVG. A notebook shows it."""

    svg: str = field(repr=False)

    def save(self, path: FilePath) -> None:
        """Writes the SVG to a file."""
        if Path(path).suffix.lower() != ".svg":
            raise ValueError(f"A chart is SVG, so its file must end in .svg, and {path} does not.")
        Path(path).write_text(self.svg, encoding="utf-8")

    def _repr_svg_(self) -> str:
        return self.svg


class Result:
    """The figures of a run. Times are seconds, and shares are from 0 to 1.

    Where a method takes a strategy, a result that has only one needs no name.
    """

    def __init__(self, report: Report, scenario: Scenario) -> None:
        self._report = report
        self._scenario = scenario

    @cached_property
    def metrics(self) -> pd.DataFrame:
        """The main table, with the JSON's keys as its columns. One with a row for each strategy is indexed by them."""
        table = self.table(self.tables[0])
        return table.set_index("strategy") if table.columns[0] == "strategy" else table

    @property
    def strategies(self) -> list[str]:
        """The names of the runs that have a schedule of jobs."""
        return self._report.strategies()

    @property
    def warnings(self) -> list[str]:
        """Reasons why the figures may mislead."""
        return self._report.warnings()

    @property
    def tables(self) -> list[str]:
        """The names that `table` takes."""
        return self._report.table_names()

    @property
    def charts(self) -> list[str]:
        """The names that `chart` takes."""
        return self._report.chart_names()

    @property
    def scenario(self) -> str:
        """The settings, as the text of a scenario file. DataFrames and code stand in it by name only."""
        return self._scenario.to_toml()

    def table(self, name: str) -> pd.DataFrame:
        """Returns one of `tables`. An undefined figure is NaN."""
        import pandas as pd

        def column(heading: str, cells: list[str | float | None]) -> pd.Series[Any]:
            has_text = any(isinstance(cell, str) for cell in cells)
            return pd.Series(cells, name=heading, dtype=None if has_text else float)

        return pd.concat([column(heading, cells) for heading, cells in self._report.table(name)], axis="columns")

    def jobs(self, strategy: str | None = None) -> pd.DataFrame:
        """Returns the jobs CSV, which has Batsim's columns. Ids and users are text."""
        import pandas as pd

        texts = ["job_id", "workload_name", "allocated_resources", "user", "nodes", "partition"]
        jobs = pd.read_csv(
            io.BytesIO(self._report.jobs_csv(self._only(strategy))),
            dtype=dict.fromkeys(texts, str),
            # A user may well be called NA.
            keep_default_na=False,
            na_values=[""],
        )
        for name in jobs.columns.intersection(texts):
            jobs[name] = jobs[name].replace(SPREADSHEET_MARK, "", regex=True)
        return jobs

    def explain(self, job: str | int, strategy: str | None = None) -> str:
        """Says why the job with this id waited."""
        return self._report.explain(self._only(strategy), str(job))

    def gantt(
        self, strategy: str | None = None, *, colour: str = "wait", start: float | None = None, end: float | None = None
    ) -> Chart:
        """Draws a schedule. `start` and `end` are seconds from the first submit."""
        return Chart(self._report.gantt(self._only(strategy), colour, start, end))

    def chart(self, name: str) -> Chart:
        """Draws one of `charts`."""
        return Chart(self._report.chart(name))

    def to_html(self) -> str:
        """Returns the report of a study, a log, a cluster or a search as one page."""
        page = self._report.html()
        if page is None:
            raise NotFoundError("Only a study, a log's analysis, a cluster's replay and a search have a page.")
        return page

    def to_json(self) -> str:
        """Returns what the command line prints under --json."""
        return self._report.to_json()

    def to_dict(self) -> dict[str, Any]:
        """Returns the same, parsed."""
        parsed: dict[str, Any] = json.loads(self.to_json())
        return parsed

    def _only(self, strategy: str | None) -> str:
        if strategy is not None:
            return strategy
        names = self.strategies
        if not names:
            raise NotFoundError("This result has no schedule of jobs. See its tables and its charts.")
        if len(names) > 1:
            raise NotFoundError(f"Name one of the strategies: {', '.join(names)}.")
        return names[0]

    def __repr__(self) -> str:
        return "\n".join([self._report.summary(), repr(self.metrics), *self.warnings])

    def _repr_html_(self) -> str:
        notes = "".join(f"<p>{escape(line)}</p>" for line in [self._report.summary(), *self.warnings])
        return notes + self.metrics.to_html(max_rows=60)
