"""Carbon intensities and prices, from the forms in which Python has them."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ._native import read_rates

if TYPE_CHECKING:
    import pandas as pd

Rate: TypeAlias = "float | str | os.PathLike[str] | pd.Series[float]"
Rates: TypeAlias = "Rate | list[Rate]"

CARBON_KEY = "grid.energy.carbon"
PRICE_KEY = "grid.energy.price"


def as_setting(key: str, rates: object) -> list[object]:
    """Reads each file or Series among the rates, and leaves numbers and steps as they are."""
    values: list[object] = []
    for rate in rates if isinstance(rates, list | tuple) else [rates]:
        table = _table_of(rate)
        if table is None:
            values.append(rate)
        else:
            values.extend(json.loads(read_rates(*table, key == PRICE_KEY)))
    return values


def _table_of(rate: object) -> tuple[str, bytes] | None:
    """The name and the bytes of the table that a rate stands for, if it stands for one."""
    if isinstance(rate, os.PathLike) or (isinstance(rate, str) and _names_a_file(rate)):
        path = Path(rate).expanduser()
        return path.name, path.read_bytes()
    if hasattr(rate, "items") and hasattr(rate, "index"):
        rows = [f"{_time_of(time)},{value}" for time, value in rate.items()]
        return "The Series", "\n".join(["time,value", *rows]).encode()
    return None


def _names_a_file(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return "=" not in text
    return False


def _time_of(time: object) -> object:
    return time.total_seconds() if hasattr(time, "total_seconds") else time
