"""`simulate` and `run`: what goes in, and what comes out."""

import io
import json
from datetime import timedelta
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import gridloom
from support import THREE_JOBS, command_line, save


def frame():
    return pd.read_csv(io.StringIO(THREE_JOBS))


def without_run_times(text):
    """A study also says how long its runs took."""
    return json.loads(text, object_hook=lambda table: {**table, "seconds": None, "mean_seconds": None})


def test_it_gives_what_the_command_line_gives():
    result = gridloom.simulate(save("three.csv", THREE_JOBS), sites=[8], strategies=["FCFS", "EASY"])
    flags = ["three.csv", "--sites", "8", "--strategy", "FCFS,EASY"]
    printed = command_line("simulate", *flags)
    assert result.to_dict() == printed
    assert result.metrics.mean_wait.to_dict() == {"FCFS": 3000, "EASY": 1000}
    assert list(result.metrics.columns) == list(printed["runs"][0]["metrics"])
    assert list(result.jobs("easy").starting_time) == [0, 3600, 1200]
    assert "shadow time" in result.explain("B", "EASY")


@pytest.mark.parametrize(
    "change",
    [
        lambda jobs: jobs,
        lambda jobs: jobs.set_index("id"),
        lambda jobs: jobs.set_index("id", drop=False),
        lambda jobs: jobs.iloc[::-1],
        lambda jobs: jobs.rename(columns=str.upper),
        lambda jobs: jobs.assign(runtime=pd.to_timedelta(jobs.runtime, unit="s")),
        lambda jobs: jobs.rename(columns={"estimate": "timelimit"}).assign(
            timelimit=pd.to_timedelta(jobs.estimate, unit="s")
        ),
        lambda jobs: jobs.assign(submit=pd.to_datetime(jobs.submit + 1_700_000_000, unit="s")),
        lambda jobs: jobs.assign(submit=pd.to_datetime(jobs.submit + 1_700_000_000, unit="s", utc=True)),
        lambda jobs: jobs.astype({"procs": float, "user": "category"}),
        lambda jobs: gridloom.simulate(jobs, sites=8, strategies="FCFS").jobs(),
    ],
)
def test_a_dataframe_in_any_usual_shape_gives_the_same_jobs(change):
    jobs = gridloom.simulate(change(frame()), sites=np.array([8])).jobs()
    assert list(zip(jobs.job_id, jobs.waiting_time, jobs.requested_time, jobs.user, strict=True)) == [
        ("A", 0, 3600, "ann"),
        ("B", 3000, 7200, "bob"),
        ("C", 0, 1800, "ann"),
    ]


def test_ids_and_users_come_back_as_they_went_in():
    jobs = gridloom.simulate(frame().assign(id=["=1+1", "007", "1e3"], user=["NA", "-x", "'q"]), sites=8).jobs()
    assert (list(jobs.job_id), list(jobs.user)) == (["=1+1", "007", "1e3"], ["NA", "-x", "'q"])


def test_settings_take_pythons_own_types():
    result = gridloom.simulate(frame(), sites=8, settings={"grid.wall_limit": timedelta(minutes=10)})
    assert list(result.jobs().execution_time) == [600, 600, 600]


def test_a_doubt_is_a_warning():
    with pytest.warns(gridloom.ResultWarning) as heard:
        result = gridloom.simulate(frame(), sites=6)
    assert [str(warning.message) for warning in heard] == result.warnings
    assert "wider" in result.warnings[0]
    assert heard[0].filename == __file__


def test_a_notebook_can_show_a_result_and_a_chart():
    result = gridloom.simulate(frame().assign(user="<b>"), sites=8)
    assert "<table" in result._repr_html_()
    assert "<b>" not in result._repr_html_()
    chart = result.gantt(colour="user", start=0, end=2000)
    assert ElementTree.fromstring(chart._repr_svg_()).tag.endswith("svg")
    assert chart != result.gantt(colour="user")
    chart.save("gantt.svg")
    assert Path("gantt.svg").read_text(encoding="utf-8") == chart.svg


@pytest.mark.parametrize(
    ("example", "command"),
    [
        ("typed", "simulate --example typed"),
        ("small-workflow", "workflow --example small-workflow"),
        ("fair-share", "cluster --example fair-share"),
        ("sweep", "run"),
    ],
)
def test_run_gives_any_model_with_all_its_tables_and_charts(example, command):
    result = gridloom.run(example)
    printed = json.dumps(command_line(*command.split()))
    assert without_run_times(result.to_json()) == without_run_times(printed)
    assert len(result.metrics) > 0
    assert all(len(result.table(name).columns) > 1 for name in result.tables)
    assert result.charts
    assert all("<svg" in result.chart(name).svg for name in result.charts)


def test_a_scenario_is_a_path_a_text_or_a_dict():
    settings = {"workload": {"traces": ["jobs.csv"]}, "grid": {"sites": [{"processors": 8}]}}
    from_dict = gridloom.run(settings, files={"jobs.csv": frame()})
    assert from_dict.metrics.mean_wait["EASY"] == 1000
    save("jobs.csv", THREE_JOBS)
    for scenario in [from_dict.scenario, save("saved.toml", from_dict.scenario), "saved.toml"]:
        assert gridloom.run(scenario).metrics.equals(from_dict.metrics)


def test_run_tunes():
    search = {"workload": {"generator": {"lublin": {"jobs": 600}}}, "tune": {"evaluations": 150}}
    result = gridloom.run(search)
    assert result.to_dict() == command_line("tune", "--generate", "lublin", "--count", "600", "--evaluations", "150")
    assert "<svg" in result.to_html()
    assert len(result.metrics) == len(result.to_dict()["choices"])


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: gridloom.simulate("absent.swf"), FileNotFoundError, "absent.swf"),
        (lambda: gridloom.simulate(frame()[["id", "user"]]), gridloom.InputError, "DataFrame"),
        (lambda: gridloom.simulate([{"submit": 0}]), TypeError, "A workload is"),
        (lambda: gridloom.simulate(frame(), strategies="ESAY"), gridloom.SettingsError, "Did you mean EASY"),
        (lambda: gridloom.simulate(frame(), strategies=[len]), TypeError, "gridloom.Policy"),
        (lambda: gridloom.simulate(frame(), load=float("nan")), gridloom.SettingsError, "workload.load"),
        (lambda: gridloom.simulate(frame(), sites=[0]), gridloom.SettingsError, "processors"),
        (lambda: gridloom.simulate(frame(), threads=-1), gridloom.SettingsError, "threads"),
        (lambda: gridloom.simulate(frame(), settings={"grid.overun": "kill"}), gridloom.SettingsError, "overrun"),
        (lambda: gridloom.simulate(frame(), policies={"p": {"order": "1 +"}}), gridloom.SettingsError, "order"),
        (lambda: gridloom.simulate(gridloom.generate(job=5)), gridloom.SettingsError, "jobs"),
        (lambda: gridloom.run("typo"), gridloom.SettingsError, "typed"),
        (lambda: gridloom.run("typed").jobs(), gridloom.NotFoundError, "EASY, FCFS"),
        (lambda: gridloom.run("typed").table("job"), gridloom.NotFoundError, "Did you mean jobs"),
    ],
)
def test_a_mistake_has_a_kind_and_names_its_cause(call, kind, message):
    with pytest.raises(kind, match=message):
        call()
