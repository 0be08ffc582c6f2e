"""Policies and brokers in Python."""

import random
import traceback
from collections.abc import Sequence

import pandas as pd
import pytest

import gridloom
from own_code import Easy, Fcfs, FewestJobs, calling
from support import THREE_JOBS, real_data, save


def on_three_jobs(*strategies, **arguments):
    return gridloom.simulate(save("three.csv", THREE_JOBS), sites=8, strategies=strategies, **arguments)


def assert_same_jobs(result, own, built_in):
    pd.testing.assert_frame_equal(result.jobs(own), result.jobs(built_in), check_exact=True)


def random_jobs(draw):
    """Few distinct times, so that many events tie. Some jobs have no length, and some outlast their estimates."""
    tick = draw.choice([1, 0.1, 0.007])
    return pd.DataFrame(
        {
            "submit": draw.randrange(40) * tick,
            "runtime": draw.randrange(12) * tick,
            "estimate": draw.randrange(1, 12) * tick,
            "procs": draw.randint(1, 8),
        }
        for _ in range(60)
    )


@pytest.mark.parametrize("seed", range(60))
def test_code_equals_the_built_in_rules(seed):
    draw = random.Random(seed)
    settings = {"grid.overrun": draw.choice(["run", "kill"])}
    if seed % 2:
        settings["grid.outages"] = {"mtbf": 20, "mttr": 2, "restart": draw.choice(["site", "broker"])}
    pairs = {"Min_Lp-EASY": (FewestJobs, Easy), "Min_LB-FCFS": Fcfs, "Min_Lp-SJBF": (FewestJobs, "SJBF")}
    sites = draw.choice([[8], [8, 4], [6, 8, 3]])
    result = gridloom.simulate(
        random_jobs(draw), sites=sites, strategies=[*pairs, *pairs.values()], seed=seed, settings=settings
    )
    for built_in, own in zip(pairs, result.strategies[3:], strict=True):
        assert_same_jobs(result, own, built_in)


@pytest.mark.parametrize("log", ["swf/KTH-SP2-1996-2.1-cln.swf.gz", "expected/kth-users.swf.gz"])
def test_real_kth_starts_are_the_built_in_ones(log):
    result = gridloom.simulate(real_data(log), sites=100, strategies=["EASY", Easy, "FCFS", Fcfs])
    assert len(result.jobs("EASY")) > 28_000
    assert_same_jobs(result, "my-easy", "EASY")
    assert_same_jobs(result, "my-fcfs", "FCFS")


def test_an_exception_comes_back_with_its_traceback():
    def divide(site):
        return site.free / 0

    with pytest.raises(ZeroDivisionError) as raised:
        on_three_jobs("EASY", calling(divide))
    assert traceback.extract_tb(raised.tb)[-1].line == "return site.free / 0"


def start_twice(site):
    job = site.queue[0]
    site.start(job)
    site.start(job)


@pytest.mark.parametrize(
    ("schedule", "message"),
    [
        (lambda site: site.start(site.queue[0]), "Job B cannot start at 600 s: its width is 8, and Site 0 has 2 free"),
        (start_twice, "Job A cannot start at 0 s: it is not in the queue"),
        (lambda site: site.wake_at(float("nan")), "not a later time"),
        (lambda site: site.wake_at(-5), "not a later time"),
        (lambda site: None, "A"),
    ],
)
def test_an_illegal_action_names_its_cause(schedule, message):
    with pytest.raises(gridloom.PolicyError, match=message):
        on_three_jobs(calling(schedule))


def test_a_refused_start_can_be_caught_and_changes_nothing():
    def try_each(site):
        for job in site.queue:
            try:
                site.start(job)
            except gridloom.PolicyError:
                continue

    assert list(on_three_jobs(calling(try_each)).jobs().starting_time) == [0, 3600, 1200]


def test_what_a_policy_keeps_stays_as_it_was():
    kept = []

    def keep(site):
        kept.append((site, site.queue, [(job.id, job.start, job.finish) for job in site.ended]))
        Fcfs().schedule(site)

    on_three_jobs(calling(keep))
    assert ["".join(job.id for job in queue) for _, queue, _ in kept] == ["A", "B", "BC", "BC", "C"]
    assert [ended for _, _, ended in kept[3:]] == [[("A", 0, 3600)], [("B", 3600, 7200)]]
    site, queue, _ = kept[2]
    assert isinstance(queue, Sequence)
    assert [job.id for job in (queue[-1], *queue[:1], *reversed(queue))] == ["C", "B", "C", "B"]
    assert (queue[1].user, queue[1].submit, queue[1].estimate, queue[1].width) == ("ann", 1200, 1800, 2)
    assert queue[1] in kept[4][1] and queue[0] not in kept[4][1]
    with pytest.raises(IndexError):
        queue[2]
    with pytest.raises(gridloom.PolicyError, match="only while schedule"):
        site.start(queue[0])


def test_it_is_woken_when_it_asks():
    def on_the_day(site):
        if site.now < 86_400:
            site.wake_at(86_400)
        else:
            Fcfs().schedule(site)

    assert list(on_three_jobs(calling(on_the_day)).jobs().starting_time) == [86_400, 90_000, 93_600]


def test_it_reads_the_workloads_own_columns():
    def by_deadline(site):
        if site.free:
            site.start(min(site.queue, key=lambda job: job.columns["deadline"]))

    jobs = pd.DataFrame({"submit": 0, "runtime": 10, "procs": 1, "deadline": [30, 10, 20]})
    result = gridloom.simulate(jobs, strategies=[calling(by_deadline), "edf"], policies={"edf": {"order": "deadline"}})
    assert list(result.jobs("Mine").starting_time) == list(result.jobs("edf").starting_time) == [20, 0, 10]


def test_a_class_gives_each_site_an_instance_and_an_instance_serves_all():
    class Counting(Fcfs):
        name = ""

        def __init__(self):
            self.sites = set()
            made.append(self)

        def schedule(self, site):
            self.sites.add(site.index)
            super().schedule(site)

    made = []
    result = gridloom.simulate(
        gridloom.generate(jobs=50, processors=8), sites=[8, 8], strategies=[Counting(), Counting]
    )
    assert [policy.sites for policy in made] == [{0, 1}, {0}, {1}]
    assert result.strategies == ["Counting", "Counting_2"]


def test_a_built_in_name_is_refused():
    with pytest.raises(gridloom.SettingsError, match='"Easy" cannot be a name'):
        on_three_jobs(type("Easy", (Fcfs,), {"name": ""}))


def test_a_broker_must_return_a_site():
    class ByNumber(gridloom.Broker):
        def choose(self, job, sites):
            return 0

    with pytest.raises(gridloom.PolicyError, match=r"For job A, choose\(\) returned 0"):
        gridloom.simulate(save("three.csv", THREE_JOBS), sites=[8, 8], strategies=ByNumber)


def test_code_runs_in_a_study():
    study = {
        "strategies": ["EASY", "mine"],
        "workload": {"generator": {"lublin": {"jobs": 100, "processors": 16}}},
        "study": {"sweeps": [{"repeats": 3}]},
    }
    runs = gridloom.run(study, policies={"mine": Easy}).table("results")
    waits = runs.pivot(index="seed", columns="strategy", values="mean_wait")
    assert waits["mine"].nunique() == 3
    assert list(waits["mine"]) == list(waits["EASY"])
