//! Queued jobs in one order, in short blocks. Each block knows its shortest job, so a search can skip it.

use gridloom_base::Time;

use super::order::Rank;
use crate::Waiting;

const LONGEST_BLOCK: usize = 64;

/// The orders in which a queue is kept.
#[derive(Clone, Copy)]
pub(super) enum By {
    Line,
    Backfill,
    /// The job that must be ranked again first comes first.
    Review,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub job: Waiting,
    /// It counts the arrivals, and breaks ties.
    pub turn: u64,
    /// There is one for each order, as [`By`] lists them.
    pub ranks: [Rank; 3],
}

impl Entry {
    /// Packs a rank and the turn into one number, which compares without a branch.
    pub fn key(&self, by: By) -> u128 {
        u128::from(self.ranks[by as usize]) << 64 | u128::from(self.turn)
    }
}

struct Block {
    entries: Vec<Entry>,
    shortest: Time,
}

impl Block {
    fn new(entries: Vec<Entry>) -> Self {
        Self { shortest: shortest_of(&entries), entries }
    }
}

fn shortest_of(entries: &[Entry]) -> Time {
    entries.iter().map(|entry| entry.job.estimate).min().unwrap_or(Time::MAX)
}

pub(super) struct RankedList {
    by: By,
    /// There is always a block, and only a sole block can be empty.
    blocks: Vec<Block>,
    shortest: Time,
}

impl RankedList {
    pub fn new(by: By) -> Self {
        Self { by, blocks: vec![Block::new(Vec::new())], shortest: Time::MAX }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.blocks.iter().flat_map(|block| &block.entries)
    }

    pub fn first(&self) -> Option<&Entry> {
        self.blocks[0].entries.first()
    }

    /// The first job whose key is above this one.
    pub fn first_after(&self, key: u128) -> Option<&Entry> {
        let (block, place) = self.place(key + 1);
        self.blocks[block]
            .entries
            .get(place)
            .or_else(|| self.blocks.get(block + 1)?.entries.first())
    }

    /// The first job that is believed to be no longer than this.
    #[inline]
    pub fn first_within(&self, length: Time) -> Option<&Entry> {
        if self.shortest > length {
            return None;
        }
        let block = self.blocks.iter().find(|block| block.shortest <= length)?;
        block.entries.iter().find(|entry| entry.job.estimate <= length)
    }

    /// Gives the block in which a key belongs, and its place there.
    fn place(&self, key: u128) -> (usize, usize) {
        let block = self.blocks[1..].partition_point(|block| block.entries[0].key(self.by) <= key);
        (block, self.blocks[block].entries.partition_point(|entry| entry.key(self.by) < key))
    }

    pub fn insert(&mut self, entry: Entry) {
        let (index, place) = self.place(entry.key(self.by));
        let block = &mut self.blocks[index];
        block.entries.insert(place, entry);
        block.shortest = block.shortest.min(entry.job.estimate);
        self.shortest = self.shortest.min(entry.job.estimate);
        if block.entries.len() > LONGEST_BLOCK {
            let later = Block::new(block.entries.split_off(LONGEST_BLOCK / 2));
            block.shortest = shortest_of(&block.entries);
            self.blocks.insert(index + 1, later);
        }
    }

    /// The entry must be in the list.
    pub fn remove(&mut self, entry: &Entry) {
        let (index, place) = self.place(entry.key(self.by));
        let block = &mut self.blocks[index];
        block.entries.remove(place);
        if entry.job.estimate > block.shortest {
            return;
        }
        block.shortest = shortest_of(&block.entries);
        let was_the_shortest =
            entry.job.estimate == self.shortest && block.shortest > self.shortest;
        if block.entries.is_empty() && self.blocks.len() > 1 {
            self.blocks.remove(index);
        }
        if was_the_shortest {
            self.shortest =
                self.blocks.iter().map(|block| block.shortest).fold(Time::MAX, Time::min);
        }
    }
}
