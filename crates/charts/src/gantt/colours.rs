//! What a job's colour says.

use gridloom_schema::view::{Bar, Colouring};

use crate::legend::Entry;
use crate::{Ink, Label};

/// The longest wait of each step of the ramp. Fixed, so that a colour means the same in every chart.
const WAIT_STEPS: [(f64, &str); 6] = [
    (0.0, "none"),
    (600.0, "≤ 10 min"),
    (3_600.0, "≤ 1 h"),
    (21_600.0, "≤ 6 h"),
    (86_400.0, "≤ 1 d"),
    (f64::INFINITY, "longer"),
];
const LONGEST_NAME: f64 = 60.0;

pub(super) fn ink(colouring: Colouring, bar: &Bar) -> Ink {
    match colouring {
        Colouring::Wait => {
            Ink::Ramp(WAIT_STEPS.partition_point(|&(longest, _)| longest < bar.wait))
        }
        Colouring::Site => Ink::Series(bar.site as usize),
        Colouring::User if bar.user == u8::MAX => Ink::Lost,
        Colouring::User => Ink::Series(bar.user.into()),
        Colouring::Backfilled => {
            if bar.is_backfilled {
                Ink::Series(1)
            } else {
                Ink::Ramp(0)
            }
        }
    }
}

pub(super) fn entries(colouring: Colouring, users: &[String]) -> Vec<Entry> {
    let (heading, inks): (_, Vec<(Ink, String)>) = match colouring {
        Colouring::Wait => (
            "Wait",
            WAIT_STEPS
                .iter()
                .enumerate()
                .map(|(step, &(_, name))| (Ink::Ramp(step), name.into()))
                .collect(),
        ),
        Colouring::Site => ("A colour for each site", Vec::new()),
        Colouring::User => (
            "User",
            users
                .iter()
                .enumerate()
                .map(|(place, name)| (Ink::Series(place), Label::shortened(name, LONGEST_NAME)))
                .chain([(Ink::Lost, if users.is_empty() { "unknown" } else { "others" }.into())])
                .collect(),
        ),
        Colouring::Backfilled => (
            "Started",
            vec![
                (Ink::Ramp(0), "in turn".into()),
                (Ink::Series(1), "ahead of an earlier job".into()),
            ],
        ),
    };
    [(None, heading.into())]
        .into_iter()
        .chain(inks.into_iter().map(|(ink, name)| (Some(ink), name)))
        .collect()
}
