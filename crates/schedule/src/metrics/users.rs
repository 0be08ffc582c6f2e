//! Each user's mean bounded slowdown, from which the metrics of fairness follow.

use gridloom_jobs::Workload;

use super::totals::divide;

/// Sums the slowdowns of each user's jobs, in each group of jobs.
pub(super) struct UserSlowdowns<'a> {
    user_of: Box<dyn Fn(usize) -> usize + 'a>,
    users: Vec<User>,
}

struct User {
    /// The jobs of a log that name no user are not one user's.
    is_named: bool,
    /// These are sorted by group. A table of all users and all groups could be too large to hold.
    sums: Vec<GroupSum>,
}

struct GroupSum {
    group: usize,
    jobs: u32,
    slowdowns: f64,
}

impl<'a> UserSlowdowns<'a> {
    /// There are none if no job has a user. In a mix, each log has users of its own.
    pub fn of(workload: &'a Workload) -> Option<Self> {
        let (names, user_of) = workload.groups(|labels| (labels.user, labels.log));
        let user = |(name, _): &(&str, &str)| User { is_named: !name.is_empty(), sums: Vec::new() };
        let users: Vec<User> = names.iter().map(user).collect();
        users.iter().any(|user| user.is_named).then(|| Self { user_of: Box::new(user_of), users })
    }

    #[inline]
    pub fn add_job(&mut self, job: usize, group: usize, slowdown: f64) {
        let sums = &mut self.users[(self.user_of)(job)].sums;
        match sums.binary_search_by_key(&group, |sum| sum.group) {
            Ok(place) => {
                sums[place].jobs += 1;
                sums[place].slowdowns += slowdown;
            }
            Err(place) => sums.insert(place, GroupSum { group, jobs: 1, slowdowns: slowdown }),
        }
    }

    /// Gives each user's mean in each group in which that user has a job, with the group.
    pub fn means(&self) -> impl Iterator<Item = (usize, f64)> {
        let sums = self.users.iter().filter(|user| user.is_named).flat_map(|user| &user.sums);
        sums.map(|sum| (sum.group, sum.slowdowns / f64::from(sum.jobs)))
    }
}

/// The users' mean slowdowns in one group of jobs.
#[derive(Clone, Default)]
pub(super) struct UserMeans {
    count: u32,
    sum: f64,
    sum_of_squares: f64,
    highest: f64,
}

impl UserMeans {
    pub fn add(&mut self, mean: f64) {
        self.count += 1;
        self.sum += mean;
        self.sum_of_squares += mean * mean;
        self.highest = self.highest.max(mean);
    }

    /// The index of Jain, Chiu and Hawe.
    pub fn fairness(&self) -> Option<f64> {
        let index = divide(self.sum * self.sum, f64::from(self.count) * self.sum_of_squares)?;
        // Rounding can lift the index of equal means a hair above its bound.
        Some(index.min(1.0))
    }

    pub fn worst(&self) -> Option<f64> {
        (self.count > 0).then_some(self.highest)
    }
}
