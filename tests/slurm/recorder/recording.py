"""Submits a scenario's jobs on time, and saves what Slurm says about them."""

from __future__ import annotations

import csv
import gzip
import io
import json
import os
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from clock import DAY, Clock, stamp
from cluster import start_cluster
from lab import LAB, Lab, RecordingError, cpu_seconds
from schema import Scenario
from workload import Job, draw_jobs

COLUMNS = (
    "JobID,JobIDRaw,JobName,User,Account,Partition,QOS,Submit,Eligible,Start,End,"
    "ElapsedRaw,Timelimit,State,ExitCode,NNodes,ReqNodes,ReqCPUS,AllocCPUS,ReqMem,"
    "ReqTRES,AllocTRES,NodeList,Priority,Reason,Flags,Reservation,Constraints,"
    "SubmitLine"
)
# Without --duplicates, sacct shows only the last run of a requeued job.
SACCT = f"sacct -a -X --duplicates -S {stamp(-3600)}"
SQUEUE = "squeue -a -r -o %i|%u|%P|%q|%T|%Q|%r|%S|%Y|%N"
SSHARE = "sshare -a -l -P"
SPRIO = "sprio -o %i|%r|%u|%Y|%A|%F|%J|%P|%Q"
DESCRIPTIONS = {
    "config.txt": "scontrol show config",
    "nodes.txt": "scontrol show nodes",
    "partitions.txt": "scontrol show partition",
    "sinfo.txt": "sinfo -N -l",
    "reservations.txt": "scontrol show reservation",
    "assoc.txt": "sacctmgr -P show assoc",
    "qos.txt": "sacctmgr -P show qos",
}
FIRST_SNAPSHOT = 150
SNAPSHOT_INTERVAL = 300
TOLERABLE_LATENESS = 5
HOST_KERNEL = re.compile(r"(?m)^( +OS=).*$")
HOST_PATH = re.compile(
    r"(?<![\w/.)\]-])/(?:usr|lib\d*|bin|etc|var|tmp|dev|run|sys|proc)\b[\w/.+-]*"
)


@dataclass
class Submission:
    job: Job
    id: int
    late: float


