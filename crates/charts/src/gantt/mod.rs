//! Processors against time, site by site, above utilization and queue length.

mod camera;
mod colours;
mod figure;
mod focus;
mod frame;
mod jobs;
mod layout;
mod nodes;
mod overlay;
mod strips;

pub use camera::{Camera, Extent};
pub use figure::{Figure, span_text};
pub use focus::Focus;
use gridloom_schema::view::{Colouring, Content, GanttView, JobDetails, Moment, Owners};
pub use layout::Layout;

use crate::legend::{Entry, legend};
use crate::{Ink, Scene};

/// The legend lists each of these inks only if it is in use.
const RARE_INKS: [(Ink, &str); 3] =
    [(Ink::Alarm, "killed"), (Ink::Cut, "cut short"), (Ink::Down, "down")];
/// The rare inks take up to this many pixels of the legend's row.
const RARE_WIDTH: f64 = 220.0;

/// The legend of the default colouring with every rare ink. A layout leaves room for this one.
fn fullest_legend() -> Vec<Entry> {
    let mut entries = colours::entries(Colouring::Wait, &Owners::default(), 0.0);
    entries.extend(RARE_INKS.map(|(ink, name)| Entry::swatch(ink, name)));
    entries
}

fn legend_entries(layout: &Layout, view: &GanttView) -> Vec<Entry> {
    let is_ever_down =
        !view.outages.is_empty() || view.closures.iter().any(|closure| closure.is_down);
    let is_ever_reserved = view.closures.iter().any(|closure| !closure.is_down);
    let reserved = is_ever_reserved.then(|| Entry::swatch(jobs::RESERVED, "reserved"));
    match &view.content {
        Content::Bars(bars) => {
            let width = layout.plot.width() - RARE_WIDTH;
            let mut entries = colours::entries(layout.colouring, &view.names, width);
            if !bars.iter().any(|bar| colours::ink(layout.colouring, bar) == Ink::Lost) {
                entries.retain(|entry| !matches!(entry, Entry::Swatch(Ink::Lost, _)));
            }
            for (ink, name) in RARE_INKS {
                let is_in_use = match ink {
                    Ink::Down => is_ever_down,
                    _ => bars.iter().any(|bar| jobs::ending_ink(bar.ending) == Some(ink)),
                };
                if is_in_use {
                    entries.push(Entry::swatch(ink, name));
                }
            }
            entries.extend(reserved);
            entries
        }
        Content::Occupancy(_) => {
            let mut entries =
                vec![Entry::swatch(Ink::Busy, "busy"), Entry::swatch(Ink::Idle, "idle")];
            if is_ever_down {
                entries.push(Entry::swatch(Ink::Down, "down"));
            }
            entries.extend(reserved);
            entries.push(Entry::heading("A shorter span shows single jobs"));
            entries
        }
    }
}

/// What is pointed out on one run's chart.
#[derive(Clone, Default)]
pub struct Marks<'a> {
    /// Each of these is outlined.
    pub jobs: Vec<&'a JobDetails>,
    /// The span of time that is being measured.
    pub selection: Option<(f64, f64)>,
    /// The present of a playback.
    pub moment: Option<&'a Moment>,
}

/// Draws the chart. Without a view, the lanes are empty. The view may have been cut for another camera: it is drawn
/// where it belongs under the layout's.
pub fn draw<'a>(layout: &Layout, view: Option<&'a GanttView>, marks: &Marks<'_>) -> Scene<'a> {
    let entries = view.map(|view| legend_entries(layout, view)).unwrap_or_default();
    let legend = legend(&entries, layout.plot.left, layout.plot.right, layout.legend_top);
    let mut shapes = legend.shapes;
    let nodes = view.map_or(&[][..], |view| &view.nodes);
    shapes.extend(frame::draw(layout, nodes));
    if let Some(view) = view {
        shapes.extend(jobs::outages(layout, view));
        shapes.extend(jobs::closures(layout, view));
        shapes.extend(jobs::draw(layout, view));
        shapes.extend(strips::draw(layout, view));
    }
    if let Some(moment) = marks.moment {
        shapes.extend(overlay::moment(layout, moment));
        if let (Some(view), Some(correction)) = (view, &moment.correction) {
            shapes.extend(overlay::correction(layout, view, correction));
        }
    }
    if let Some(span) = marks.selection {
        shapes.extend(overlay::selection(layout, span));
    }
    if let Some(view) = view {
        shapes.extend(jobs::labels(layout, view, marks.moment.map(|moment| moment.time)));
    }
    for job in &marks.jobs {
        shapes.extend(jobs::mark(layout, job));
    }
    Scene { width: layout.width, height: layout.height, title: "Gantt chart".into(), shapes }
}
