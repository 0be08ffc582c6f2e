//! The methods that build a scenario.

use std::path::Path;
use std::sync::Arc;

use gridloom_formats::settings::{check_finite, set_any};
use gridloom_schema::scenario::{Axis, Generator, Lublin, Site};
use gridloom_schema::{OwnName, RunName, Strategy};

use super::{Broker, Error, Job, Policy, PolicyParts, Scenario, Value, job};
use crate::input::InMemory;

impl Scenario {
    /// Adds a log, in any format that the command line reads. Several logs are mixed.
    #[must_use]
    pub fn with_trace(mut self, path: impl AsRef<Path>) -> Self {
        let workload = &mut self.settings.workload;
        workload.generator = None;
        workload.table = None;
        workload.traces.push(path.as_ref().to_string_lossy().into());
        self
    }

    /// Takes these jobs, in any order, in place of any other workload. See [`Job`].
    pub fn with_jobs(mut self, jobs: impl IntoIterator<Item = Job>) -> Result<Self, Error> {
        let trace = job::trace_of(jobs)?;
        let name = trace.name.clone();
        self.sources.in_memory.insert(name.clone(), InMemory::Jobs(trace.into()));
        self.settings.workload.traces.clear();
        Ok(self.with_trace(name))
    }

    /// Draws jobs for a machine of this size by the model of Lublin and Feitelson, in place of any other workload.
    #[must_use]
    pub fn with_generated_jobs(mut self, jobs: u32, processors: u32) -> Self {
        let workload = &mut self.settings.workload;
        workload.traces.clear();
        workload.table = None;
        workload.generator =
            Some(Generator::Lublin(Lublin { jobs, processors, ..Lublin::default() }));
        self
    }

    /// Has these bytes stand for the file of this name, wherever a setting names it.
    ///
    /// ```
    /// let report = gridloom::Scenario::new()
    ///     .with_file("jobs.csv", "submit,runtime,procs\n0,60,4\n".as_bytes())
    ///     .with_trace("jobs.csv")
    ///     .run()?;
    /// assert_eq!(report.run("EASY")?.metric("makespan"), Some(60.0));
    /// # Ok::<(), gridloom::Error>(())
    /// ```
    #[must_use]
    pub fn with_file(mut self, name: impl Into<String>, bytes: impl Into<Arc<[u8]>>) -> Self {
        self.sources.in_memory.insert(name.into(), InMemory::Bytes(bytes.into()));
        self
    }

    /// The processors of each site. With none, the grid is the workload's own machine.
    #[must_use]
    pub fn with_sites(mut self, sizes: impl IntoIterator<Item = u32>) -> Self {
        self.settings.grid.sites = sizes.into_iter().map(Site::unnamed).collect();
        self
    }

    /// The strategies to compare, such as `EASY`, `Min_CT+FCFS-SJBF` or the name of a policy of your own.
    pub fn with_strategies(
        mut self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Error> {
        let parsed: Result<_, String> =
            names.into_iter().map(|name| name.as_ref().parse()).collect();
        self.settings.strategies = parsed.map_err(Error::of_settings)?;
        Ok(self)
    }

    /// The seed of everything that is drawn at random. It is 0 at first.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Divides the gaps between arrivals by this factor.
    #[must_use]
    pub fn with_load(mut self, factor: f64) -> Self {
        self.settings.workload.load = factor;
        self
    }

    /// Keeps only so many of the workload's jobs, from its start.
    #[must_use]
    pub fn with_first_jobs(mut self, count: u32) -> Self {
        self.settings.workload.window.first = Some(count);
        self
    }

    /// Changes any setting of any model, by its path in a scenario file. The text `none` takes a setting away.
    ///
    /// ```
    /// let report = gridloom::Scenario::new()
    ///     .with_setting("command", "market")?
    ///     .with_setting("market.deadline", "20min")?
    ///     .with_setting("market.strategies", ["cost", "time"])?
    ///     .run()?;
    /// assert_eq!(report.table("runs")?.rows().len(), 2);
    /// # Ok::<(), gridloom::Error>(())
    /// ```
    pub fn with_setting(mut self, key: &str, value: impl Into<Value>) -> Result<Self, Error> {
        let value = value.into().checked(key)?;
        check_finite(&self.settings).map_err(Error::of_settings)?;
        self.settings = set_any(&self.settings, key, &value).map_err(Error::of_settings)?;
        Ok(self)
    }

    /// Makes it a study that runs at each of these values of a setting. Further calls add further axes.
    ///
    /// ```
    /// let report = gridloom::Scenario::new()
    ///     .with_generated_jobs(100, 32)
    ///     .with_varied("workload.load", [0.5, 1.0])?
    ///     .with_repeats(3)
    ///     .run()?;
    /// assert_eq!(report.table("results")?.rows().len(), 2 * 3);
    /// # Ok::<(), gridloom::Error>(())
    /// ```
    pub fn with_varied(
        mut self,
        key: &str,
        values: impl IntoIterator<Item = impl Into<Value>>,
    ) -> Result<Self, Error> {
        let checked = values.into_iter().map(|value| value.into().checked(key));
        let values = checked.collect::<Result<_, _>>()?;
        let axis = Axis { key: key.into(), values, ..Axis::default() };
        for sweep in &mut self.settings.study.get_or_insert_default().sweeps {
            sweep.vary.push(axis.clone());
        }
        Ok(self)
    }

    /// Makes it a study that runs each of its points with so many seeds.
    #[must_use]
    pub fn with_repeats(mut self, repeats: u32) -> Self {
        for sweep in &mut self.settings.study.get_or_insert_default().sweeps {
            sweep.repeats = repeats;
        }
        self
    }

    /// Defines a local policy that is made of parts, for strategies to name.
    pub fn with_policy_parts(mut self, name: &str, parts: PolicyParts) -> Result<Self, Error> {
        let name = self.claim_name(name)?;
        let parts = parts.parsed(&name)?;
        self.settings.policies.insert(name, parts);
        Ok(self)
    }

    /// Defines a local policy that is given as code, for strategies to name. See [`Policy`].
    ///
    /// `make` is called for each site of each run, on that run's thread.
    pub fn with_policy<P: Policy + 'static>(
        mut self,
        name: &str,
        make: impl Fn() -> P + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let name = self.claim_name(name)?;
        self.settings.code.policies.push(name.clone());
        self.code.add_policy(name, make);
        Ok(self)
    }

    /// Defines a broker that is given as code, for strategies such as `NAME-EASY` to name. See [`Broker`].
    ///
    /// `make` is called for each run, on that run's thread.
    pub fn with_broker<B: Broker + 'static>(
        mut self,
        name: &str,
        make: impl Fn() -> B + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let name = self.claim_name(name)?;
        self.settings.code.brokers.push(name.clone());
        self.code.add_broker(name, make);
        Ok(self)
    }

    /// Checks a name of the user's choice, and forgets what it stood for before.
    fn claim_name(&mut self, typed: &str) -> Result<String, Error> {
        let refuse = |cause| Error::of_settings(format!("\"{typed}\" cannot be a name. {cause}"));
        let name: OwnName = typed.parse().map_err(refuse)?;
        if typed.parse() != Ok(RunName::Brokered(Strategy::bare(name))) {
            return Err(refuse("It has a built-in meaning.".into()));
        }
        self.settings.policies.retain(|other, _| !name.matches(other));
        self.settings.code.policies.retain(|other| !name.matches(other));
        self.settings.code.brokers.retain(|other| !name.matches(other));
        Ok(name.to_string())
    }
}
