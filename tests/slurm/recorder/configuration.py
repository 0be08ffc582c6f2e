"""Writes Slurm's configuration files, and the folders and devices that they name."""

from __future__ import annotations

from pathlib import Path

from lab import LAB, MUNGE_SOCKET
from schema import NodeGroup, Scenario, node_names
from workload import LONGEST_LIMIT

FIRST_NODE_PORT = 17001


def write_configuration(scenario: Scenario) -> None:
    lines = settings_lines(controller_settings(scenario))
    gres_lines = []
    port = FIRST_NODE_PORT
    for group in scenario["nodes"]:
        for name in node_names(group):
            (LAB / "spool" / name).mkdir(parents=True)
            lines.append(node_line(name, port, group))
            port += 1
            if group["gpus"]:
                make_gpu_devices(name, group["gpus"])
                gres_lines.append(gres_line(name, group))
    for name, settings in scenario["partitions"].items():
        lines.append(f"PartitionName={name} {settings} MaxTime={LONGEST_LIMIT}")

    (LAB / "state").mkdir()
    write_lines(LAB / "slurm.conf", lines)
    write_lines(LAB / "gres.conf", gres_lines)
    write_lines(LAB / "slurmdbd.conf", settings_lines(accounting_settings()))
    # slurmdbd refuses a configuration that others can read.
    (LAB / "slurmdbd.conf").chmod(0o600)


def controller_settings(scenario: Scenario) -> dict[str, str | int]:
    # Long-lived credentials survive a stall of the host. But a requeued job is held
    # until its credential expires, so preemption needs Slurm's default of 120 s.
    preempts = "PreemptType" in scenario["conf"]
    expiry = "" if preempts else ",cred_expire=3600"
    return {
        "ClusterName": "lab",
        "SlurmctldHost": "ctl(127.0.0.1)",
        "SlurmUser": "root",
        "AuthInfo": f"socket={MUNGE_SOCKET}{expiry}",
        "StateSaveLocation": f"{LAB}/state",
        "SlurmdSpoolDir": f"{LAB}/spool/%n",
        "SlurmctldPidFile": f"{LAB}/slurmctld.pid",
        "SlurmdPidFile": f"{LAB}/slurmd-%n.pid",
        "SlurmctldLogFile": f"{LAB}/slurmctld.log",
        "SlurmdLogFile": f"{LAB}/slurmd-%n.log",
        "SlurmdDebug": "error",
        "ProctrackType": "proctrack/pgid",
        "TaskPlugin": "task/none",
        "MpiDefault": "none",
        "MailProg": "/bin/true",
        "SlurmdParameters": "config_overrides",
        # The fast clock must not turn a busy host into dead nodes.
        "MessageTimeout": 100,
        "BatchStartTimeout": 600,
        "SlurmdTimeout": 3000,
        "UnkillableStepTimeout": 600,
        # Slurm must still know a dependency's parent long after it has ended.
        "MinJobAge": 86400,
        "ReturnToService": 2,
        "SchedulerType": "sched/backfill",
        "SelectType": "select/cons_tres",
        "SelectTypeParameters": "CR_Core_Memory",
        "DefMemPerCPU": 1024,
        "GresTypes": "gpu",
        "AccountingStorageType": "accounting_storage/slurmdbd",
        "AccountingStorageHost": "127.0.0.1",
        "AccountingStoragePass": MUNGE_SOCKET,
        "AccountingStorageTRES": "gres/gpu",
        "AccountingStorageEnforce": "associations,limits,qos",
        **scenario["conf"],
    }


def accounting_settings() -> dict[str, str | int]:
    return {
        "AuthInfo": f"socket={MUNGE_SOCKET}",
        "DbdHost": "ctl",
        "DbdAddr": "127.0.0.1",
        "SlurmUser": "root",
        "MessageTimeout": 100,
        "PidFile": f"{LAB}/slurmdbd.pid",
        "StorageType": "accounting_storage/mysql",
        "StorageHost": "127.0.0.1",
        "StorageUser": "root",
    }


def node_line(name: str, port: int, group: NodeGroup) -> str:
    words = [
        f"NodeName={name} NodeHostname=ctl NodeAddr=127.0.0.1 Port={port}",
        f"Sockets=1 CoresPerSocket={group['cores']} ThreadsPerCore=1",
        f"RealMemory={group['memory_gb'] * 1024}",
    ]
    if "gpu_type" in group:
        words.append(f"Gres=gpu:{group['gpu_type']}:{group['gpus']}")
    elif group["gpus"]:
        words.append(f"Gres=gpu:{group['gpus']}")
    if "features" in group:
        words.append(f"Features={group['features']}")
    if "weight" in group:
        words.append(f"Weight={group['weight']}")
    return " ".join(words)


def gres_line(name: str, group: NodeGroup) -> str:
    words = [f"NodeName={name}", "Name=gpu"]
    if "gpu_type" in group:
        words.append(f"Type={group['gpu_type']}")
    words.append(f"File={LAB}/{name}-gpu[0-{group['gpus'] - 1}]")
    return " ".join(words)


def make_gpu_devices(node: str, count: int) -> None:
    """Slurm drops a GPU that has no device file."""
    for index in range(count):
        (LAB / f"{node}-gpu{index}").symlink_to("/dev/null")


def settings_lines(settings: dict[str, str | int]) -> list[str]:
    return [f"{key}={value}" for key, value in settings.items()]


def write_lines(file: Path, lines: list[str]) -> None:
    file.write_text("".join(f"{line}\n" for line in lines))
