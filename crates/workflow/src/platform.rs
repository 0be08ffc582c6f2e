use gridloom_base::random::{self, Random, Stream};
use gridloom_schema::Span;
use gridloom_schema::limits::LEAST_SPEED;
use gridloom_schema::scenario::{self, Distribution, Hardware, Link, Node};
use rand::RngExt;

/// One direction of a link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Channel {
    pub bandwidth: f64,
    pub failure_rate: f64,
}

/// Fully connected nodes.
#[derive(Clone, Debug, PartialEq)]
pub struct Platform {
    pub nodes: Vec<Node>,
    channels: Vec<Channel>,
}

impl Platform {
    pub fn uniform(nodes: Vec<Node>, channel: Channel) -> Self {
        Self { channels: vec![channel; nodes.len() * nodes.len()], nodes }
    }

    /// `own` is what the workflow's file lists. More nodes leave the earlier ones, and their links, as they were.
    pub fn draw(
        settings: &scenario::Platform,
        own: &scenario::Platform,
        usual: Hardware,
        seed: u64,
    ) -> Self {
        let count = settings.size().or(own.size()).unwrap_or(usual.nodes) as usize;
        let [mut node_draws, mut link_draws] =
            [Stream::Nodes, Stream::Links].map(|stream| random::stream(seed, stream));
        let speeds = Draws {
            amount: (settings.speed, usual.speed),
            unit: 1.0,
            mtbf: (settings.node_mtbf, usual.node_mtbf),
        };
        let node = |index: usize| {
            let (speed, failure_rate) = speeds.next(
                own.nodes.get(index).map(|node| (node.speed, node.failure_rate)),
                &mut node_draws,
            );
            settings.nodes.get(index).copied().unwrap_or(Node { speed, failure_rate })
        };
        let unlisted = Channel { bandwidth: 0.0, failure_rate: 0.0 };
        let mut platform = Self::uniform((0..count).map(node).collect(), unlisted);

        let bandwidths = Draws {
            amount: (settings.bandwidth, usual.bandwidth),
            unit: usual.data_unit,
            mtbf: (settings.link_mtbf, usual.link_mtbf),
        };
        own.links
            .iter()
            .filter(|link| (link.a.max(link.b) as usize) < count)
            .for_each(|&link| platform.set(link));
        for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let listed = Some(platform.channel(a, b)).filter(|&channel| channel != unlisted);
            let (bandwidth, failure_rate) = bandwidths.next(
                listed.map(|channel| (channel.bandwidth, channel.failure_rate)),
                &mut link_draws,
            );
            platform.set(Link { a: a as u32, b: b as u32, bandwidth, failure_rate });
        }
        settings.links.iter().for_each(|&link| platform.set(link));
        platform
    }

    pub fn set(&mut self, Link { a, b, bandwidth, failure_rate }: Link) {
        for index in
            [self.channel_index(a as usize, b as usize), self.channel_index(b as usize, a as usize)]
        {
            self.channels[index] = Channel { bandwidth, failure_rate };
        }
    }

    /// Those into one node are adjacent.
    pub(crate) fn channel_index(&self, from: usize, to: usize) -> usize {
        to * self.nodes.len() + from
    }

    pub fn channel(&self, from: usize, to: usize) -> Channel {
        self.channels[self.channel_index(from, to)]
    }

    pub fn links(&self) -> impl Iterator<Item = Link> {
        (0..self.nodes.len()).flat_map(move |b| {
            (0..b).map(move |a| {
                let Channel { bandwidth, failure_rate } = self.channel(a, b);
                Link { a: a as u32, b: b as u32, bandwidth, failure_rate }
            })
        })
    }
}

/// Each pair is the setting, if there is one, and the usual value.
struct Draws {
    amount: (Option<Distribution>, Distribution),
    unit: f64,
    mtbf: (Option<Span>, f64),
}

impl Draws {
    /// A speed or bandwidth, and a failure rate of one to nine fifths of the mean, as in the paper.
    fn next(&self, listed: Option<(f64, f64)>, random: &mut Random) -> (f64, f64) {
        let amount = random::draw(self.amount.0.unwrap_or(self.amount.1), random).max(LEAST_SPEED)
            * self.unit;
        let rate = f64::from(random.random_range(1..=9_u32))
            / (5.0 * self.mtbf.0.map_or(self.mtbf.1, Span::secs));
        (
            listed.filter(|_| self.amount.0.is_none()).map_or(amount, |own| own.0),
            listed.filter(|_| self.mtbf.0.is_none()).map_or(rate, |own| own.1),
        )
    }
}
