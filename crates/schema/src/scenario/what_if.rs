//! Changes to set beside a baseline, and the limits that an operator can set.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use gridloom_base::text;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Grid, Site};
use crate::{Named, Span, Strategy};

/// A change is written `processors=+25%`, or `policy=SJBF&wall-limit=1d` for several things at once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Change {
    pub processors: Option<Resize>,
    pub policy: Option<Strategy>,
    pub wall_limit: Option<Span>,
    pub user_limit: Option<UserLimit>,
}

named_enum! {
    /// What a what-if can change.
    Lever, "change" {
        Processors = "processors": "The grid's size, such as 512, +64 or -25%.",
        Policy = "policy" | "strategy": "The strategy, such as SJBF.",
        WallLimit = "wall-limit": "The time after which any job is killed, such as 24h.",
        UserLimit = "user-limit": "The most jobs that one user may have queued or running, or recorded.",
    }
}

impl Change {
    /// The grid after this change. `grid` must list its sites, which all grow or shrink in proportion.
    pub fn applied_to(&self, grid: &Grid) -> Grid {
        Grid {
            sites: match self.processors {
                Some(resize) => resize.applied_to(&grid.sites),
                None => grid.sites.clone(),
            },
            wall_limit: self.wall_limit.or(grid.wall_limit),
            user_limit: self.user_limit.or(grid.user_limit),
            ..grid.clone()
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        for lever in Lever::ALL {
            let value = match lever {
                Lever::Processors => self.processors.map(|resize| resize.to_string()),
                Lever::Policy => self.policy.map(|strategy| strategy.to_string()),
                Lever::WallLimit => self.wall_limit.map(|limit| limit.to_string()),
                Lever::UserLimit => self.user_limit.map(|limit| limit.to_string()),
            };
            if let Some(value) = value {
                parts.push(format!("{lever}={value}"));
            }
        }
        f.write_str(&parts.join("&"))
    }
}

impl FromStr for Change {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let mut change = Self::default();
        for part in typed.split('&') {
            let (lever, value) = part.split_once('=').ok_or(
                "Write a change as processors=+25%, policy=SJBF, wall-limit=24h or user-limit=4.",
            )?;
            match lever.parse()? {
                Lever::Processors => change.processors = Some(value.parse()?),
                Lever::Policy => change.policy = Some(value.parse()?),
                Lever::WallLimit => change.wall_limit = Some(value.parse()?),
                Lever::UserLimit => change.user_limit = Some(value.parse()?),
            }
        }
        Ok(change)
    }
}

serde_as_text!(Change);

/// A change to the number of processors in a whole grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resize {
    To(u32),
    By(i32),
    ByPercent(f64),
}

impl Resize {
    /// Shares out the new total by the method of largest remainders, so that the sites add up to it.
    /// A tie goes to the site listed first.
    fn applied_to(self, sites: &[Site]) -> Vec<Site> {
        let total = sites.iter().map(|site| u64::from(site.processors)).sum::<u64>().max(1);
        let wanted = u64::from(self.new_total(total as f64).round() as u32);
        // A site's exact share is its quota divided by `total`.
        let quota = |site: usize| u64::from(sites[site].processors) * wanted;
        let mut sizes: Vec<u64> = (0..sites.len()).map(|site| quota(site) / total).collect();
        let left_over = wanted - sizes.iter().sum::<u64>();
        let mut by_remainder: Vec<usize> = (0..sites.len()).collect();
        by_remainder.sort_by_key(|&site| Reverse(quota(site) % total));
        for site in by_remainder.into_iter().take(left_over as usize) {
            sizes[site] += 1;
        }
        let resized = |(site, size): (&Site, u64)| Site { processors: size as u32, ..site.clone() };
        sites.iter().zip(sizes).map(resized).collect()
    }

    fn new_total(self, total: f64) -> f64 {
        match self {
            Self::To(count) => count.into(),
            Self::By(count) => total + f64::from(count),
            Self::ByPercent(percent) => total * (1.0 + percent / 100.0),
        }
    }
}

impl fmt::Display for Resize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::To(count) => write!(f, "{count}"),
            Self::By(count) => write!(f, "{count:+}"),
            Self::ByPercent(percent) => write!(f, "{percent:+}%"),
        }
    }
}

impl FromStr for Resize {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let has_sign = typed.trim().starts_with(['+', '-']);
        match typed.trim().strip_suffix('%') {
            Some(percent) if has_sign => text::parse_number(percent).map(Self::ByPercent),
            Some(percent) => Err(format!("Write +{percent}% for more, or -{percent}% for fewer.")),
            None if has_sign => text::parse_whole(typed).map(Self::By),
            None => text::parse_whole(typed).map(Self::To),
        }
    }
}

/// How many of one user's jobs may be queued or running. The rest wait their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UserLimit {
    Jobs(u32),
    /// Each user's limit is the most of their jobs that ran at once in the log.
    Recorded,
}

impl fmt::Display for UserLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Jobs(count) => count.fmt(f),
            Self::Recorded => f.write_str("recorded"),
        }
    }
}

impl FromStr for UserLimit {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        match typed.trim().parse() {
            Ok(count @ 1..) => Ok(Self::Jobs(count)),
            _ if typed.trim().eq_ignore_ascii_case("recorded") => Ok(Self::Recorded),
            _ => Err(format!(
                "\"{typed}\" is not a limit. Give a number of jobs from 1 up, or recorded."
            )),
        }
    }
}

described_as!(UserLimit, { "type": ["number", "string"] });

impl Serialize for UserLimit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for UserLimit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        text::from_number_or_text(deserializer)
    }
}

named_enum! {
    /// What metrics can be split by.
    Grouping, "grouping" {
        User = "user": "Each user's jobs.",
        Partition = "partition" | "queue": "The jobs of each partition or queue.",
        Account = "account" | "project": "The jobs of each account or project.",
        Qos = "qos": "The jobs of each quality of service.",
        Width = "width" | "size": "Jobs by their processors, in powers of two.",
        Hour = "hour": "Jobs by the hour of the week in which they arrived.",
        Status = "status" | "state": "Jobs by how they ended in the log.",
        Log = "log": "The jobs of each log in a mix.",
    }
}
