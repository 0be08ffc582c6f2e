"""The built-in scenarios."""

from __future__ import annotations

from schema import Kind, NodeGroup, Scenario, User

WHOLE = Kind(share=1, nodes=[1, 1, 1, 1, 2, 2, 3, 4, 6, 8], exclusive=True)
SMALL = Kind(share=6, cores=[1, 2, 4, 4, 8, 8, 16], gb_per_core=[1, 2, 4])
FAT = Kind(share=2, cores=[2, 4, 8], gb=[48, 64, 96])
WIDE = Kind(share=1.5, nodes=[2, 2, 3, 4], cores=[16, 32], gb_per_core=[2])
LOOSE = Kind(share=1, tasks=[12, 24, 48, 64], gb_per_core=[1, 2])
GPU = Kind(share=4, partition=["gpu"], cores=[4, 8], gpus=[1, 1, 2, 4], gb=[16, 32])
ARRAY = Kind(
    share=0.6, cores=[2, 4, 8], gb_per_core=[2], array=[6, 10, 16], throttle=[2, 3, 4]
)
AFTER = Kind(
    share=2, cores=[4, 8, 16], gb_per_core=[2], after=["afterok", "afterok", "afterany"]
)
SMALL_WITH_QOS = SMALL | Kind(qos=["normal", "normal", "normal", "high", "low"])


def nodes(prefix: str, count: int, memory_gb: int = 128, gpus: int = 0) -> NodeGroup:
    return NodeGroup(
        prefix=prefix, count=count, cores=32, memory_gb=memory_gb, gpus=gpus
    )


def plain(about: str, kinds: list[Kind], jobs: int, load: float) -> Scenario:
    """Eight equal nodes and six equal users, served in the order of submission."""
    return {
        "about": about,
        "nodes": [nodes("n", 8)],
        "partitions": {"batch": "Nodes=n[1-8] Default=YES"},
        "conf": {"PriorityType": "priority/basic"},
        "accounts": {"a1": "fairshare=1"},
        "qos": {},
        "users": {f"u{n}": User(account="a1", activity=1) for n in range(1, 7)},
        "reservations": [],
        "workload": {
            "seed": 1,
            "jobs": jobs,
            "load": load,
            "median_run": 240,
            "max_run": 1800,
            "timeouts": 0.03,
            "failures": 0.04,
            "kinds": kinds,
        },
    }


def resize(scenario: Scenario, count: int) -> None:
    scenario["nodes"] = [nodes("n", count)]
    scenario["partitions"] = {"batch": f"Nodes=n[1-{count}] Default=YES"}


def add_gpu_partition(scenario: Scenario) -> None:
    scenario["nodes"] = [nodes("n", 5), nodes("g", 3, gpus=4)]
    scenario["partitions"] = {
        "batch": "Nodes=n[1-5],g[1-3] Default=YES PriorityTier=1",
        "gpu": "Nodes=g[1-3] PriorityTier=2",
    }


def add_fair_share(scenario: Scenario) -> None:
    scenario["conf"] = {
        "PriorityType": "priority/multifactor",
        "PriorityDecayHalfLife": "30",
        "PriorityMaxAge": "120",
        "PriorityWeightFairshare": 10000,
        "PriorityWeightAge": 2000,
        "PriorityWeightJobSize": 1000,
    }
    scenario["accounts"] = {
        "a1": "fairshare=60",
        "a2": "fairshare=30",
        "a3": "fairshare=10",
    }
    scenario["users"] = {
        "u1": User(account="a1", activity=8),
        "u2": User(account="a1", activity=1),
        "u3": User(account="a2", activity=3, settings="fairshare=3"),
        "u4": User(account="a2", activity=2),
        "u5": User(account="a3", activity=4),
        "u6": User(account="a3", activity=1),
    }


def add_qos(scenario: Scenario, weight: int) -> None:
    scenario["conf"]["PriorityType"] = "priority/multifactor"
    scenario["conf"]["PriorityWeightQOS"] = weight
    scenario["qos"] = {
        "normal": "Priority=10 MaxTRESPerUser=cpu=128",
        "high": "Priority=100 MaxJobsPerUser=2",
        "low": "Priority=0 GrpTRES=cpu=48",
    }


def add_maintenance(scenario: Scenario) -> None:
    settings = "Nodes=ALL Flags=MAINT Users=root"
    scenario["reservations"] = [
        {"name": "maint", "start": 3600, "minutes": 15, "settings": settings}
    ]


