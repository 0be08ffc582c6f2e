//! Ranked jobs, kept so that neither the first in line nor the first that fits a room needs a scan.
//!
//! For backfilling, jobs of one width share a lane. A search looks at each lane that is narrow enough.

use super::Room;
use super::ranked_list::{By, Entry, RankedList};

struct Lane {
    width: u32,
    jobs: RankedList,
}

pub(super) struct Index {
    line: RankedList,
    /// There is one for each width that is queued, narrowest first.
    lanes: Vec<Lane>,
    /// The lists of lanes that have become empty, which keep their memory for the next.
    spare_lists: Vec<RankedList>,
}

impl Index {
    pub fn new() -> Self {
        Self { line: RankedList::new(By::Line), lanes: Vec::new(), spare_lists: Vec::new() }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.line.iter()
    }

    pub fn has_width_within(&self, free: u32) -> bool {
        self.lanes.first().is_some_and(|lane| lane.width <= free)
    }

    /// The job that follows `current` in line, or the first.
    pub fn next_in_line(&self, current: Option<&Entry>) -> Option<Entry> {
        match current {
            Some(current) => self.line.first_after(current.key(By::Line)).copied(),
            None => self.line.first().copied(),
        }
    }

    /// The first job that fits the room, in the order for backfilling.
    pub fn first_that_fits(&self, room: Room<'_>) -> Option<Entry> {
        let with_room = self.lanes.iter().map_while(|lane| Some((lane, room(lane.width)?)));
        let first_of_each = with_room.filter_map(|(lane, longest)| lane.jobs.first_within(longest));
        first_of_each.min_by_key(|entry| entry.key(By::Backfill)).copied()
    }

    /// Where the lane of this width is, or would go.
    fn lane_index(&self, width: u32) -> usize {
        self.lanes.partition_point(|lane| lane.width < width)
    }

    pub fn insert(&mut self, entry: Entry) {
        let width = entry.job.width;
        let index = self.lane_index(width);
        if self.lanes.get(index).is_none_or(|lane| lane.width != width) {
            let jobs = self.spare_lists.pop().unwrap_or_else(|| RankedList::new(By::Backfill));
            self.lanes.insert(index, Lane { width, jobs });
        }
        self.lanes[index].jobs.insert(entry);
        self.line.insert(entry);
    }

    pub fn remove(&mut self, entry: &Entry) {
        let index = self.lane_index(entry.job.width);
        self.lanes[index].jobs.remove(entry);
        if self.lanes[index].jobs.first().is_none() {
            self.spare_lists.push(self.lanes.remove(index).jobs);
        }
        self.line.remove(entry);
    }
}
