//! The work that a node has been given. It is busy, and so can fail, while any of its cores is.

/// Replicas must join a node in the order of their starts.
#[derive(Clone)]
pub(crate) struct NodeLoad {
    /// The time from which each core is free.
    cores: Vec<f64>,
    /// The earliest start of the next replica.
    pub ready: f64,
    /// The seconds for which the node has been busy, up to `last_finish`.
    pub busy: f64,
    last_finish: f64,
}

impl NodeLoad {
    pub fn new(cores: u32) -> Self {
        Self { cores: vec![0.0; cores as usize], ready: 0.0, busy: 0.0, last_finish: 0.0 }
    }

    pub fn clear(&mut self) {
        // Most calls find the node cleared already, and it may have many cores.
        if self.last_finish > 0.0 {
            self.cores.fill(0.0);
            self.ready = 0.0;
            self.busy = 0.0;
            self.last_finish = 0.0;
        }
    }

    /// Adds a replica on the core that is free first, and gives the node's busy time up to that replica's finish.
    pub fn add(&mut self, start: f64, run_time: f64) -> f64 {
        let finish = start + run_time;
        let first_free = self.cores.iter_mut().min_by(|a, b| a.total_cmp(b));
        *first_free.expect("a node has a core") = finish;
        self.ready = self.cores.iter().copied().fold(f64::INFINITY, f64::min).max(start);

        // No earlier replica starts after this one, so the node is busy without a break from here to its last finish.
        let busy_at_start = self.busy - (self.last_finish - start).max(0.0);
        let busy_at_finish = busy_at_start + run_time;
        self.busy = self.busy.max(busy_at_finish);
        self.last_finish = self.last_finish.max(finish);
        busy_at_finish
    }
}