def reseeded(scenario: Scenario, seed: int) -> Scenario:
    scenario["workload"]["seed"] = seed
    return scenario


def whole() -> Scenario:
    about = "Whole nodes, first come first served with backfill"
    scenario = plain(about, [WHOLE], jobs=200, load=1.0)
    resize(scenario, 16)
    return scenario


def shared() -> Scenario:
    about = "Nodes shared by cores and memory"
    return plain(about, [SMALL, FAT, WIDE, LOOSE], jobs=300, load=1.05)


def gpus() -> Scenario:
    about = "GPUs, and two overlapping partitions in tiers"
    scenario = plain(about, [SMALL, WIDE, GPU], jobs=300, load=1.05)
    add_gpu_partition(scenario)
    return scenario


def fairtree() -> Scenario:
    about = "Multifactor priority with Fair Tree, and unequal users"
    scenario = plain(about, [SMALL, WIDE, LOOSE], jobs=300, load=1.15)
    add_fair_share(scenario)
    return scenario


def limits() -> Scenario:
    about = "QOS and association limits, dependencies, and throttled arrays"
    scenario = plain(about, [SMALL_WITH_QOS, WIDE, ARRAY, AFTER], jobs=220, load=1.0)
    add_qos(scenario, weight=1000)
    scenario["accounts"] = {"a1": "fairshare=1", "a2": "GrpTRES=cpu=128"}
    scenario["users"] = {
        "u1": User(account="a1", activity=6),
        "u2": User(account="a1", activity=5, settings="MaxJobs=6"),
        "u3": User(account="a1", activity=4),
        "u4": User(account="a2", activity=3),
        "u5": User(account="a2", activity=2),
        "u6": User(account="a2", activity=1),
    }
    return scenario


def maintenance() -> Scenario:
    about = "A maintenance reservation of every node"
    scenario = plain(about, [SMALL, WIDE, LOOSE], jobs=300, load=0.9)
    add_maintenance(scenario)
    return scenario


def everything() -> Scenario:
    about = "GPUs, tiers, Fair Tree, limits, arrays and a reservation together"
    kinds = [SMALL_WITH_QOS, FAT, WIDE, LOOSE, GPU, ARRAY, AFTER]
    scenario = plain(about, kinds, jobs=270, load=1.0)
    add_gpu_partition(scenario)
    add_fair_share(scenario)
    add_qos(scenario, weight=3000)
    add_maintenance(scenario)
    return scenario


def shallow() -> Scenario:
    about = "A deep queue, and backfill that is cut short"
    scenario = plain(about, [SMALL, FAT, WIDE, LOOSE], jobs=340, load=1.5)
    scenario["conf"]["SchedulerParameters"] = (
        "bf_max_job_test=15,bf_max_job_user=4,bf_window=45,bf_interval=60,"
        "default_queue_depth=10"
    )
    return scenario


def short() -> Scenario:
    about = "Short enough for real time: a control for the fast clock"
    scenario = plain(about, [SMALL, FAT, WIDE, LOOSE], jobs=120, load=1.3)
    scenario["workload"]["median_run"] = 60
    scenario["workload"]["max_run"] = 240
    return scenario


def preempt_partition() -> Scenario:
    about = "A higher tier requeues the jobs of a lower one, and some jobs name both"
    urgent = Kind(
        share=2,
        partition=["urgent"],
        nodes=[1, 1, 1, 2],
        cores=[8, 16, 32],
        gb_per_core=[2],
    )
    either = Kind(
        share=1, partition=["batch,urgent"], cores=[4, 8, 16], gb_per_core=[2]
    )
    scenario = plain(about, [SMALL, WIDE, LOOSE, urgent, either], jobs=200, load=0.95)
    scenario["conf"]["PreemptType"] = "preempt/partition_prio"
    scenario["conf"]["PreemptMode"] = "REQUEUE"
    scenario["partitions"] = {
        "batch": "Nodes=n[1-8] Default=YES PriorityTier=1",
        "urgent": "Nodes=n[4-8] PriorityTier=2",
    }
    return scenario


