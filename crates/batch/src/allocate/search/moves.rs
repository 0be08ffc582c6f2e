//! The changes to an allocation that the search tries.

use gridloom_base::JobId;
use gridloom_base::random::Random;
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::landscape::Landscape;
use crate::allocate::Allocation;

/// This share of the moves across sites are swaps, and the rest are shifts.
const SWAPS_ACROSS: f64 = 0.6;
/// This share of the moves within a queue are swaps.
const SWAPS_WITHIN: f64 = 0.3;
/// This share of the shifts go to any place in the queue, rather than to a likely one.
const SHIFTS_TO_ANY_PLACE: f64 = 0.4;

/// A job and the site whose queue it is in.
#[derive(Clone, Copy)]
pub(super) struct Located {
    pub job: JobId,
    pub site: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Move {
    /// Two jobs trade places, in one queue or across two.
    Swap(Located, Located),
    /// A job goes to a new place at this site, which may be its own.
    Shift(Located, usize),
}

impl Move {
    /// Draws a move to another site for the job at `rank` in the landscape's jobs, unless what is drawn does not fit.
    pub fn across(
        landscape: &Landscape,
        rank: usize,
        site_of: &[usize],
        random: &mut Random,
    ) -> Option<Self> {
        let locate = |job: JobId| Located { job, site: site_of[job.index()] };
        let one = locate(landscape.jobs[rank]);
        if random.random_bool(SWAPS_ACROSS) {
            let other = locate(landscape.draw_similar(rank, random));
            let both_fit =
                landscape.fits(one.job, other.site) && landscape.fits(other.job, one.site);
            (both_fit && one.site != other.site).then_some(Self::Swap(one, other))
        } else {
            let elsewhere = (0..landscape.sites.len())
                .filter(|&site| site != one.site && landscape.fits(one.job, site));
            Some(Self::Shift(one, elsewhere.choose(random)?))
        }
    }

    /// Draws a move that keeps a job in its queue.
    pub fn within(one: Located, allocation: &Allocation, random: &mut Random) -> Self {
        if random.random_bool(SWAPS_WITHIN) {
            let queue = &allocation[one.site];
            let nearby = near(position(allocation, one), queue.len() - 1, random);
            Self::Swap(one, Located { job: queue[nearby], site: one.site })
        } else {
            Self::Shift(one, one.site)
        }
    }

    /// The site that the job leaves and the one that it goes to, which may be the same.
    pub fn sites(self) -> [usize; 2] {
        match self {
            Self::Swap(one, other) => [one.site, other.site],
            Self::Shift(one, site) => [one.site, site],
        }
    }

    /// The work that passes from the first of its sites to the second, in one world.
    pub fn work_passed(self, landscape: &Landscape, world: usize) -> f64 {
        match self {
            Self::Swap(one, other) => {
                landscape.work_in(one.job, world) - landscape.work_in(other.job, world)
            }
            Self::Shift(one, _) => landscape.work_in(one.job, world),
        }
    }

    pub fn apply(self, landscape: &Landscape, allocation: &mut Allocation, random: &mut Random) {
        match self {
            Self::Swap(one, other) => {
                let here = position(allocation, one);
                let there = position(allocation, other);
                allocation[one.site][here] = other.job;
                allocation[other.site][there] = one.job;
            }
            Self::Shift(one, site) => {
                let from = position(allocation, one);
                allocation[one.site].remove(from);
                let queue = &mut allocation[site];
                let place = if random.random_bool(SHIFTS_TO_ANY_PLACE) {
                    random.random_range(0..=queue.len())
                } else if site == one.site {
                    near(from, queue.len(), random)
                } else {
                    // This is the job's place if the queue had the least work first.
                    queue
                        .iter()
                        .filter(|&&job| landscape.work(job) < landscape.work(one.job))
                        .count()
                };
                queue.insert(place, one.job);
            }
        }
    }
}

fn position(allocation: &Allocation, Located { job, site }: Located) -> usize {
    allocation[site].iter().position(|&other| other == job).expect("a job is at its site")
}

/// Draws an index from 0 to `last`. The nearer it is to `from`, the likelier it is.
pub(super) fn near(from: usize, last: usize, random: &mut Random) -> usize {
    let doublings = random.random_range(0..=last.max(1).ilog2());
    let reach = random.random_range(1_usize << doublings..2 << doublings);
    let goes_down = (random.random() && from > 0) || from == last;
    if goes_down { from.saturating_sub(reach) } else { (from + reach).min(last) }
}
