//! The plain twin of the engine.

use gridloom_base::Time;
use gridloom_base::random::{self, Random, Stream};
use gridloom_batch::{Job, Outcome, ProcessorMap, Schedule, Setup};
use gridloom_schema::Overrun;

use super::twin_broker::score;
use super::twin_site::Site;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    pub site: usize,
    pub start: Time,
    pub finish: Time,
    pub killed: bool,
    pub processors: Vec<u32>,
}

/// Each job's placement, or `None` if it is rejected.
pub fn simulate(jobs: &[Job], setup: &Setup) -> Vec<Option<Placement>> {
    let mut sites: Vec<Site<'_>> = setup.sizes.iter().map(|&size| Site::new(jobs, size)).collect();
    let mut random = random::stream(setup.seed, Stream::Broker);
    let mut placed: Vec<Option<Placement>> = vec![None; jobs.len()];
    let mut owners: Vec<Option<usize>> = vec![None; setup.sizes.iter().sum::<u32>() as usize];
    let mut next = 0;
    loop {
        let finish = |job: usize| placed[job].as_ref().expect("a running job is placed").finish;
        let finishes = sites.iter().flat_map(|site| &site.running).map(|&(job, _)| finish(job));
        let Some(now) = finishes.chain(jobs.get(next).map(|job| job.submit)).min() else {
            return placed;
        };

        let mut touched: Vec<bool> = Vec::new();
        for site in &mut sites {
            touched.push(site.running.iter().any(|&(job, _)| finish(job) == now));
            site.running.retain(|&(job, _)| finish(job) > now);
        }
        for owner in &mut owners {
            owner.take_if(|job| finish(*job) == now);
        }

        while jobs.get(next).is_some_and(|job| job.submit == now) {
            if let Some(chosen) = choose(&sites, next, setup, &mut random) {
                sites[chosen].queue.push(next);
                touched[chosen] = true;
            }
            next += 1;
        }

        for (index, site) in sites.iter_mut().enumerate().filter(|(index, _)| touched[*index]) {
            for job in site.pass(setup.strategy.local(), now) {
                let Job { run, estimate, width, .. } = jobs[job];
                let killed = setup.overrun == Overrun::Kill && run > estimate;
                let finish = now + if killed { estimate } else { run };
                let lowest: u32 = setup.sizes[..index].iter().sum();
                let free = (lowest..).filter(|&number| owners[number as usize].is_none());
                let processors: Vec<u32> = free.take(width as usize).collect();
                processors.iter().for_each(|&number| owners[number as usize] = Some(job));
                placed[job] =
                    Some(Placement { site: index, start: now, finish, killed, processors });
            }
        }
    }
}

fn choose(sites: &[Site<'_>], job: usize, setup: &Setup, random: &mut Random) -> Option<usize> {
    let wide_enough: Vec<usize> = (0..sites.len())
        .filter(|&index| sites[index].size >= sites[index].jobs[job].width)
        .collect();
    if wide_enough.len() <= 1 {
        return wide_enough.first().copied();
    }
    let scored = wide_enough.into_iter().map(|index| {
        let site = &sites[index];
        (index, score(site, job, site.jobs[job].submit, setup.strategy, random))
    });
    scored.min_by(|(_, a), (_, b)| (a.0 * b.1).cmp(&(b.0 * a.1))).map(|(index, _)| index)
}

/// The engine's schedule in the twin's form.
pub fn placements(jobs: &[Job], sizes: &[u32], schedule: &Schedule) -> Vec<Option<Placement>> {
    let processors = ProcessorMap::new(jobs, sizes, schedule);
    let mut placed = vec![None; jobs.len()];
    for (index, attempt) in schedule.attempts.iter().enumerate() {
        placed[attempt.job.index()] = Some(Placement {
            site: attempt.site.index(),
            start: attempt.start,
            finish: attempt.finish,
            killed: attempt.outcome == Outcome::Killed,
            processors: processors.of(index).iter().flat_map(|&(low, high)| low..high).collect(),
        });
    }
    placed
}
