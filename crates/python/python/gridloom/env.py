"""A Gymnasium environment, in which an agent chooses the job that goes first."""

from __future__ import annotations

import operator
import threading
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.utils.ezpickle import EzPickle
from numpy.typing import NDArray

from ._native import FEATURES, Episode, Episodes
from .errors import NotFoundError, SettingsError
from .result import Result
from .settings import given, with_settings
from .strategies import Definitions, Policies, Strategies
from .workloads import Generated, Workload, generate, scenario_of

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["FEATURES", "BatchEnv"]

Observation: TypeAlias = NDArray[np.float32]

# An episode whose seed is not given draws one below this.
SEEDS = 2**31


class BatchEnv(gymnasium.Env[Observation, SupportsIndex], EzPickle):
    """One site and its queue. `gymnasium.make("gridloom/Batch-v0", ...)` takes these arguments.

    An observation has a row of `FEATURES` for each of the oldest queued jobs, and then rows of zeros. An action is a
    row: its job starts if it fits, and is first in line if not. An empty row stands for the first.

    Args:
        trace: Any workload that `simulate` takes. Without one, jobs are drawn by the model of Lublin and Feitelson.
        jobs: The number of jobs in an episode. Each seed takes them from another place in a log. None takes all.
        processors: The site's size. The default is the workload's own machine.
        slots: The number of rows.
        backfill: Whether other jobs may pass a chosen one that does not fit, as under EASY.
        reward: "bounded_slowdown", "wait" or "turnaround", for minus that mean; or "utilization".
        load: Jobs arrive this many times as fast.
        settings: Any other settings, by their paths in a scenario file.
    """

    def __init__(
        self,
        trace: Workload | None = None,
        jobs: int | None = 1024,
        processors: int | None = None,
        slots: int = 32,
        backfill: bool = True,
        reward: str = "bounded_slowdown",
        load: float | None = None,
        settings: Mapping[str, object] | None = None,
        render_mode: None = None,
    ) -> None:
        EzPickle.__init__(self, trace, jobs, processors, slots, backfill, reward, load, settings)
        if render_mode is not None:
            raise SettingsError("This environment has no render modes. Use result().gantt() after an episode.")
        usual = {"grid.sites": processors, "workload.load": load}
        if trace is None:
            trace = generate("lublin", **given({"processors": processors}))
        if isinstance(trace, Generated):
            trace = Generated(trace.model, {**given({"jobs": jobs}), **trace.settings})
        else:
            usual["workload.random_window"] = jobs
        scenario = with_settings(scenario_of(trace), {**given(usual), **(settings or {})})
        self._episodes = Episodes(scenario, max(slots, 0), backfill, reward)
        # Settings that do not suit the log are refused here, and not at the first reset.
        self._episodes.start(0)
        self._episode: Episode | None = None
        self._seed = 0
        self._thread = threading.get_ident()

        self._slots = slots
        self._shape = (slots, len(FEATURES))
        self._filled_slots = 0
        # Every mask is a stretch of this array.
        self._masks = np.repeat(np.array([1, 0], dtype=np.int8), slots)
        self.observation_space = gymnasium.spaces.Box(0.0, 1.0, self._shape, np.float32)
        self.action_space = gymnasium.spaces.Discrete(slots)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts the episode of this seed. Without one, it draws a seed, which `info["seed"]` gives."""
        super().reset(seed=seed)
        self._seed = int(self.np_random.integers(SEEDS)) if seed is None else seed
        self._episode = self._episodes.start(self._seed)
        self._thread = threading.get_ident()
        return self._observe(self._episode), {"action_mask": self._mask(), "seed": self._seed}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Goes on to the next decision at which some job can start."""
        episode = self._own_episode()
        slot = operator.index(action)
        if not 0 <= slot < self._slots:
            raise InvalidAction(f"An action is from 0 to {self._slots - 1}, and not {slot}.")
        reward, is_over = episode.step(slot)
        return self._observe(episode), reward, is_over, False, {"action_mask": self._mask()}

    def action_masks(self) -> NDArray[np.bool_]:
        """Says which rows hold a job, under the name that MaskablePPO looks for."""
        return self._mask().astype(np.bool_)

    def score(self, strategies: Strategies, seeds: Iterable[int], policies: Policies | None = None) -> pd.DataFrame:
        """Runs strategies on the episodes of these seeds, and gives what their rewards would add up to.

        There is a row for each seed, and a column for each strategy. Strategies are given as for `simulate`.
        """
        import pandas as pd

        metric, sign = self._episodes.metric()
        scenario = Definitions(self._episodes.scenario(), policies, None).with_strategies(strategies)
        returns = {}
        for seed in seeds:
            report = with_settings(scenario, {"seed": seed}).run(1, None)
            returns[seed] = {name: report.metric(name, metric) for name in report.strategies()}
        return sign * pd.DataFrame.from_dict(returns, orient="index", dtype=float).rename_axis("seed")

    def result(self) -> Result:
        """Gives the finished episode's metrics, jobs and Gantt chart."""
        report = self._own_episode().report()
        if report is None:
            raise NotFoundError("There is no result until an episode is over.")
        return Result(report, with_settings(self._episodes.scenario(), {"seed": self._seed}))

    def _own_episode(self) -> Episode:
        if self._episode is None or self._thread != threading.get_ident():
            raise ResetNeeded("Call reset() first, on the thread that goes on to use the episode.")
        return self._episode

    def _observe(self, episode: Episode) -> Observation:
        rows, self._filled_slots = episode.observe()
        return np.ndarray(self._shape, np.float32, rows)

    def _mask(self) -> NDArray[np.int8]:
        start = self._slots - self._filled_slots
        return self._masks[start : start + self._slots].copy()
