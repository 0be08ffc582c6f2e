use std::collections::VecDeque;

use super::{Pass, Queue};
use crate::job::Waiting;

#[derive(Default)]
pub(super) struct Fcfs(VecDeque<Waiting>);

impl Queue for Fcfs {
    fn push(&mut self, job: Waiting) {
        self.0.push_back(job);
    }

    fn pass(&mut self, pass: &mut Pass<'_>) {
        while let Some(head) = self.0.pop_front_if(|head| pass.fits(head)) {
            pass.start(head);
        }
    }

    fn list(&self, into: &mut Vec<Waiting>) {
        into.extend(&self.0);
    }
}
