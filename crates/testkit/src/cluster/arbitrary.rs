//! Small, crowded clusters that use every feature of the model, with many copies of a few jobs.

use std::sync::Arc;

use gridloom_base::random::{Random, Stream, stream};
use gridloom_base::{JobId, Time};
use gridloom_cluster::*;
use rand::RngExt;

struct Dice(Random);

impl Dice {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u32) as usize
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn seconds(&mut self, choices: &[i64]) -> Time {
        Time::from_secs(self.pick(choices))
    }

    fn rarely<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        self.one_in(5).then(|| self.pick(choices))
    }

    fn some_nodes(&mut self, count: usize) -> Vec<NodeIndex> {
        let first = self.below(count);
        (first..=first + self.below(count - first)).collect()
    }
}

/// All times are whole seconds, and no run is empty.
pub fn site(seed: u64) -> (Cluster, Vec<Submission>) {
    let dice = &mut Dice(stream(seed, Stream::Nodes));
    let cluster = cluster(dice);
    let jobs = jobs(dice, &cluster);
    (cluster, jobs)
}

fn cluster(dice: &mut Dice) -> Cluster {
    let node_count = 2 + dice.below(6);
    let mut cluster = Cluster::of_nodes((0..node_count).map(|index| node(dice, index)).collect());
    for name in ["second", "third"] {
        cluster.partitions.push(Partition {
            tier: dice.pick(&[1, 2]),
            job_factor: dice.pick(&[1, 5]),
            is_exclusive: dice.one_in(8),
            max_time: dice.rarely(&[300]).map(Time::from_secs),
            grace_time: dice.seconds(&[0, 0, 20]),
            ..Partition::new(name, dice.some_nodes(node_count))
        });
    }
    cluster.partitions[0].grace_time = dice.seconds(&[0, 0, 20]);
    add_accounting(dice, &mut cluster);
    for _ in 0..dice.pick(&[0, 0, 1, 2]) {
        let start = dice.seconds(&[100, 400, 900]);
        cluster.reservations.push(Reservation {
            name: "reserved".into(),
            during: start..start + dice.seconds(&[120, 600]),
            nodes: dice.some_nodes(node_count),
            is_maintenance: dice.one_in(2),
        });
    }
    if !dice.one_in(3) {
        cluster.priority = Priority::Multifactor(Multifactor {
            weight_age: dice.pick(&[0, 10, 1000]),
            weight_fair_share: dice.pick(&[0, 1000]),
            weight_job_size: dice.pick(&[0, 500]),
            weight_partition: dice.pick(&[0, 300]),
            weight_qos: dice.pick(&[0, 700]),
            calc_period: dice.seconds(&[60, 300]),
            decay_half_life: dice.seconds(&[0, 600]),
            max_age: dice.seconds(&[300, 3600]),
            ..Multifactor::default()
        });
    }
    cluster.scheduler = scheduler(dice);
    let types =
        [PreemptType::None, PreemptType::None, PreemptType::PartitionTier, PreemptType::Qos];
    cluster.preempt_type = dice.pick(&types);
    cluster.preempt_mode = dice.pick(&[PreemptMode::Requeue, PreemptMode::Cancel]);
    cluster
}

fn node(dice: &mut Dice, index: usize) -> Node {
    let mut node =
        Node::new(format!("n{index}"), dice.pick(&[4, 8, 8]), dice.pick(&[8_000, 16_000]));
    node.weight = dice.pick(&[1, 1, 1, 5]);
    node.is_down = dice.one_in(15);
    if dice.one_in(2) {
        node.features.push("fast".into());
    }
    if dice.one_in(2) {
        node.gpus.push(Gpus { kind: dice.pick(&["a100", "v100"]).into(), count: 2 });
    }
    node
}

fn add_accounting(dice: &mut Dice, cluster: &mut Cluster) {
    let limits = |dice: &mut Dice| Limits {
        jobs: dice.rarely(&[1, 3]),
        tres: TresLimit { cpus: dice.rarely(&[8, 16]), ..TresLimit::default() },
    };
    cluster.qos[0].per_user = limits(dice);
    let group = limits(dice);
    cluster.qos.push(Qos { priority: 10, preempts: vec![0], group, ..Qos::new("high") });
    for account in ["physics", "biology"] {
        let parent = Some(cluster.associations.len());
        let shares = Shares::Own(dice.pick(&[1, 3]));
        let group = limits(dice);
        cluster.associations.push(Association {
            shares,
            group,
            ..Association::new(account, None, Some(0))
        });
        for number in 1..=2 {
            let user = Association::new(account, Some(&format!("{account}{number}")), parent);
            cluster.associations.push(Association { max_jobs: dice.rarely(&[2]), ..user });
        }
    }
}

