//! Processors against time, site by site, above utilization and queue length.

mod camera;
mod colours;
mod frame;
mod jobs;
mod layout;
pub mod overlay;
mod strips;

pub use camera::{Camera, Extent};
use gridloom_present::grid;
use gridloom_schema::report::Report;
use gridloom_schema::view::{Colouring, Content, GanttView, JobDetails, Viewport};
pub use layout::Layout;

use crate::legend::{Entry, legend};
use crate::{Anchor, Ink, Label, Scene, Shape};

/// `has` says which of the rarer inks are in use.
fn legend_entries(colouring: Colouring, users: &[String], has: impl Fn(Ink) -> bool) -> Vec<Entry> {
    let rare = [(Ink::Alarm, "killed"), (Ink::Cut, "cut short"), (Ink::Down, "down")]
        .into_iter()
        .filter(|&(ink, _)| has(ink));
    colours::entries(colouring, users)
        .into_iter()
        .chain(rare.map(|(ink, name)| (Some(ink), name.into())))
        .collect()
}

/// `view` may have been cut for another camera: it is drawn where it belongs under this one.
pub fn draw<'a>(layout: &Layout, view: Option<&'a GanttView>, marked: &[&JobDetails]) -> Scene<'a> {
    let is_ever_down = view.is_some_and(|view| !view.outages.is_empty());
    let entries = match view.map(|view| &view.content) {
        Some(Content::Bars(bars)) => {
            legend_entries(layout.colouring, view.map_or(&[], |view| &view.users), |ink| {
                if ink == Ink::Down {
                    is_ever_down
                } else {
                    bars.iter().any(|bar| jobs::ending_ink(bar.ending) == Some(ink))
                }
            })
        }
        Some(Content::Occupancy(_)) => {
            let inks = [(Ink::Busy, "busy"), (Ink::Idle, "idle")]
                .into_iter()
                .chain(is_ever_down.then_some((Ink::Down, "down")));
            inks.map(|(ink, name)| (Some(ink), name.into()))
                .chain([(None, "A shorter span shows single jobs".into())])
                .collect()
        }
        None => Vec::new(),
    };
    let mut shapes = legend(&entries, layout.plot.left, layout.plot.right, layout.legend_top).0;
    shapes.extend(frame::draw(layout));
    if let Some(view) = view {
        shapes.extend(jobs::outages(layout, view));
        shapes.extend(jobs::draw(layout, view));
        shapes.extend(strips::draw(layout, view));
    }
    shapes.extend(marked.iter().flat_map(|job| jobs::mark(layout, job)));
    Scene { width: layout.width, height: layout.height, title: "Gantt chart".into(), shapes }
}

/// A chart that stands alone as a file, with a title.
pub struct Figure {
    title: String,
    layout: Layout,
}

impl Figure {
    pub fn new(report: &Report, row: usize, camera: Camera) -> Self {
        let title = format!(
            "{} on {}: {}",
            report.row(row).strategy,
            report.workload.name,
            grid::summary(report)
        );
        Self { title, layout: Layout::new(report.sites_of(row), 1_200.0, 34.0, camera) }
    }

    pub fn coloured(mut self, colouring: Colouring) -> Self {
        self.layout.colouring = colouring;
        self
    }

    /// Holds the file to a few megabytes, whatever the size of the log.
    pub fn viewport(&self) -> Viewport {
        self.layout.viewport(1.5, 30_000)
    }

    /// `view` is the schedule cut to `viewport`.
    pub fn to_svg(&self, view: &GanttView) -> String {
        let mut scene = draw(&self.layout, Some(view), &[]);
        scene
            .shapes
            .push(Shape::Text(Label::new(&self.title, (12.0, 18.0), Anchor::Start).heading()));
        scene.title.clone_from(&self.title);
        scene.to_svg()
    }
}
