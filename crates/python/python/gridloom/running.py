"""`simulate` and `run`."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ._native import Scenario
from .errors import ResultWarning, SettingsError
from .rates import CARBON_KEY, PRICE_KEY, Rates
from .result import Result
from .settings import given, to_json, with_settings
from .strategies import Brokers, Definitions, Policies, Strategies
from .workloads import FilePath, Workload, csv_of, scenario_of

if TYPE_CHECKING:
    import pandas as pd


def simulate(
    workload: Workload,
    *,
    sites: int | str | Iterable[int] | None = None,
    speeds: float | Iterable[float] | None = None,
    watts: str | Iterable[str] | None = None,
    carbon: Rates | None = None,
    price: Rates | None = None,
    strategies: Strategies = "EASY",
    policies: Policies | None = None,
    brokers: Brokers | None = None,
    seed: int = 0,
    load: float | None = None,
    first: int | None = None,
    settings: Mapping[str, object] | None = None,
    threads: int | None = None,
    progress: Callable[[float], object] | None = None,
) -> Result:
    """Compares strategies on a grid.

    Args:
        workload: A log in any format that the command line reads, several logs, a DataFrame, or `generate(...)`.
        sites: Each site's processors. Without them, the grid is the workload's own machine.
        speeds: A site's speed divides run times and estimates there. This and the next three take one value for all
            sites, or a list with one for each.
        watts: What a processor draws when busy and when idle, such as "12:4".
        carbon: The intensity in g/kWh: a number, steps such as "00:00=400; 09:00=150", a file, or a Series by time.
        price: The price of a kWh, in the same forms.
        strategies: Names such as "Min_CT+FCFS-EASY", a `Policy`, a `Broker`, or pairs of a broker and a policy.
        policies: Further local policies for strategies to name: each is a dict of parts, or a `Policy`.
        brokers: Further brokers for strategies to name.
        seed: The seed of everything that is drawn at random.
        load: Jobs arrive this many times as fast.
        first: Only so many jobs are kept, from the workload's start.
        settings: Any other settings by their paths in a scenario file, such as {"grid.overrun": "kill"}.
        threads: The default is one for each core. Python's policies and brokers run on the calling thread.
        progress: It hears the share that is done, from 0 to 1. If it raises, the run stops.
    """
    usual = given({"grid.sites": sites, "seed": seed, "workload.load": load, "workload.window.first": first})
    usual |= given({"grid.speeds": speeds, "grid.energy.watts": watts, CARBON_KEY: carbon, PRICE_KEY: price})
    scenario = Definitions(scenario_of(workload), policies, brokers).with_strategies(strategies)
    return _result_of(with_settings(scenario, {**usual, **(settings or {})}), threads, progress)


def run(
    scenario: FilePath | Mapping[str, object],
    *,
    settings: Mapping[str, object] | None = None,
    files: Mapping[str, pd.DataFrame | bytes] | None = None,
    policies: Policies | None = None,
    brokers: Brokers | None = None,
    threads: int | None = None,
    progress: Callable[[float], object] | None = None,
) -> Result:
    """Runs a scenario of any model, a study, or a search for better settings.

    Args:
        scenario: The path of a scenario file, its text, a dict with its keys, or the name of an example or a paper.
        settings: Changes to it, by their paths.
        files: What stands in for the files that it names.

    The other arguments are as for `simulate`.
    """
    opened = Definitions(_open(scenario), policies, brokers).scenario
    for name, content in (files or {}).items():
        opened = opened.with_file(name, content if isinstance(content, bytes) else csv_of(content))
    return _result_of(with_settings(opened, settings), threads, progress)


def _open(scenario: FilePath | Mapping[str, object]) -> Scenario:
    if isinstance(scenario, Mapping):
        return Scenario.from_json(to_json("The scenario", scenario))
    if isinstance(scenario, str) and "\n" in scenario:
        return Scenario.from_toml(scenario)
    if isinstance(scenario, str) and not Path(scenario).suffix:
        return Scenario.example(scenario)
    return Scenario.open(Path(scenario).expanduser())


def _result_of(scenario: Scenario, threads: int | None, progress: Callable[[float], object] | None) -> Result:
    if threads is not None and threads < 1:
        raise SettingsError(f"threads cannot be {threads}: it must be 1 or more.")
    result = Result(scenario.run(threads or 0, progress), scenario)
    for message in result.warnings:
        warnings.warn(message, ResultWarning, stacklevel=3)
    return result
