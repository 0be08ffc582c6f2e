"""Study how jobs are scheduled on grids and clusters.

`simulate` compares strategies on a workload, and `run` runs a scenario of any model. Subclass `Policy` or `Broker` to
schedule in Python. With the extra `gym`, `gymnasium.make("gridloom/Batch-v0")` gives an environment.
"""

from importlib.util import find_spec

from ._native import EndedJob, Job, Queue, RunningJob, Site, SiteState, __version__
from .errors import Error, InputError, NotFoundError, PolicyError, ResultWarning, SettingsError
from .result import Chart, Result
from .running import run, simulate
from .strategies import Broker, Policy
from .workloads import Generated, generate

__all__ = [
    "Broker",
    "Chart",
    "EndedJob",
    "Error",
    "Generated",
    "InputError",
    "Job",
    "NotFoundError",
    "Policy",
    "PolicyError",
    "Queue",
    "Result",
    "ResultWarning",
    "RunningJob",
    "SettingsError",
    "Site",
    "SiteState",
    "__version__",
    "generate",
    "run",
    "simulate",
]

if find_spec("gymnasium") is not None:
    import gymnasium

    gymnasium.register("gridloom/Batch-v0", entry_point="gridloom.env:BatchEnv")
