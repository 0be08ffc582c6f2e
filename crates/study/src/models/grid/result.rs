//! A finished study, which answers questions about its schedules.

use std::io::{self, Write};
use std::sync::OnceLock;

use gridloom_base::Time;
use gridloom_batch::story;
use gridloom_formats::{Trace, jobs_csv};
use gridloom_present::grid::{job_row, job_table};
use gridloom_schedule::energy::Power;
use gridloom_schedule::gantt::{Gantt, Index};
use gridloom_schedule::story::{Narrator, Story};
use gridloom_schedule::{Schedule, find_attempt, movers, recorded};
use gridloom_schema::Metric;
use gridloom_schema::report::{Profile, Report};
use gridloom_schema::scenario::Site;
use gridloom_schema::view::{GanttView, JobDetails, Movers, SpanFigures, Viewport};

use super::profile::histograms;
use super::{MeasuredSchedule, NodeEngine, Origin, PreparedWorkload};

/// Most schedules are never drawn or explained, so the index, the power and the story are built on first use.
struct KeptSchedule {
    measured: MeasuredSchedule,
    index: OnceLock<Index>,
    power: OnceLock<Option<Power>>,
    story: OnceLock<Story>,
}

/// A `row` is an index into the report's rows. Methods panic if there is no such row.
pub struct GridResult {
    pub report: Report,
    workload: PreparedWorkload,
    rows: Vec<KeptSchedule>,
}

impl GridResult {
    pub(crate) fn new(
        report: Report,
        workload: PreparedWorkload,
        rows: Vec<MeasuredSchedule>,
    ) -> Self {
        let keep = |measured| KeptSchedule {
            measured,
            index: OnceLock::new(),
            power: OnceLock::new(),
            story: OnceLock::new(),
        };
        Self { report, workload, rows: rows.into_iter().map(keep).collect() }
    }

    pub fn schedule(&self, row: usize) -> &Schedule {
        &self.rows[row].measured.schedule
    }

    pub fn trace(&self) -> &Trace {
        &self.workload.selection.trace
    }

    pub fn profile(&self, row: usize) -> Profile {
        Profile {
            offered_load: self.report.offered_load,
            simulated_mean_wait: self.report.row(row).metric(Metric::MeanWait),
            histograms: histograms(&self.workload, self.schedule(row)),
        }
    }

