"""Speeds, energy and the list heuristics, against cases worked by hand."""

import pandas as pd
import pytest

import gridloom

ONE_JOB = pd.DataFrame({"submit": [0], "runtime": [14_400], "procs": [1]})


def test_a_rate_is_steps_a_file_or_a_series(tmp_path):
    """At twice the speed, the job draws 1 kW for two hours, of which the second is the cleaner."""
    table = tmp_path / "grid.csv"
    table.write_text("time,carbon\n0,400\n1h,100\n")
    series = pd.Series([400, 100], index=pd.to_timedelta([0, 1], unit="h"))
    for carbon in ["0=400; 1h=100", table, str(table), series, [series]]:
        result = gridloom.simulate(ONE_JOB, sites=1, speeds=2, watts="1000:0", carbon=carbon, price=0.25)
        figures = result.metrics.loc["EASY", ["makespan", "energy_kwh", "carbon_kg", "energy_cost"]]
        assert list(figures) == pytest.approx([7_200, 2, 0.5, 0.5])


def test_a_broker_reads_each_sites_speed_and_intensity():
    class Cleanest(gridloom.Broker):
        def choose(self, job, sites):
            return min(sites, key=lambda site: site.carbon / site.speed)

    grid = {"sites": [1, 1, 1], "speeds": [1, 4, 2], "watts": "9:1", "carbon": [300, 800, 700]}
    result = gridloom.simulate(ONE_JOB, strategies=[(Cleanest, "EASY")], **grid)
    assert list(result.jobs("Cleanest-EASY").site) == [1]


def test_a_wrong_table_names_its_line(tmp_path):
    table = tmp_path / "grid.csv"
    table.write_text("time,carbon\n0,400\n1h,low\n")
    with pytest.raises(gridloom.InputError, match="line 3"):
        gridloom.simulate(ONE_JOB, sites=1, watts="9:1", carbon=table)


def test_on_one_node_of_one_core_no_heuristic_speeds_a_workflow_up():
    strategies = ["peft", "dls", "etf", "min-min", "max-min", "mct"]
    workflow = {"strategies": strategies, "failures": False, "platform": {"node_count": 1}}
    result = gridloom.run({"command": "workflow", "workflow": workflow})
    assert list(result.table("runs").speedup) == pytest.approx([1] * 6)
