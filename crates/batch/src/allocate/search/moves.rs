//! The changes that the search tries.

use gridloom_base::JobId;
use gridloom_base::random::Random;
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::landscape::Landscape;
use crate::allocate::Allocation;

/// Shares of each kind of move.
const SWAPS_ACROSS: f64 = 0.6;
const SWAPS_WITHIN: f64 = 0.3;
const SHIFTS_TO_ANY_PLACE: f64 = 0.4;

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
    /// Changes a job's site, if the draw allows it.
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
            let elsewhere = (0..landscape.sizes.len())
                .filter(|&site| site != one.site && landscape.fits(one.job, site));
            Some(Self::Shift(one, elsewhere.choose(random)?))
        }
    }

    pub fn within(one: Located, allocation: &Allocation, random: &mut Random) -> Self {
        let queue = &allocation[one.site];
        match random.random_bool(SWAPS_WITHIN) {
            true => Self::Swap(
                one,
                Located {
                    job: queue[near(position(allocation, one), queue.len() - 1, random)],
                    ..one
                },
            ),
            false => Self::Shift(one, one.site),
        }
    }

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
                let (here, there) = (position(allocation, one), position(allocation, other));
                (allocation[one.site][here], allocation[other.site][there]) = (other.job, one.job);
            }
            Self::Shift(one, site) => {
                let from = position(allocation, one);
                allocation[one.site].remove(from);
                let queue = &mut allocation[site];
                let by_work = || {
                    queue
                        .iter()
                        .filter(|&&job| landscape.work(job) < landscape.work(one.job))
                        .count()
                };
                let place = match random.random_bool(SHIFTS_TO_ANY_PLACE) {
                    true => random.random_range(0..=queue.len()),
                    false if site == one.site => near(from, queue.len(), random),
                    false => by_work(),
                };
                queue.insert(place, one.job);
            }
        }
    }
}

fn position(allocation: &Allocation, Located { job, site }: Located) -> usize {
    allocation[site].iter().position(|&other| other == job).expect("a job is at its site")
}

/// From 0 to `last`, and the nearer to `from` the likelier.
pub(super) fn near(from: usize, last: usize, random: &mut Random) -> usize {
    let doublings = random.random_range(0..=last.max(1).ilog2());
    let reach = random.random_range(1_usize << doublings..2 << doublings);
    if (random.random() && from > 0) || from == last {
        from.saturating_sub(reach)
    } else {
        (from + reach).min(last)
    }
}
