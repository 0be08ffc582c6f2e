//! A workload's distributions, as bars side by side.

use gridloom_schema::report::Histogram;

use crate::legend::Entry;
use crate::plot::{Axis, Plot, Scale};
use crate::{Ink, Scene};

const INKS: [Ink; 2] = [Ink::Busy, Ink::Queue];
/// The bars of one bin together take this share of its width.
const FILLED_SHARE: f64 = 0.8;
/// The axis reaches at least this count, so that its ticks fall on whole numbers.
const LEAST_TOP: f64 = 3.0;

pub fn histogram(histogram: &Histogram) -> Scene<'static> {
    let mut entries = Vec::new();
    let mut heights = vec![0.0, LEAST_TOP];
    for ((name, counts), ink) in histogram.series.iter().zip(INKS) {
        if histogram.series.len() > 1 {
            entries.push(Entry::swatch(ink, name));
        }
        heights.extend(counts.iter().copied().map(f64::from));
    }
    let x = Axis::new(&histogram.title, Scale::Names(histogram.bins.clone()), []);
    let y = Axis::new("Jobs", Scale::Number, heights);
    let mut plot = Plot::new(x, y, &entries, 0.0);

    let width = FILLED_SHARE / histogram.series.len() as f64;
    for (place, ((_, counts), ink)) in histogram.series.iter().zip(INKS).enumerate() {
        for (bin, &count) in counts.iter().enumerate() {
            let left = bin as f64 - FILLED_SHARE / 2.0 + place as f64 * width;
            plot.bar((left, left + width), count.into(), ink);
        }
    }
    plot.finish(&histogram.title)
}
