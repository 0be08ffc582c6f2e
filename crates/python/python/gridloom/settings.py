"""Python's values as a scenario's settings."""

import json
import os
from collections.abc import Iterable, Mapping
from datetime import timedelta

from . import rates
from ._native import Scenario
from .errors import SettingsError


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, timedelta):
        return value.total_seconds()
    if isinstance(value, Mapping):
        return dict(value)
    # This covers the scalars and the arrays of NumPy and pandas.
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"A setting cannot be of the type {type(value).__name__}.")


def to_json(name: str, value: object) -> str:
    """`name` is what an error calls the value."""
    try:
        return json.dumps(value, default=_plain, allow_nan=False)
    except ValueError:
        raise SettingsError(f"{name} cannot be {value}: numbers must be finite.") from None


def with_settings(scenario: Scenario, settings: Mapping[str, object] | None) -> Scenario:
    """Each key is a setting's path in a scenario file. None takes a setting away."""
    for key, value in (settings or {}).items():
        is_rate = key in (rates.CARBON_KEY, rates.PRICE_KEY) and value is not None
        scenario = scenario.with_setting(key, to_json(key, rates.as_setting(key, value) if is_rate else value))
    return scenario


def given(settings: Mapping[str, object]) -> dict[str, object]:
    """Leaves out the arguments that were not given."""
    return {key: value for key, value in settings.items() if value is not None}
