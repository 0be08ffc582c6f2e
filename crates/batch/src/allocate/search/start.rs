//! Allocations built by rule, from which the search sets out.

use gridloom_base::JobId;

use super::landscape::Landscape;
use crate::allocate::Allocation;

/// A job is urgent if its run time is more than the share `urgent` of its site's load, and otherwise large if it is
/// more than the share `large`.
#[derive(Clone, Copy)]
pub(super) struct Rule {
    urgent: f64,
    large: f64,
}

/// The rules that the search tries. The last is best for turnaround alone.
pub(super) const RULES: [Rule; 6] = [
    Rule { urgent: 0.3, large: 0.1 },
    Rule { urgent: 0.3, large: 0.3 },
    Rule { urgent: 0.3, large: 0.03 },
    Rule { urgent: 0.15, large: 0.05 },
    Rule { urgent: 0.5, large: 0.2 },
    Rule { urgent: f64::INFINITY, large: f64::INFINITY },
];

/// The parts of a queue, from its head on.
#[derive(PartialEq, PartialOrd)]
enum Part {
    Urgent,
    Small,
    Large,
}

/// The most constrained and largest jobs are placed first, each at the site that it leaves least
/// loaded. A queue then has its urgent jobs; its small ones, least work first, for turnaround; and
/// its large ones, longest first, for makespan.
pub(super) fn build(landscape: &Landscape, rule: Rule) -> Allocation {
    let sites = 0..landscape.sites.len();
    let choices = |job: JobId| sites.clone().filter(move |&site| landscape.fits(job, site));
    let mut order: Vec<JobId> = landscape.jobs.iter().rev().copied().collect();
    order.sort_by_cached_key(|&job| choices(job).count());

    let mut allocation = vec![Vec::new(); sites.len()];
    let mut loads = vec![0.0; sites.len()];
    for job in order {
        let load_with =
            |site: usize| loads[site] + landscape.work(job) / landscape.sites[site].power();
        // A long job ends late on a slow site, however light the load there is.
        let end = |site: usize| load_with(site).max(run_time_at(landscape, job, site));
        let site = choices(job)
            .min_by(|&a, &b| end(a).total_cmp(&end(b)).then(load_with(a).total_cmp(&load_with(b))))
            .expect("the job fits");
        loads[site] = load_with(site);
        allocation[site].push(job);
    }
    for (site, (queue, load)) in allocation.iter_mut().zip(loads).enumerate() {
        let key = |job: JobId| {
            let share = run_time_at(landscape, job, site) / load;
            if share > rule.urgent {
                (Part::Urgent, -share)
            } else if share > rule.large {
                (Part::Large, -share)
            } else {
                (Part::Small, landscape.work(job))
            }
        };
        queue.sort_by(|&a, &b| key(a).partial_cmp(&key(b)).expect("no key is NaN"));
    }
    allocation
}

fn run_time_at(landscape: &Landscape, job: JobId, site: usize) -> f64 {
    landscape.run_time(job) / landscape.sites[site].speed.factor()
}
