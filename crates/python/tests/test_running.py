"""The GIL, Ctrl-C and progress."""

import multiprocessing
import signal
import subprocess
import sys
import threading

import pytest

import gridloom
from own_code import Fcfs
from support import needs_signals

# Offline, Conservative's time grows with the cube of the number of jobs, so this would run for hours.
ENDLESS = {
    "workload": gridloom.generate(jobs=100_000),
    "strategies": ["Conservative"],
    "settings": {"grid.offline": True},
}


class StopError(Exception):
    pass


@pytest.mark.parametrize("policies", [None, {"mine": Fcfs}], ids=["native", "with code"])
def test_another_thread_runs_meanwhile_and_the_listener_can_stop_the_run(policies):
    has_begun = threading.Lock()
    has_begun.acquire()
    has_run = []

    def stop_once_it_has_run(_):
        if has_run:
            raise StopError
        if has_begun.locked():
            has_begun.release()

    other = threading.Thread(target=lambda: has_run.append(has_begun.acquire()))
    other.start()
    usual_interval = sys.getswitchinterval()
    # Python itself then never hands the GIL over, so only the run can.
    sys.setswitchinterval(1000)
    try:
        with pytest.raises(StopError):
            gridloom.simulate(**ENDLESS, policies=policies, progress=stop_once_it_has_run)
    finally:
        sys.setswitchinterval(usual_interval)
    other.join()


@needs_signals
@pytest.mark.parametrize("strategy", ["'Conservative'", "['Conservative', Idle]", "Idle"])
def test_ctrl_c_stops_a_run(strategy):
    program = f"""
import gridloom
class Idle(gridloom.Policy):
    def schedule(self, site):
        site.wake_at(site.now + 1)
heard = []
def tell(done):
    if not heard:
        heard.append(print("running", flush=True))
jobs = gridloom.generate(jobs=100_000)
gridloom.simulate(jobs, strategies={strategy}, settings={{"grid.offline": True}}, progress=tell)
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline() == b"running\n"
            child.send_signal(signal.SIGINT)
            _, printed = child.communicate(timeout=60)
        finally:
            child.kill()
    assert printed.endswith(b"KeyboardInterrupt\n")


def test_progress_rises_to_one():
    heard = []
    gridloom.simulate(gridloom.generate(jobs=50_000), strategies=["EASY", Fcfs], progress=heard.append)
    assert heard == sorted(heard)
    assert heard[-1] == 1


def mean_wait(seed):
    return gridloom.simulate(gridloom.generate(jobs=100), seed=seed).metrics.mean_wait["EASY"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_it_runs_in_a_process_that_is_forked_after_a_run():
    expected = [mean_wait(0), mean_wait(1)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(mean_wait, [0, 1]).get(timeout=60) == expected
