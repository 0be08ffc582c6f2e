//! What a job's colour says.

use gridloom_schema::view::{Bar, Colouring};

use crate::legend::Entry;
use crate::{Ink, Label};

/// The longest wait of each step of the ramp, and its name. The steps are fixed, so that a colour means the same
/// in every chart.
const WAIT_STEPS: [(f64, &str); Ink::RAMP_STEPS] = [
    (0.0, "none"),
    (600.0, "≤ 10 min"),
    (3_600.0, "≤ 1 h"),
    (21_600.0, "≤ 6 h"),
    (86_400.0, "≤ 1 d"),
    (f64::INFINITY, "longer"),
];
/// A user's name is cut to this many pixels in the legend.
const LONGEST_NAME: f64 = 60.0;
const IN_TURN: Ink = Ink::Ramp(0);
const BACKFILLED: Ink = Ink::Ramp(3);
/// The colours of sites and of users. Orange, red and grey are left to jobs that are cut short, kills and outages.
const CATEGORIES: [Ink; 6] =
    [Ink::Series(0), Ink::Series(2), Ink::Series(3), Ink::Series(5), Ink::Ramp(4), Ink::Series(7)];

fn category(index: usize) -> Ink {
    CATEGORIES[index % CATEGORIES.len()]
}

pub(super) fn ink(colouring: Colouring, bar: &Bar) -> Ink {
    match colouring {
        Colouring::Wait => {
            Ink::Ramp(WAIT_STEPS.partition_point(|&(longest, _)| longest < bar.wait))
        }
        Colouring::Site => category(bar.site as usize),
        Colouring::User if bar.user == u8::MAX => Ink::Lost,
        Colouring::User => category(bar.user.into()),
        Colouring::Backfilled if bar.is_backfilled => BACKFILLED,
        Colouring::Backfilled => IN_TURN,
    }
}

/// The legend of a colouring. `users` are those who have a colour of their own.
pub(super) fn entries(colouring: Colouring, users: &[String]) -> Vec<Entry> {
    match colouring {
        Colouring::Wait => {
            let mut entries = vec![Entry::heading("Wait")];
            for (step, &(_, name)) in WAIT_STEPS.iter().enumerate() {
                entries.push(Entry::swatch(Ink::Ramp(step), name));
            }
            entries
        }
        Colouring::Site => vec![Entry::heading("A colour for each site")],
        Colouring::User => {
            let mut entries = vec![Entry::heading("User")];
            for (index, name) in users.iter().enumerate() {
                entries.push(Entry::swatch(category(index), Label::shortened(name, LONGEST_NAME)));
            }
            let the_rest = if users.is_empty() { "unknown" } else { "others" };
            entries.push(Entry::swatch(Ink::Lost, the_rest));
            entries
        }
        Colouring::Backfilled => vec![
            Entry::heading("Started"),
            Entry::swatch(IN_TURN, "in turn"),
            Entry::swatch(BACKFILLED, "ahead of an earlier job"),
        ],
    }
}
