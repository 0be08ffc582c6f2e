//! Holds back a user's jobs beyond a limit, until earlier ones end.

use std::collections::VecDeque;
use std::sync::Arc;

use gridloom_base::JobId;

#[derive(Clone, Debug)]
pub struct UserLimits {
    /// By job.
    pub users: Arc<[u32]>,
    /// By user, the most jobs that may be queued or running. At least 1.
    pub limits: Vec<u32>,
}

pub(crate) struct Gate {
    /// Its limits count down as jobs pass.
    room: UserLimits,
    held: Vec<VecDeque<JobId>>,
}

impl Gate {
    pub fn new(limits: &UserLimits) -> Self {
        Self { held: vec![VecDeque::new(); limits.limits.len()], room: limits.clone() }
    }

    pub fn lets_through(&mut self, job: JobId) -> bool {
        let user = self.room.users[job.index()] as usize;
        let has_room = self.room.limits[user] > 0;
        if has_room {
            self.room.limits[user] -= 1
        } else {
            self.held[user].push_back(job)
        }
        has_room
    }

    /// The job that takes the place of one that has ended.
    pub fn successor(&mut self, ended: JobId) -> Option<JobId> {
        let user = self.room.users[ended.index()] as usize;
        let next = self.held[user].pop_front();
        self.room.limits[user] += u32::from(next.is_none());
        next
    }
}
