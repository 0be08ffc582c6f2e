//! Checks the market's limits, tasks and resources.

use crate::limits::{MAX_MARKET_TASKS, MAX_PES, MAX_RESOURCES, MAX_STEPS};
use crate::scenario::{Check, Market, Mistake, Resource, Task};

impl Resource {
    /// Checks a resource that a file lists, and gives its first mistake.
    pub fn mistake(&self, index: usize) -> Option<Mistake> {
        let mut check = Check::default();
        check.resource(index, self);
        check.mistakes.into_iter().next()
    }
}

impl Task {
    /// Checks a task that a file lists, and gives its first mistake.
    pub fn mistake(self) -> Option<Mistake> {
        let mut check = Check::default();
        check.task("", self);
        check.mistakes.into_iter().next()
    }
}

impl Check {
    pub(super) fn market(&mut self, market: &Market) {
        self.strategies("market.strategies", market.strategies.len());
        self.positive("market.deadline", "The deadline", market.deadline.secs());
        self.positive("market.budget", "The budget", market.budget);
        for (setting, steps) in [
            ("market.deadlines", market.deadlines.iter().map(|span| span.secs()).collect()),
            ("market.budgets", market.budgets.clone()),
        ] {
            self.within(setting, "The number of steps", steps.len() as f64, 0.0, MAX_STEPS.into());
            for step in steps {
                self.positive(setting, "Each step", step);
            }
        }
        self.within(
            "market.generator.count",
            "The number of tasks",
            market.generator.count.into(),
            1.0,
            MAX_MARKET_TASKS.into(),
        );
        self.positive_distribution("market.generator.length", "A length", market.generator.length);
        self.within("market.generator.data", "The data per MI", market.generator.data, 0.0, 1e9);
        for (index, &task) in market.tasks.iter().enumerate() {
            self.task(&format!("market.tasks[{index}]"), task);
        }
        self.within(
            "market.resources",
            "The number of resources",
            market.resources.len() as f64,
            1.0,
            MAX_RESOURCES.into(),
        );
        self.within(
            "market.resources",
            "The total of PEs",
            market.resources.iter().map(|resource| f64::from(resource.pes)).sum(),
            0.0,
            MAX_PES.into(),
        );
        for (index, resource) in market.resources.iter().enumerate() {
            self.resource(index, resource);
        }
    }

    fn task(&mut self, path: &str, task: Task) {
        self.positive(&format!("{path}.length"), "A task's length", task.length);
        self.not_negative(&format!("{path}.data"), "A task's data", task.data);
    }

    fn resource(&mut self, index: usize, resource: &Resource) {
        let key = |key: &str| format!("market.resources[{index}].{key}");
        let of = |what: &str| format!("The {what} of {}", resource.label(index));
        self.within(&key("pes"), &of("PEs"), resource.pes.into(), 1.0, MAX_PES.into());
        self.positive(&key("mips"), &of("speed"), resource.mips);
        self.not_negative(&key("price"), &of("price"), resource.price);
        self.positive(&key("bandwidth"), &of("bandwidth"), resource.bandwidth.unwrap_or(1.0));
    }
}