    fn gantt(&self, row: usize) -> Gantt<'_> {
        let workload = self.workload.records();
        let schedule = self.schedule(row);
        let index = self.rows[row].index.get_or_init(|| match self.node_engine(row) {
            Some(engine) => engine.index(),
            None if self.is_recorded(row) => Index::of_recorded(workload, schedule),
            None => Index::new(workload, schedule),
        });
        Gantt { workload, schedule, index }
    }

    pub(super) fn node_engine(&self, row: usize) -> Option<&dyn NodeEngine> {
        let Origin::Cluster(engine) = &self.rows[row].measured.origin else { return None };
        Some(engine.as_ref())
    }

    fn is_recorded(&self, row: usize) -> bool {
        matches!(self.rows[row].measured.origin, Origin::Recorded)
    }

    /// The report, with the rows that a chart of the recorded schedule needs.
    pub fn charted_report(&self) -> Report {
        let mut report = self.report.clone();
        for (row, run) in report.runs.iter_mut().enumerate() {
            if self.is_recorded(row) {
                let sites = self.report.sites_of(row).iter().zip(self.gantt(row).index.rows());
                let lanes =
                    sites.map(|(site, &rows)| Site { name: site.name.clone(), processors: rows });
                run.lanes = Some(lanes.collect());
            }
        }
        report
    }

    pub fn view(&self, row: usize, viewport: Viewport) -> GanttView {
        let mut view = self.gantt(row).view(viewport);
        if let Some(power) =
            self.rows[row].power.get_or_init(|| self.workload.power(self.schedule(row)))
        {
            power.fill(&mut view, &self.workload.meter);
        }
        view
    }

    pub fn job_at(&self, row: usize, time: f64, processor: u32) -> Option<JobDetails> {
        let attempt = self.gantt(row).attempt_at(time, processor)?;
        Some(self.details(row, attempt))
    }

    /// Gives the job's last attempt, or a message for the user.
    pub fn job_named(&self, row: usize, typed: &str) -> Result<JobDetails, String> {
        if let Some(why) = self.node_engine(row).and_then(|engine| engine.why_absent(typed.trim()))
        {
            return Err(why);
        }
        let attempt = find_attempt(self.workload.records(), self.schedule(row), typed)?;
        Ok(self.details(row, attempt))
    }

    /// Gives the last attempt of the job at this place in the workload, if it ran.
    pub fn job_numbered(&self, row: usize, job: usize) -> Option<JobDetails> {
        let attempts = &self.schedule(row).attempts;
        let attempt = attempts.iter().rposition(|attempt| attempt.job.index() == job)?;
        Some(self.details(row, attempt))
    }

    fn details(&self, row: usize, attempt: usize) -> JobDetails {
        let mut details = self.gantt(row).details(attempt);
        self.give_drawn_priority(row, &mut details);
        details
    }

    /// A federation may draw priorities of its own, in place of the log's.
    fn give_drawn_priority(&self, row: usize, details: &mut JobDetails) {
        let job = self.schedule(row).attempts[details.attempt].job;
        for kept in &self.rows {
            if let Origin::Federation { entrants, .. } = &kept.measured.origin {
                details.priority = entrants[job.index()].priority;
            }
        }
    }

    pub fn span(&self, row: usize, from: f64, to: f64) -> SpanFigures {
        let mut figures = self.gantt(row).span(from, to);
        for details in &mut figures.first_jobs {
            self.give_drawn_priority(row, details);
        }
        figures
    }

    /// Writes a row for each job that started in the span.
    pub fn write_span_csv(
        &self,
        row: usize,
        from: f64,
        to: f64,
        mut out: impl Write,
    ) -> io::Result<()> {
        let gantt = self.gantt(row);
        out.write_all(job_table(&self.report, row, &[]).to_csv().as_bytes())?;
        for attempt in gantt.started_in(from, to) {
            out.write_all(job_row(&self.report, row, &gantt.details(attempt)).to_csv().as_bytes())?;
        }
        Ok(())
    }

    pub fn movers(&self, [first, second]: [usize; 2]) -> Movers {
        let measured = self.workload.selection.measured.clone();
        movers(self.workload.records(), measured, self.schedule(first), self.schedule(second))
    }

    /// The reasons of a cluster's replay are not in this story. [`Self::explain`] and its like ask its engine.
    pub fn narrator(&self, row: usize) -> Narrator<'_> {
        let MeasuredSchedule { run, schedule, origin, .. } = &self.rows[row].measured;
        let scenario = &self.report.scenario;
        let story = self.rows[row].story.get_or_init(|| match origin {
            Origin::Grid(setup) => story::of_grid(schedule, setup),
            Origin::Code(retelling) => retelling(schedule),
            Origin::Federation { setup, rule, entrants } => {
                story::of_federation(schedule, entrants, setup, &scenario.federation, *rule)
            }
            Origin::Optimiser { queue_positions } => {
                story::of_allocation(schedule, queue_positions, scenario.grid.overrun)
            }
            Origin::Recorded | Origin::Cluster(_) => recorded::story(schedule),
        });
        let (first_submit, _) = run.charted_period();
        Narrator {
            story,
            workload: self.workload.records(),
            schedule,
            sites: self.report.sites_of(row),
            origin: Time::from_secs_f64(first_submit),
            calendar: self.report.calendar.as_ref(),
        }
    }

    /// Gives each job's journey through a federation. A run of any other kind has none.
    fn journeys(&self, row: usize) -> Vec<jobs_csv::Journey> {
        let MeasuredSchedule { schedule, origin, .. } = &self.rows[row].measured;
        let Origin::Federation { setup, rule, entrants } = origin else { return Vec::new() };
        let settings = &self.report.scenario.federation;
        let forwards = story::forwards(schedule, entrants, setup, settings, *rule);
        let entries = entrants.iter().map(|entrant| entrant.scheduler);
        let journey = |(entry_scheduler, forwards)| jobs_csv::Journey { entry_scheduler, forwards };
        entries.zip(forwards).map(journey).collect()
    }

    pub fn write_jobs_csv(&self, row: usize, out: impl Write) -> io::Result<()> {
        let Gantt { workload, schedule, index } = self.gantt(row);
        let positions: &[Option<u32>] = match &self.rows[row].measured.origin {
            Origin::Optimiser { queue_positions } => queue_positions,
            Origin::Grid(_)
            | Origin::Code(_)
            | Origin::Federation { .. }
            | Origin::Recorded
            | Origin::Cluster(_) => &[],
        };
        let placed = |index_of_attempt: u32| {
            let attempt = &schedule.attempts[index_of_attempt as usize];
            (attempt, index.placements().of(index_of_attempt as usize), schedule.wait(attempt))
        };
        let journeys = self.journeys(row);
        let on_cluster = self.node_engine(row).map(NodeEngine::csv_cells).unwrap_or_default();
        let keeps_endings = self.is_recorded(row) || self.node_engine(row).is_some();
        let last_attempts = schedule.last_attempts();
        // A job without a recorded start was not rejected, so the recorded schedule has no row for it.
        let has_row = |job: usize| last_attempts[job].is_some() || !self.is_recorded(row);
        let listed = workload.records().enumerate().filter(|&(job, _)| has_row(job));
        let rows = listed.map(|(job, record)| jobs_csv::Row {
            id: record.id,
            workload: match record.labels.log {
                "" => &self.report.workload.name,
                log => log,
            },
            user: record.labels.user,
            node_list: record.details.node_list,
            logged_status: keeps_endings.then_some(record.labels.status),
            job: &schedule.jobs[job],
            attempt: last_attempts[job].map(placed),
            queue_position: positions.get(job).copied().flatten(),
            journey: journeys.get(job).copied(),
            on_cluster: on_cluster.get(job),
        });
        let extra = jobs_csv::ExtraColumns {
            queue_position: !positions.is_empty(),
            time_in_queues: schedule.setbacks.is_some(),
            journey: !journeys.is_empty(),
            nodes: self.is_recorded(row) && workload.known_details().node_lists,
            on_cluster: !on_cluster.is_empty(),
        };
        jobs_csv::write(out, extra, rows)
    }
}
