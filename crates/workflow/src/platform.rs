//! The nodes and links that a workflow runs on, as listed or drawn at random.

use gridloom_base::random::{self, Random, Stream};
use gridloom_schema::Span;
use gridloom_schema::limits::LEAST_SPEED;
use gridloom_schema::scenario::{self, Hardware, Link, Node};
use rand::RngExt;

/// One direction of a link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Channel {
    pub bandwidth: f64,
    pub failure_rate: f64,
}

/// This marks a channel that the workflow's file does not list, until it is drawn.
const UNLISTED: Channel = Channel { bandwidth: 0.0, failure_rate: 0.0 };

/// Fully connected nodes.
#[derive(Clone, Debug, PartialEq)]
pub struct Platform {
    pub nodes: Vec<Node>,
    /// There is a channel for each ordered pair of nodes, at its `channel_index`.
    channels: Vec<Channel>,
}

impl Platform {
    /// A platform whose channels are all alike.
    pub fn uniform(nodes: Vec<Node>, channel: Channel) -> Self {
        Self { channels: vec![channel; nodes.len() * nodes.len()], nodes }
    }

    /// Makes the platform of a run. What `settings` says comes first, then what the workflow's file lists in `own`, and
    /// the rest is drawn from `usual`. More nodes leave the earlier ones, and their links, as they were.
    pub fn draw(
        settings: &scenario::Platform,
        own: &scenario::Platform,
        usual: Hardware,
        seed: u64,
    ) -> Self {
        let nodes = draw_nodes(settings, own, &usual, seed);
        let mut platform = Self::uniform(nodes, UNLISTED);
        for &link in &own.links {
            if (link.a.max(link.b) as usize) < platform.nodes.len() {
                platform.set(link);
            }
        }
        platform.draw_links(settings, &usual, seed);
        for &link in &settings.links {
            platform.set(link);
        }
        platform
    }

    /// Draws every link. One that is already listed keeps each figure for which there is no setting.
    fn draw_links(&mut self, settings: &scenario::Platform, usual: &Hardware, seed: u64) {
        let mut random = random::stream(seed, Stream::Links);
        let bandwidths = settings.bandwidth.unwrap_or(usual.bandwidth);
        let mtbf = settings.link_mtbf.map_or(usual.link_mtbf, Span::secs);
        for a in 0..self.nodes.len() {
            for b in 0..a {
                let mut bandwidth =
                    random::draw(bandwidths, &mut random).max(LEAST_SPEED) * usual.data_unit;
                let mut failure_rate = draw_failure_rate(mtbf, &mut random);
                let listed = self.channel(a, b);
                if listed != UNLISTED {
                    if settings.bandwidth.is_none() {
                        bandwidth = listed.bandwidth;
                    }
                    if settings.link_mtbf.is_none() {
                        failure_rate = listed.failure_rate;
                    }
                }
                self.set(Link { a: a as u32, b: b as u32, bandwidth, failure_rate });
            }
        }
    }

    pub fn remove_failures(&mut self) {
        for node in &mut self.nodes {
            node.failure_rate = 0.0;
        }
        for channel in &mut self.channels {
            channel.failure_rate = 0.0;
        }
    }

    pub fn can_fail(&self) -> bool {
        self.nodes.iter().any(|node| node.failure_rate > 0.0)
            || self.links().any(|link| link.failure_rate > 0.0)
    }

    /// The time that one unit of data takes to cross a link, as a mean over the links.
    pub fn mean_seconds_per_datum(&self) -> f64 {
        let nodes = self.nodes.len();
        let links = (nodes * (nodes - 1) / 2).max(1) as f64;
        self.links().map(|link| 1.0 / link.bandwidth).sum::<f64>() / links
    }

    /// Sets both directions of a link.
    pub fn set(&mut self, Link { a, b, bandwidth, failure_rate }: Link) {
        for (from, to) in [(a, b), (b, a)] {
            let index = self.channel_index(from as usize, to as usize);
            self.channels[index] = Channel { bandwidth, failure_rate };
        }
    }

    /// A number for each channel, such that the channels into one node are adjacent.
    pub(crate) fn channel_index(&self, from: usize, to: usize) -> usize {
        to * self.nodes.len() + from
    }

    pub fn channel(&self, from: usize, to: usize) -> Channel {
        self.channels[self.channel_index(from, to)]
    }

    /// One link for each pair of nodes.
    pub fn links(&self) -> impl Iterator<Item = Link> {
        (0..self.nodes.len()).flat_map(move |b| {
            (0..b).map(move |a| {
                let Channel { bandwidth, failure_rate } = self.channel(a, b);
                Link { a: a as u32, b: b as u32, bandwidth, failure_rate }
            })
        })
    }
}

/// Draws every node. One that the file lists keeps each figure for which there is no setting. Listed nodes take their
/// draws too, so that listing one does not change the others.
fn draw_nodes(
    settings: &scenario::Platform,
    own: &scenario::Platform,
    usual: &Hardware,
    seed: u64,
) -> Vec<Node> {
    let count = settings.size().or(own.size()).unwrap_or(usual.nodes) as usize;
    let mut random = random::stream(seed, Stream::Nodes);
    let speeds = settings.speed.unwrap_or(usual.speed);
    let mtbf = settings.node_mtbf.map_or(usual.node_mtbf, Span::secs);
    let mut nodes = Vec::with_capacity(count);
    for index in 0..count {
        let mut speed = random::draw(speeds, &mut random).max(LEAST_SPEED);
        let mut failure_rate = draw_failure_rate(mtbf, &mut random);
        let mut cores = settings.cores.unwrap_or(1);
        if let Some(listed) = own.nodes.get(index) {
            cores = settings.cores.unwrap_or(listed.cores);
            if settings.speed.is_none() {
                speed = listed.speed;
            }
            if settings.node_mtbf.is_none() {
                failure_rate = listed.failure_rate;
            }
        }
        nodes.push(settings.nodes.get(index).copied().unwrap_or(Node {
            speed,
            failure_rate,
            cores,
        }));
    }
    nodes
}

/// A rate of one to nine fifths of the mean, as in the paper. `mtbf` is the mean time between failures, in seconds.
fn draw_failure_rate(mtbf: f64, random: &mut Random) -> f64 {
    f64::from(random.random_range(1..=9_u32)) / (5.0 * mtbf)
}
