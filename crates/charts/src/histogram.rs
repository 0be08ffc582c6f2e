use gridloom_schema::report::Histogram;

use crate::plot::{Axis, Plot, Scale};
use crate::{Ink, Scene};

const INKS: [Ink; 2] = [Ink::Busy, Ink::Queue];

pub fn histogram(histogram: &Histogram) -> Scene<'static> {
    let series = || histogram.series.iter().zip(INKS);
    let entries: Vec<_> = series()
        .filter(|_| histogram.series.len() > 1)
        .map(|((name, _), ink)| (Some(ink), name.clone()))
        .collect();
    let counts = series().flat_map(|((_, counts), _)| counts).map(|&count| f64::from(count));
    let mut plot = Plot::new(
        Axis::new(&histogram.title, Scale::Names(histogram.bins.clone()), []),
        Axis::new("Jobs", Scale::Number, counts.chain([0.0, 3.0])),
        &entries,
        0.0,
    );
    let width = 0.8 / histogram.series.len() as f64;
    for (place, ((_, counts), ink)) in (0..).map(f64::from).zip(series()) {
        for (bin, &count) in (0..).map(f64::from).zip(counts) {
            let left = bin - 0.4 + place * width;
            plot.bar((left, left + width), count.into(), ink);
        }
    }
    plot.finish(&histogram.title)
}
