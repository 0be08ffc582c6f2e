"""Starts Slurm and the services that it needs."""

from clock import DAY, Clock, stamp
from configuration import write_configuration
from lab import LAB, MUNGE_SOCKET, Lab
from schema import Scenario, node_names

# Slurm gets these real seconds to start, and a minute of its own clock for its sleeps.
BOOT_SECONDS = 15


def start_cluster(lab: Lab, scenario: Scenario, speed: int) -> Clock:
    """Returns the clock of an idle cluster, shortly before time 0."""
    write_configuration(scenario)
    # These two start first, so that they keep the real clock.
    start_munge(lab)
    start_database(lab)

    # Accounts are made on a clock that is a day early, so that this may take its time.
    lab.use_clock(Clock(speed, start=-DAY))
    create_accounts(lab, scenario)

    clock = Clock(speed, start=-BOOT_SECONDS * speed - 60)
    lab.use_clock(clock)
    start_slurm(lab, scenario)
    withhold_nodes(lab, scenario)
    return clock


def start_munge(lab: Lab) -> None:
    lab.run(f"mungekey --create --keyfile {LAB}/munge.key")
    lab.start_daemon(
        f"munged --foreground --force --key-file {LAB}/munge.key "
        f"--socket {MUNGE_SOCKET} --pid-file {LAB}/munged.pid "
        f"--seed-file {LAB}/munged.seed"
    )


def start_database(lab: Lab) -> None:
    storage = f"--datadir={LAB}/db --tmpdir={LAB} --innodb-log-file-size=16M"
    socket = f"--socket={LAB}/db.socket"
    lab.run(
        f"mariadb-install-db --no-defaults {storage} --skip-test-db "
        "--auth-root-authentication-method=normal"
    )
    lab.start_daemon(
        f"mariadbd --no-defaults {storage} --user=root {socket} "
        "--bind-address=127.0.0.1"
    )
    lab.wait_for(f"mariadb-admin --no-defaults {socket} ping")


def create_accounts(lab: Lab, scenario: Scenario) -> None:
    slurmdbd = lab.start_daemon("slurmdbd -D")
    lab.wait_for("sacctmgr -n show cluster")
    lab.run("sacctmgr -i add cluster lab")
    for name, settings in scenario["qos"].items():
        # Slurm has made this one already.
        if name == "normal":
            lab.run(f"sacctmgr -i modify qos normal set {settings}")
        else:
            lab.run(f"sacctmgr -i add qos {name} {settings}")
    for name, settings in scenario["accounts"].items():
        lab.run(f"sacctmgr -i add account {name} {settings}")
    every_qos = ",".join(scenario["qos"]) or "normal"
    for name, user in scenario["users"].items():
        lab.run(
            f"sacctmgr -i add user {name} account={user['account']} "
            f"{user.get('settings', '')} qos={every_qos} defaultqos=normal"
        )
    slurmdbd.terminate()
    slurmdbd.wait()


def start_slurm(lab: Lab, scenario: Scenario) -> None:
    lab.start_daemon("slurmdbd -D")
    lab.wait_for("sacctmgr -n show cluster")
    lab.start_daemon("slurmctld -D")
    lab.wait_for("scontrol ping", "UP")
    for group in scenario["nodes"]:
        for name in node_names(group):
            lab.start_daemon(f"slurmd -D -N {name}")
    # sinfo prints each state once, so a lone "idle" means that every node is ready.
    lab.wait_for("sinfo -h -o %t", r"\Aidle\s*\Z")


def withhold_nodes(lab: Lab, scenario: Scenario) -> None:
    for group in scenario["nodes"]:
        for name in group.get("drained", []):
            lab.run(f"scontrol update NodeName={name} State=DRAIN Reason=repair")
    for reservation in scenario["reservations"]:
        lab.run(
            f"scontrol create reservation ReservationName={reservation['name']} "
            f"StartTime={stamp(reservation['start'])} "
            f"Duration={reservation['minutes']} {reservation['settings']}"
        )
