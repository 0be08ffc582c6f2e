//! Holds back a user's jobs beyond a limit, until earlier ones end.

use std::collections::VecDeque;
use std::sync::Arc;

use gridloom_base::JobId;

#[derive(Clone, Debug)]
pub struct UserLimits {
    /// The number of each job's user.
    pub users: Arc<[u32]>,
    /// For each user, the most jobs that may be queued or running, which is at least 1.
    pub limits: Vec<u32>,
}

pub(crate) struct UserLimiter {
    users: Arc<[u32]>,
    /// How many more jobs each user may have queued or running.
    room: Vec<u32>,
    /// Each user's jobs that are held back, in order of submit.
    held: Vec<VecDeque<JobId>>,
}

impl UserLimiter {
    pub fn new(UserLimits { users, limits }: &UserLimits) -> Self {
        Self {
            users: Arc::clone(users),
            room: limits.clone(),
            held: vec![VecDeque::new(); limits.len()],
        }
    }

    /// Says whether a new job may go on. If not, it is held back.
    pub fn admits(&mut self, job: JobId) -> bool {
        let user = self.users[job.index()] as usize;
        if self.room[user] == 0 {
            self.held[user].push_back(job);
            return false;
        }
        self.room[user] -= 1;
        true
    }

    /// Gives the held job, if any, that takes the place of one that has ended.
    pub fn successor(&mut self, ended: JobId) -> Option<JobId> {
        let user = self.users[ended.index()] as usize;
        let next = self.held[user].pop_front();
        if next.is_none() {
            self.room[user] += 1;
        }
        next
    }
}
