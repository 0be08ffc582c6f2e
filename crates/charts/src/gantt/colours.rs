//! What a job's colour says.

use gridloom_schema::view::{Bar, Colouring, Owners};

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
/// The most GPUs of each step of the ramp, and its name. A job without any is grey.
const GPU_STEPS: [(u32, &str); Ink::RAMP_STEPS - 1] =
    [(1, "1"), (2, "2"), (4, "3–4"), (8, "5–8"), (u32::MAX, "more")];
/// In the legend, a name gets at least this many pixels before it is cut.
const LEAST_NAME_WIDTH: f64 = 60.0;
/// A legend's heading and its last entry take up to this many pixels.
const FIXED_WIDTH: f64 = 170.0;
/// A swatch and the gaps around it take this many pixels.
const SWATCH_WIDTH: f64 = 26.0;
const IN_TURN: Ink = Ink::Ramp(0);
const BACKFILLED: Ink = Ink::Ramp(3);
/// The colours of sites and of names. Orange, red and grey are left to jobs that are cut short, kills and outages.
const CATEGORIES: [Ink; 6] =
    [Ink::Series(0), Ink::Series(2), Ink::Series(3), Ink::Series(5), Ink::Ramp(4), Ink::Series(7)];

fn category(index: usize) -> Ink {
    CATEGORIES[index % CATEGORIES.len()]
}

fn name_ink(place: u8) -> Ink {
    if place == u8::MAX { Ink::Lost } else { category(place.into()) }
}

pub(super) fn ink(colouring: Colouring, bar: &Bar) -> Ink {
    match colouring {
        Colouring::Wait => {
            Ink::Ramp(WAIT_STEPS.partition_point(|&(longest, _)| longest < bar.wait))
        }
        Colouring::Site => category(bar.site as usize),
        Colouring::User => name_ink(bar.owners.user),
        Colouring::Partition => name_ink(bar.owners.partition),
        Colouring::Account => name_ink(bar.owners.account),
        Colouring::Qos => name_ink(bar.owners.qos),
        Colouring::Gpus if bar.gpus == 0 => Ink::Lost,
        Colouring::Gpus => Ink::Ramp(1 + GPU_STEPS.partition_point(|&(most, _)| most < bar.gpus)),
        Colouring::Backfilled if bar.is_backfilled => BACKFILLED,
        Colouring::Backfilled => IN_TURN,
    }
}

/// The legend of a colouring, for a row of `width` pixels.
pub(super) fn entries(colouring: Colouring, names: &Owners<Vec<String>>, width: f64) -> Vec<Entry> {
    match colouring {
        Colouring::Wait => {
            let mut entries = vec![Entry::heading("Wait")];
            for (step, &(_, name)) in WAIT_STEPS.iter().enumerate() {
                entries.push(Entry::swatch(Ink::Ramp(step), name));
            }
            entries
        }
        Colouring::Site => vec![Entry::heading("A colour for each site")],
        Colouring::User => name_entries("User", &names.user, width),
        Colouring::Partition => name_entries("Partition", &names.partition, width),
        Colouring::Account => name_entries("Account", &names.account, width),
        Colouring::Qos => name_entries("QOS", &names.qos, width),
        Colouring::Gpus => {
            let mut entries = vec![Entry::heading("GPUs"), Entry::swatch(Ink::Lost, "none")];
            for (step, &(_, name)) in (1..).zip(&GPU_STEPS) {
                entries.push(Entry::swatch(Ink::Ramp(step), name));
            }
            entries
        }
        Colouring::Backfilled => vec![
            Entry::heading("Started"),
            Entry::swatch(IN_TURN, "in turn"),
            Entry::swatch(BACKFILLED, "ahead of an earlier job"),
        ],
    }
}

/// The names share the row, so that few can be long.
fn name_entries(heading: &str, names: &[String], width: f64) -> Vec<Entry> {
    let room = ((width - FIXED_WIDTH) / names.len() as f64 - SWATCH_WIDTH).max(LEAST_NAME_WIDTH);
    let mut entries = vec![Entry::heading(heading)];
    for (index, name) in names.iter().enumerate() {
        entries.push(Entry::swatch(category(index), Label::shortened(name, room)));
    }
    let the_rest = if names.is_empty() { "unknown" } else { "others" };
    entries.push(Entry::swatch(Ink::Lost, the_rest));
    entries
}