fn scheduler(dice: &mut Dice) -> SchedulerParameters {
    SchedulerParameters {
        backfills: !dice.one_in(10),
        defers: dice.one_in(10),
        default_queue_depth: dice.pick(&[2, 100]),
        partition_job_depth: dice.rarely(&[3]),
        bf_interval: dice.seconds(&[10, 30]),
        bf_resolution: dice.seconds(&[1, 60]),
        bf_window: dice.seconds(&[600, 86_400]),
        bf_max_job_test: dice.pick(&[6, 500, 500]),
        bf_max_job_start: dice.rarely(&[1]),
        bf_max_job_user: dice.rarely(&[2]),
        bf_max_job_part: dice.rarely(&[4]),
        bf_max_job_array_resv: dice.pick(&[2, 20]),
        bf_min_age_reserve: dice.seconds(&[0, 0, 0, 100]),
        rounds_plan_ends_up: dice.one_in(2),
        kills_invalid_dependents: dice.one_in(2),
        ..SchedulerParameters::default()
    }
}

fn request(dice: &mut Dice) -> Request {
    let mut request = match dice.below(3) {
        0 => Request::tasks(dice.pick(&[1, 3, 10])),
        _ => Request::nodes(dice.pick(&[1, 1, 2, 3]), dice.pick(&[1, 2, 4, 8])),
    };
    request.memory =
        dice.pick(&[Memory::PerCpu(500), Memory::PerCpu(2_000), Memory::PerNode(6_000)]);
    request.is_exclusive = dice.one_in(8);
    if let Some(kind) = dice.rarely(&["", "", "a100"]) {
        request.gpus_per_node = Gpus { kind: kind.into(), count: dice.pick(&[1, 2]) };
    }
    if dice.one_in(8) {
        request.constraint = vec![vec!["fast".into()]];
    }
    request
}

fn jobs(dice: &mut Dice, cluster: &Cluster) -> Vec<Submission> {
    let template = |dice: &mut Dice| Submission {
        association: dice.pick(&[2, 3, 5, 6]),
        qos: dice.pick(&[0, 0, 1]),
        partitions: dice.pick(&[&[0][..], &[0], &[0], &[1], &[2], &[1, 0]]).to_vec(),
        request: Arc::new(request(dice)),
        reservation: dice.rarely(&[0]).filter(|_| !cluster.reservations.is_empty()),
        limit: dice.seconds(&[60, 120, 300, 900]),
        can_requeue: !dice.one_in(5),
        ..Submission::new(Time::ZERO, Time::ZERO, Time::ZERO, Request::tasks(1))
    };
    let templates: Vec<Submission> = (0..2 + dice.below(10)).map(|_| template(dice)).collect();
    let mut jobs = Vec::new();
    let mut submit = Time::from_secs(5);
    for number in 0..5 + dice.below(35) as u32 {
        submit += dice.seconds(&[0, 0, 1, 7, 40]);
        let mut job = Submission { submit, begin: submit, ..dice.pick(&templates) };
        job.begin += Time::from_secs(dice.rarely(&[0, 90]).unwrap_or(0));
        job.array = dice
            .one_in(10)
            .then(|| ArrayTask { array: number, throttle: dice.pick(&[None, Some(2)]) });
        if !jobs.is_empty() && dice.one_in(8) {
            let after = DependencyKind::After(Time::from_secs(60));
            let kinds = [
                after,
                DependencyKind::AfterAny,
                DependencyKind::AfterOk,
                DependencyKind::AfterNotOk,
            ];
            let jobs = vec![JobId::new(dice.below(jobs.len()))];
            job.dependencies.list.push(Dependency { kind: dice.pick(&kinds), jobs });
        }
        for _ in 0..if job.array.is_some() { 5 } else { 1 } {
            let run = Time::from_secs(1 + dice.below(job.limit.whole_secs() as usize + 20) as i64);
            let cancelled_at = dice.one_in(20).then(|| submit + dice.seconds(&[10, 200]));
            let succeeds = run < job.limit && !dice.one_in(6);
            jobs.push(Submission { run, cancelled_at, succeeds, ..job.clone() });
        }
    }
    jobs
}
