"""statsmodels gives the tables that the Rust tests expect, and those of a calibration."""

import json
from pathlib import Path

import numpy
import pandas
import pytest
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm

CASES = Path(__file__).parents[2] / "crates/study/tests/cases/anova.json"


def table(data, interaction):
    frame = pandas.DataFrame(data, columns=["a", "b", "value"])
    formula = f"value ~ C(a, Sum) {'*' if interaction else '+'} C(b, Sum)"
    return anova_lm(ols(formula, frame).fit(), typ=3).to_numpy()[1:-1]


@pytest.mark.parametrize("case", json.loads(CASES.read_text()))
def test_the_stored_tables_are_those_of_statsmodels(case):
    expected = table(case["data"], case["interaction"])
    assert numpy.array(case["table"]) == pytest.approx(expected, rel=1e-8)


def test_a_calibration_agrees(gridloom):
    flags = "--example small-batch --repeats 4 --population 12"
    report = gridloom("calibrate", *flags.split())
    runs = pandas.DataFrame(report["runs"])
    for analysis in report["analyses"]:
        values = runs[analysis["metric"]]
        irms = runs[["crossover", "mutation"]].assign(
            irms=100 * (values / values.min() - 1)
        )
        means = irms.groupby(["crossover", "mutation"], as_index=False).mean()
        for key, data in [("anova_of_runs", irms), ("anova_of_means", means)]:
            columns = ["sum_of_squares", "degrees_of_freedom", "f", "p"]
            ours = pandas.DataFrame(analysis[key][:-1])[columns].to_numpy()
            theirs = table(data.to_numpy().tolist(), data is irms)
            assert ours == pytest.approx(theirs, rel=1e-6)


STUDY = """version = 1
command = "calibrate"
workload.generator.lublin = { jobs = 40, processors = 8 }
grid.sites = [{ processors = 8 }, { processors = 8 }, { processors = 4 }]
optimize = { knows = "actual", genetic.population = 12 }
study.sweeps = [{ repeats = 5 }]
"""


def test_a_calibration_on_many_batches_agrees(gridloom, tmp_path):
    (tmp_path / "study.toml").write_text(STUDY)
    report = gridloom("run", tmp_path / "study.toml", "--out", tmp_path / "out")
    runs = pandas.read_csv(tmp_path / "out/results.csv")
    operators = runs["strategy"].str.split("+", expand=True)
    [(_, makespan), (_, turnaround)] = report["sweeps"][0]["analyses"]
    for analysis in [makespan, turnaround]:
        values = runs[analysis["metric"]]
        bests = values.groupby(runs["repeat"]).transform("min")
        irms = operators.assign(irms=100 * (values / bests - 1))
        columns = ["sum_of_squares", "degrees_of_freedom", "f", "p"]
        ours = pandas.DataFrame(analysis["anova_of_runs"][:-1])[columns].to_numpy()
        assert ours == pytest.approx(table(irms.to_numpy().tolist(), True), rel=1e-6)
