//! Closer looks at a finished schedule, each worked out when it is asked for.

use gridloom_base::Time;
use gridloom_batch::Setup;
use gridloom_batch::story::Story;
use gridloom_schema::view::{Mover, Movers, SpanFigures, Viewport};
use gridloom_schema::{RunName, Strategy};

use super::{GridResult, Row};
use crate::Narrator;

const MOVERS_LISTED: usize = 10;
const JOBS_LISTED: usize = 200;

impl GridResult {
    pub fn narrator(&self, row: usize) -> Narrator<'_> {
        let ((Row { run, schedule, setup, queue_positions, .. }, _, story), jobs) =
            (&self.rows[row], &self.ground.jobs);
        let story = story.get_or_init(|| match (setup, run.strategy) {
            (Some(setup), RunName::Federated(rule)) => Story::federated(
                jobs,
                &self.entrants,
                setup.clone(),
                &self.report.scenario.federation,
                rule,
            ),
            (Some(setup), _) => Story::replayed(jobs, setup.clone(), schedule),
            (None, _) => {
                let place = |job: gridloom_base::JobId| {
                    queue_positions
                        .get(job.index())
                        .copied()
                        .flatten()
                        .map_or(job.index(), |place| place as usize)
                };
                Story::inferred(
                    jobs,
                    Setup::new(&self.ground.sizes, Strategy::EASY),
                    schedule,
                    place,
                )
            }
        });
        Narrator {
            story,
            ground: &self.ground,
            schedule,
            sites: self.report.sites_of(row),
            name: run.strategy,
            origin: Time::from_secs_f64(run.period.unwrap_or_default().0),
        }
    }

    fn waits(&self, row: usize) -> impl Iterator<Item = Option<Time>> {
        let (schedule, jobs) = (self.schedule(row), &self.ground.jobs);
        schedule
            .attempt_of_each_job(jobs.len())
            .into_iter()
            .zip(jobs.iter())
            .map(|(index, job)| Some(schedule.wait(job, &schedule.attempts[index? as usize])))
    }

    pub fn movers(&self, [one, other]: [usize; 2]) -> Movers {
        let mut changes: Vec<(usize, [Time; 2])> = self
            .waits(one)
            .zip(self.waits(other))
            .enumerate()
            .filter_map(|(job, (one, other))| Some((job, [one?, other?])))
            .collect();
        let measured = &self.ground.selection.measured;
        changes.retain(|(job, [one, other])| one != other && measured.contains(job));
        changes.sort_by_key(|&(_, [one, other])| other - one);
        let mover = |&(job, waits): &(usize, [Time; 2])| Mover {
            id: self.ground.selection.record(job).id.to_string(),
            width: self.ground.jobs[job].width,
            waits: waits.map(Time::secs),
        };
        Movers {
            gained: changes
                .iter()
                .take(MOVERS_LISTED)
                .filter(|(_, [one, other])| other < one)
                .map(mover)
                .collect(),
            lost: changes
                .iter()
                .rev()
                .take(MOVERS_LISTED)
                .filter(|(_, [one, other])| other > one)
                .map(mover)
                .collect(),
        }
    }

    pub fn span(&self, row: usize, from: f64, to: f64) -> SpanFigures {
        let (gantt, attempts) = (self.gantt(row), &self.schedule(row).attempts);
        let started = attempts.partition_point(|attempt| attempt.start.secs() < from)
            ..attempts.partition_point(|attempt| attempt.start.secs() <= to.max(from));
        let waits = || {
            attempts[started.clone()].iter().map(|attempt| {
                gantt.schedule.wait(&gantt.jobs[attempt.job.index()], attempt).secs()
            })
        };
        let (utilization, queue) = gantt.index.levels.by_column(&Viewport {
            from,
            to,
            columns: 1,
            bands: Vec::new(),
            max_bars: 0,
        });
        SpanFigures {
            utilization: utilization[0].into(),
            longest_queue: queue[0],
            started: started.len() as u32,
            backfilled: gantt.index.backfilled[started.clone()]
                .iter()
                .filter(|&&is_backfilled| is_backfilled)
                .count() as u32,
            mean_wait: (!started.is_empty()).then(|| waits().sum::<f64>() / started.len() as f64),
            max_wait: waits().reduce(f64::max),
            first_jobs: started
                .clone()
                .take(JOBS_LISTED)
                .map(|index| self.details(row, index))
                .collect(),
        }
    }
}
