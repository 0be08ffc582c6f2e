//! The jobs that both loops look at.
//!
//! A deep queue is mostly a few users' copies of a few jobs. Such copies keep their order among themselves whatever
//! happens to priorities, so they stand in one [`Line`], and only the lines are sorted.

mod line;
mod walk;

use gridloom_base::{JobId, Time};
pub(super) use line::{Aging, Entry, Line, Precedence, Terms};
use line::{Member, Rank};
use rustc_hash::FxHashMap;
pub(super) use walk::Walk;

pub(super) type LineIndex = usize;

#[derive(Clone, Default)]
pub(super) struct Queue {
    lines: Vec<Line>,
    /// The lines that have jobs, each under the rank of its first, in order.
    fronts: Vec<(Rank, LineIndex)>,
    /// The positions in `lines` that can be used again.
    unused: Vec<LineIndex>,
    /// The line that the next job with these terms joins, if it can.
    newest: FxHashMap<Terms, LineIndex>,
    lines_of_jobs: FxHashMap<JobId, Vec<LineIndex>>,
    /// The jobs that are still to be taken out. A walk goes by positions, so they stay until it is over.
    leavers: Vec<JobId>,
}

impl Queue {
    pub fn is_empty(&self) -> bool {
        self.fronts.is_empty()
    }

    /// The lines that have jobs, in the order of their first.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = (LineIndex, &Line)> {
        self.fronts.iter().map(|&(_, index)| (index, &self.lines[index]))
    }

    pub fn line(&self, index: LineIndex) -> &Line {
        &self.lines[index]
    }

    /// Every line's index is less than this.
    pub fn line_capacity(&self) -> usize {
        self.lines.len()
    }

    /// How many jobs are ahead of a whole line, of those whose terms `count`.
    pub fn count_ahead(&self, index: LineIndex, counts: impl Fn(&Terms) -> bool) -> usize {
        let front = self.lines[index].rank(0);
        let earlier = self.fronts.iter().take_while(|&&(rank, _)| rank < front);
        let counted =
            earlier.map(|&(_, other)| &self.lines[other]).filter(|line| counts(&line.terms));
        counted.map(|line| line.count_ahead_of(front)).sum()
    }

    /// A job's entry in the partition in which it comes first.
    pub fn entry_of(&self, job: JobId) -> Option<Entry> {
        let place_in = |&index: &LineIndex| Some((index, self.lines[index].position_of(job)?));
        let places = self.lines_of_jobs.get(&job)?.iter().filter_map(place_in);
        let (index, position) = places.min_by_key(|&(index, at)| self.lines[index].rank(at))?;
        Some(self.lines[index].entry(position))
    }

    /// `aging` is used only if the job begins a line.
    pub fn insert(&mut self, job: JobId, ages_from: Time, terms: Terms, aging: Aging) {
        let member = Member { job, ages_from };
        let newest = self.newest.get(&terms).copied();
        let index = match newest.filter(|&index| self.lines[index].can_end_with(member)) {
            Some(index) => {
                self.lines[index].members.push_back(member);
                index
            }
            None => self.begin_line(Line { terms, aging, members: [member].into() }),
        };
        self.lines_of_jobs.entry(job).or_default().push(index);
    }

    fn begin_line(&mut self, line: Line) -> LineIndex {
        let index = self.unused.pop().unwrap_or(self.lines.len());
        self.newest.insert(line.terms, index);
        match self.lines.get_mut(index) {
            Some(unused) => *unused = line,
            None => self.lines.push(line),
        }
        self.add_front(index);
        index
    }

    fn add_front(&mut self, index: LineIndex) {
        let front = (self.lines[index].rank(0), index);
        let position = self.fronts.partition_point(|other| *other < front);
        self.fronts.insert(position, front);
    }

    pub fn note_leaver(&mut self, job: JobId) {
        self.leavers.push(job);
    }

    pub fn remove_leavers(&mut self) {
        while let Some(job) = self.leavers.pop() {
            for index in self.lines_of_jobs.remove(&job).unwrap_or_default() {
                self.remove(job, index);
            }
        }
    }

    fn remove(&mut self, job: JobId, index: LineIndex) {
        let line = &mut self.lines[index];
        let Some(position) = line.position_of(job) else { return };
        let front = (line.rank(0), index);
        line.members.remove(position);
        if position > 0 {
            return;
        }
        self.fronts.remove(self.fronts.partition_point(|other| *other < front));
        if !line.members.is_empty() {
            self.add_front(index);
            return;
        }
        if self.newest.get(&line.terms) == Some(&index) {
            self.newest.remove(&line.terms);
        }
        self.unused.push(index);
    }

    /// It costs O(lines), as their order seldom changes much.
    pub fn update_priorities(&mut self, aging_of: impl Fn(&Terms) -> Aging) {
        for (rank, index) in &mut self.fronts {
            let line = &mut self.lines[*index];
            line.aging = aging_of(&line.terms);
            *rank = line.rank(0);
        }
        self.fronts.sort();
    }
}
