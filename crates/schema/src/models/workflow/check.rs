//! Checks a workflow's settings and its platform.

use gridloom_base::text::counted;

use crate::limits::{MAX_CORES, MAX_NODES, MAX_TASKS, MAX_TRIALS};
use crate::scenario::{
    Check, Mistake, Platform, ReplicaGenetic, Target, Workflow, WorkflowStrategy,
};

impl Platform {
    /// Checks a platform that a file lists.
    pub fn mistakes(&self) -> Vec<Mistake> {
        let mut check = Check::default();
        check.platform(self);
        check.mistakes
    }

    /// The number of nodes, if the settings decide it.
    pub fn size(&self) -> Option<u32> {
        if self.nodes.is_empty() { self.node_count } else { Some(self.nodes.len() as u32) }
    }

    /// Why its links do not suit this many nodes.
    pub fn stray_link(&self, nodes: u32) -> Option<Mistake> {
        let (index, link) =
            self.links.iter().enumerate().find(|(_, link)| link.a.max(link.b) >= nodes)?;
        let message = format!(
            "Link {}-{} names a node that does not exist. Nodes are numbered from 0 to {}.",
            link.a,
            link.b,
            nodes.saturating_sub(1)
        );
        Some(Mistake { setting: format!("workflow.platform.links[{index}]"), message })
    }
}

impl Workflow {
    /// Why `ftsa` cannot run on this many nodes, if it is needed.
    pub fn too_many_replicas(&self, nodes: u32) -> Option<Mistake> {
        let needs_ftsa =
            self.strategies.contains(&WorkflowStrategy::Ftsa) || self.reliability == Target::OfFtsa;
        (needs_ftsa && self.faults >= nodes).then(|| Mistake {
            setting: "workflow.faults".into(),
            message: format!(
                "To bear {}, ftsa needs {} of each task, and the platform has only {}.",
                counted(self.faults, "fault"),
                counted(u64::from(self.faults) + 1, "replica"),
                counted(nodes, "node")
            ),
        })
    }
}

impl Check {
    pub(super) fn workflow(&mut self, workflow: &Workflow) {
        self.strategies("workflow.strategies", workflow.strategies.len());
        if let Target::Chance(chance) = workflow.reliability {
            self.require(
                chance > 0.0 && chance < 1.0,
                "workflow.reliability",
                "The target R must be above 0 and below 1, such as 0.9.",
            );
        }
        self.within(
            "workflow.trials",
            "The number of trials",
            workflow.trials.into(),
            1.0,
            MAX_TRIALS.into(),
        );
        self.within("workflow.effort", "The effort", workflow.effort, 0.0, 1_000.0);
        self.within(
            "workflow.generator.tasks",
            "The number of tasks",
            workflow.generator.tasks.into(),
            1.0,
            MAX_TASKS.into(),
        );
        self.within("workflow.generator.ccr", "The CCR", workflow.generator.ccr, 0.0, 1_000.0);
        if let Some(ccr) = workflow.ccr {
            self.within("workflow.ccr", "The CCR", ccr, 0.0, 1_000.0);
        }
        self.replica_genetic(workflow.genetic);
        self.platform(&workflow.platform);
        let usual = workflow.file.is_none().then(|| workflow.usual_hardware().nodes);
        if let Some(nodes) = workflow.platform.size().or(usual).filter(|&nodes| nodes > 0) {
            self.mistakes.extend(workflow.too_many_replicas(nodes));
            self.mistakes.extend(workflow.platform.stray_link(nodes));
        }
    }

    fn replica_genetic(&mut self, genetic: ReplicaGenetic) {
        for (key, what, value, least, most) in [
            ("population", "The population", genetic.population.into(), 1.0, 1_000.0),
            ("generations", "The number of generations", genetic.generations.into(), 0.0, 1_000.0),
            ("mates", "The number of mates", genetic.mates.into(), 0.0, 100.0),
            ("crossover_rate", "The crossover rate", genetic.crossover_rate, 0.0, 1.0),
            ("mutation_rate", "The mutation rate", genetic.mutation_rate, 0.0, 1.0),
        ] {
            self.within(&format!("workflow.genetic.{key}"), what, value, least, most);
        }
    }

    fn platform(&mut self, platform: &Platform) {
        let key = |key: &str| format!("workflow.platform.{key}");
        self.within(
            &key("node_count"),
            "The number of nodes",
            platform.size().unwrap_or(1).into(),
            1.0,
            MAX_NODES.into(),
        );
        let cores = platform.cores.unwrap_or(1);
        self.within(&key("cores"), "The number of cores", cores.into(), 1.0, MAX_CORES.into());
        for (name, what, given) in
            [("speed", "A speed", platform.speed), ("bandwidth", "A bandwidth", platform.bandwidth)]
        {
            if let Some(given) = given {
                self.positive_distribution(&key(name), what, given);
            }
        }
        for (name, given) in [("node_mtbf", platform.node_mtbf), ("link_mtbf", platform.link_mtbf)]
        {
            if let Some(given) = given {
                self.positive(&key(name), "The mean time between failures", given.secs());
            }
        }
        for (index, node) in platform.nodes.iter().enumerate() {
            self.positive(
                &key(&format!("nodes[{index}].speed")),
                &format!("The speed of node {index}"),
                node.speed,
            );
            self.not_negative(
                &key(&format!("nodes[{index}].failure_rate")),
                &format!("The failure rate of node {index}"),
                node.failure_rate,
            );
            self.within(
                &key(&format!("nodes[{index}].cores")),
                &format!("The number of cores of node {index}"),
                node.cores.into(),
                1.0,
                MAX_CORES.into(),
            );
        }
        for (index, link) in platform.links.iter().enumerate() {
            let setting = key(&format!("links[{index}]"));
            let name = format!("{}-{}", link.a, link.b);
            self.require(
                link.a != link.b,
                &setting,
                &format!("Link {name} must join two different nodes."),
            );
            self.positive(
                &format!("{setting}.bandwidth"),
                &format!("The bandwidth of link {name}"),
                link.bandwidth,
            );
            self.not_negative(
                &format!("{setting}.failure_rate"),
                &format!("The failure rate of link {name}"),
                link.failure_rate,
            );
        }
    }
}
