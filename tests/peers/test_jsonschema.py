"""An outside validator holds the published schema to every scenario that we ship."""

import json
from pathlib import Path

import jsonschema
import pytest

try:
    import tomllib
except ModuleNotFoundError:
    # Before Python 3.11, pytest installs the same parser under this name.
    import tomli as tomllib

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "public/scenario.schema.json").read_text())
SCENARIOS = sorted((ROOT / "crates").rglob("scenarios/**/*.toml"))


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_a_scenario_is_valid(path):
    jsonschema.validate(tomllib.loads(path.read_text()), SCHEMA)


@pytest.mark.parametrize("wrong", [{"sede": 1}, {"grid": {"overrun": "stop"}}])
def test_a_mistake_is_not(wrong):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"version": 1, **wrong}, SCHEMA)