def preempt_qos() -> Scenario:
    about = "A high QOS cancels the jobs of one low QOS, and requeues those of another"
    mostly_low = Kind(qos=["normal", "scavenger", "scavenger", "low", "low"])
    high = Kind(
        share=2.5, qos=["high"], nodes=[1, 1, 1, 2], cores=[8, 16, 32], gb_per_core=[2]
    )
    kinds = [SMALL | mostly_low, WIDE | mostly_low, LOOSE | mostly_low, high]
    scenario = plain(about, kinds, jobs=200, load=1.1)
    scenario["conf"] = {
        "PriorityType": "priority/multifactor",
        "PriorityWeightQOS": 1000,
        "PreemptType": "preempt/qos",
        "PreemptMode": "REQUEUE",
    }
    # The high QOS comes last, because sacctmgr must already know those that it names.
    scenario["qos"] = {
        "normal": "Priority=50",
        "scavenger": "Priority=10 PreemptMode=cancel",
        "low": "Priority=20 PreemptMode=requeue",
        "high": "Priority=100 Preempt=scavenger,low",
    }
    return scenario


def whatif_base() -> Scenario:
    return reseeded(fairtree(), 11)


def whatif_nodes() -> Scenario:
    scenario = whatif_base()
    scenario["about"] = "The submissions of whatif-base, on ten nodes instead of eight"
    resize(scenario, 10)
    # The load is 8/10 of what it was, so that every job arrives at the same time.
    scenario["workload"]["load"] = 0.92
    return scenario


def fresh_shared() -> Scenario:
    scenario = reseeded(shared(), 8)
    resize(scenario, 12)
    return scenario


def fresh_fairtree() -> Scenario:
    scenario = reseeded(fairtree(), 9)
    scenario["conf"]["PriorityWeightFairshare"] = 4000
    scenario["conf"]["PriorityWeightAge"] = 8000
    scenario["conf"]["PriorityWeightJobSize"] = 3000
    return scenario


def fresh_features() -> Scenario:
    about = "Features, weights, unequal memory, typed GPUs and a drained node"
    features = ["intel", "amd", "intel&ib", "amd&bigmem"]
    kinds = [
        SMALL | Kind(share=4),
        SMALL | Kind(share=3, constraint=features),
        WIDE | Kind(share=0.8),
        Kind(share=0.6, nodes=[2, 3], cores=[16, 32], gb=[32], constraint=["ib"]),
        Kind(share=0.8, cores=[4, 8], gb=[96, 192, 320]),
        LOOSE,
        Kind(share=1, cores=[4, 8], gpu_type=["a100"], gpus=[1, 1, 2], gb=[32, 64]),
        Kind(share=1.2, cores=[4, 8], gpu_type=["v100"], gpus=[1, 2, 4], gb=[16, 32]),
        Kind(share=0.6, cores=[2, 4], gpus=[1, 2], gb=[16]),
    ]
    scenario = plain(about, kinds, jobs=300, load=1.05)
    scenario["nodes"] = [
        nodes("n", 4) | {"features": "intel,ib", "weight": 20, "drained": ["n2"]},
        nodes("s", 2, memory_gb=64) | {"features": "amd", "weight": 10},
        nodes("m", 1, memory_gb=512) | {"features": "amd,bigmem,ib", "weight": 40},
        nodes("a", 2, memory_gb=256, gpus=2)
        | {"features": "amd", "weight": 100, "gpu_type": "a100"},
        nodes("v", 1, gpus=4) | {"features": "intel", "weight": 80, "gpu_type": "v100"},
    ]
    scenario["partitions"] = {"batch": "Nodes=n[1-4],s[1-2],m1,a[1-2],v1 Default=YES"}
    scenario["conf"]["AccountingStorageTRES"] = "gres/gpu,gres/gpu:a100,gres/gpu:v100"
    return reseeded(scenario, 12)


def built_in() -> dict[str, Scenario]:
    return {
        "whole": whole(),
        "shared": shared(),
        "gpus": gpus(),
        "fairtree": fairtree(),
        "limits": limits(),
        "maintenance": maintenance(),
        "everything": everything(),
        "shallow": shallow(),
        "short": short(),
        "preempt-partition": preempt_partition(),
        "preempt-qos": preempt_qos(),
        "whatif-base": whatif_base(),
        "whatif-nodes": whatif_nodes(),
        "fresh-everything": reseeded(everything(), 7),
        "fresh-shared": fresh_shared(),
        "fresh-fairtree": fresh_fairtree(),
        "fresh-whole": reseeded(whole(), 10),
        "fresh-features": fresh_features(),
    }