def record(scenario: Scenario, out: Path, speed: int) -> None:
    """This changes the host's name and mounts, so it must run in new namespaces."""
    began = time.time()
    jobs = draw_jobs(scenario)
    lab = Lab(list(scenario["users"]))
    lab.furnish()
    clock = start_cluster(lab, scenario, speed)
    recording = Recording(scenario, lab, clock, out)
    recording.save_descriptions()
    if clock.now() > 0:
        raise RecordingError("Slurm took too long to start. Try on a quieter host.")

    submissions, midway = recording.run(jobs)
    recording.save_results()
    recording.save("submitted.csv", submissions_table(submissions))

    lateness = sorted(submission.late for submission in submissions)
    facts = {
        "slurm": lab.run("sinfo -V").strip(),
        "speed": speed,
        "time_zero": stamp(0),
        "midway": stamp(midway),
        "slurm_seconds": round(clock.now()),
        "real_seconds": round(time.time() - began),
        "cpu_seconds": round(cpu_seconds()),
        "submissions": len(jobs),
        "median_late": lateness[len(lateness) // 2],
        "max_late": lateness[-1],
        "host_load": round(os.getloadavg()[1], 1),
    }
    recording.save("run.json", json.dumps(facts, indent=1) + "\n")
    print(out.name, json.dumps(facts))
    if lateness[len(lateness) * 95 // 100] > TOLERABLE_LATENESS:
        raise RecordingError(
            "The host was too busy: over 5% of the jobs were submitted more than "
            f"{TOLERABLE_LATENESS} s late. Lower --speed."
        )


class Recording:
    def __init__(self, scenario: Scenario, lab: Lab, clock: Clock, out: Path) -> None:
        self.scenario = scenario
        self.lab = lab
        self.clock = clock
        self.out = out
        self.finished = threading.Event()

    def run(self, jobs: list[Job]) -> tuple[list[Submission], float]:
        """Returns the submissions, and the time at which the midway dump was taken."""
        # The observers have their own threads, so that they never delay a submission.
        with ThreadPoolExecutor() as observers:
            snapshots = observers.submit(self.save_snapshots)
            midway = observers.submit(self.save_midway, jobs[len(jobs) // 2].at)
            try:
                submissions = self.submit(jobs)
                self.wait_for_empty_queue(deadline=4 * jobs[-1].at + 7200)
            finally:
                self.finished.set()
        # Asking for the result raises whatever went wrong in that thread.
        snapshots.result()
        return submissions, midway.result()

    def submit(self, jobs: list[Job]) -> list[Submission]:
        submissions = []
        ids: dict[str, int] = {}
        for job in jobs:
            flags = [flag.format_map(ids) for flag in job.flags]
            command = ["sbatch", "--parsable", *flags, f"--wrap={batch_script(job)}"]
            self.clock.sleep_until(job.at)
            ids[job.name] = int(self.lab.run_words(command, job.user))
            late = round(self.clock.now() - job.at, 1)
            submissions.append(Submission(job, ids[job.name], late))
        return submissions

    def wait_for_empty_queue(self, deadline: int) -> None:
        while self.lab.run("squeue -a -h -o %i"):
            if self.clock.now() > deadline:
                queue = self.lab.run("squeue -a")
                raise RecordingError(f"The queue never emptied:\n{queue}")
            self.clock.sleep_until(self.clock.now() + 60)

    def is_running_at(self, moment: float) -> bool:
        """Waits until the moment, unless the run ends first."""
        return not self.finished.wait(self.clock.real_seconds_until(moment))

    def save_snapshots(self) -> None:
        """Saves the queue with its reasons and plans, the priorities and the shares."""
        commands = [SQUEUE]
        if self.scenario["conf"].get("PriorityType") == "priority/multifactor":
            commands += [SPRIO, SSHARE]
        parts = []
        moment = FIRST_SNAPSHOT
        while self.is_running_at(moment):
            for command in commands:
                program = command.split()[0]
                parts.append(f"# {stamp(self.clock.now())} {program}\n")
                parts.append(self.lab.attempt(command) or "")
            moment += SNAPSHOT_INTERVAL
        self.save("snapshots.txt.gz", "".join(parts))

    def save_midway(self, moment: float) -> float:
        """Saves a dump with pending and running jobs, and returns when it was taken."""
        if not self.is_running_at(moment):
            return moment
        taken = self.clock.now()
        self.save("sacct-midway.txt", self.lab.run(f"{SACCT} -P -o {COLUMNS}"))
        # The queue is saved too, because it shows the jobs that sacct leaves out.
        self.save("squeue-midway.txt", self.lab.run(SQUEUE))
        return taken

    def save_descriptions(self) -> None:
        for name, command in DESCRIPTIONS.items():
            self.save(name, self.lab.run(command))
        for name in ("slurm.conf", "gres.conf"):
            self.save(name, (LAB / name).read_text())
        self.save("scenario.json", json.dumps(self.scenario, indent=1) + "\n")

    def save_results(self) -> None:
        sacct = f"{SACCT} -E {stamp(self.clock.now() + DAY)}"
        # The database lags behind the controller, so the last jobs are waited for.
        self.lab.wait_for("sdiag", r"DBD Agent queue size: +0\b")
        self.lab.wait_for(f"{sacct} -n -P -o State", r"(?s)\A(?!.*(RUNNING|PENDING))")
        self.save("sacct.txt", self.lab.run(f"{sacct} -P -o {COLUMNS}"))
        # Not every build of Slurm can write JSON.
        as_json = self.lab.attempt(f"{sacct} --json")
        if as_json:
            self.save("sacct.json.gz", as_json)
        self.save("sshare.txt", self.lab.attempt(SSHARE) or "")
        self.save("sdiag.txt", self.lab.run("sdiag"))
        self.save("slurmctld.log.gz", (LAB / "slurmctld.log").read_text())

    def save(self, name: str, text: str) -> None:
        data = without_host_details(text).encode()
        if name.endswith(".gz"):
            data = gzip.compress(data, mtime=0)
        (self.out / name).write_bytes(data)


def without_host_details(text: str) -> str:
    """A recording may be published, so it says nothing of the host that made it."""
    text = text.replace(str(LAB), "LAB")
    text = HOST_KERNEL.sub(r"\1Linux", text)
    return HOST_PATH.sub("PATH", text)


def batch_script(job: Job) -> str:
    runs = " ".join(map(str, job.runs))
    if any(flag.startswith("--array") for flag in job.flags):
        return f"set -- {runs}; shift $SLURM_ARRAY_TASK_ID; sleep $1; exit {job.exit}"
    return f"sleep {runs}; exit {job.exit}"


def submissions_table(submissions: list[Submission]) -> str:
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(["name", "at", "user", "runs", "exit", "flags", "id", "late"])
    for submission in submissions:
        job = submission.job
        runs = " ".join(map(str, job.runs))
        flags = " ".join(job.flags)
        planned = [job.name, job.at, job.user, runs, job.exit, flags]
        table.writerow([*planned, submission.id, submission.late])
    return text.getvalue()
