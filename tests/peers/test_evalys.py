"""evalys reads and draws the jobs CSV, and finds Gridloom's figures in it."""

import matplotlib
import pytest
from evalys.jobset import JobSet
from evalys.visu.gantt import plot_gantt
from matplotlib import pyplot

matplotlib.use("Agg")

# Some of the example's jobs are rejected on these sites, and some are killed.
FLAGS = "--strategy EASY --sites 24,16 --overrun kill --fluctuation 0.8:0.3 --first 150"


def test_evalys_loads_and_draws_the_jobs(gridloom, tmp_path):
    path = tmp_path / "jobs.csv"
    run = gridloom("simulate", *FLAGS.split(), "--jobs", path)["runs"][0]
    assert run["counts"]["rejected"] > 0 and run["counts"]["killed"] > 0

    jobs = JobSet.from_csv(path)
    assert (len(jobs.df), jobs.MaxProcs) == (150, 40)
    assert jobs.df.waiting_time.mean() == pytest.approx(run["metrics"]["mean_wait"])
    work = (jobs.df.proc_alloc * jobs.df.execution_time).sum()
    capacity = 40 * run["metrics"]["makespan"]
    assert work / capacity == pytest.approx(run["metrics"]["utilization"])

    plot_gantt(jobs)
    pyplot.savefig(tmp_path / "gantt.png")
    ranges = sum(len(list(held.intervals())) for held in jobs.df.allocated_resources)
    assert len(pyplot.gca().patches) == ranges


def test_evalys_draws_a_restarted_job_when_it_last_ran(gridloom, tmp_path):
    # The job runs for 10 s, waits out a failure until 30 s, and runs again in full.
    table, path = tmp_path / "in.csv", tmp_path / "jobs.csv"
    table.write_text("submit,runtime,procs\n0,100,2\n")
    run = gridloom("simulate", table, "--down", "0:10s:30s", "--jobs", path)["runs"][0]

    jobs = JobSet.from_csv(path)
    assert jobs.df.time_in_queues.mean() == run["metrics"]["mean_wait"] == 20

    pyplot.figure()
    plot_gantt(jobs)
    [bar] = pyplot.gca().patches
    assert (bar.get_x(), bar.get_width()) == (30, 100)
