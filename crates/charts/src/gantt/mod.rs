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
use crate::{Anchor, Ink, Label, Scene};

/// The legend lists each of these inks only if it is in use.
const RARE_INKS: [(Ink, &str); 3] =
    [(Ink::Alarm, "killed"), (Ink::Cut, "cut short"), (Ink::Down, "down")];

/// The legend of the default colouring with every rare ink. A layout leaves room for this one.
fn fullest_legend() -> Vec<Entry> {
    let mut entries = colours::entries(Colouring::Wait, &[]);
    entries.extend(RARE_INKS.map(|(ink, name)| Entry::swatch(ink, name)));
    entries
}

fn legend_entries(colouring: Colouring, view: &GanttView) -> Vec<Entry> {
    let is_ever_down = !view.outages.is_empty();
    match &view.content {
        Content::Bars(bars) => {
            let mut entries = colours::entries(colouring, &view.users);
            for (ink, name) in RARE_INKS {
                let is_in_use = match ink {
                    Ink::Down => is_ever_down,
                    _ => bars.iter().any(|bar| jobs::ending_ink(bar.ending) == Some(ink)),
                };
                if is_in_use {
                    entries.push(Entry::swatch(ink, name));
                }
            }
            entries
        }
        Content::Occupancy(_) => {
            let mut entries =
                vec![Entry::swatch(Ink::Busy, "busy"), Entry::swatch(Ink::Idle, "idle")];
            if is_ever_down {
                entries.push(Entry::swatch(Ink::Down, "down"));
            }
            entries.push(Entry::heading("A shorter span shows single jobs"));
            entries
        }
    }
}

/// Draws the chart, with an outline on each of the `marked` jobs. Without a view, the lanes are empty. The view
/// may have been cut for another camera: it is drawn where it belongs under the layout's.
pub fn draw<'a>(layout: &Layout, view: Option<&'a GanttView>, marked: &[&JobDetails]) -> Scene<'a> {
    let entries = view.map(|view| legend_entries(layout.colouring, view)).unwrap_or_default();
    let legend = legend(&entries, layout.plot.left, layout.plot.right, layout.legend_top);
    let mut shapes = legend.shapes;
    shapes.extend(frame::draw(layout));
    if let Some(view) = view {
        shapes.extend(jobs::outages(layout, view));
        shapes.extend(jobs::draw(layout, view));
        shapes.extend(strips::draw(layout, view));
    }
    for job in marked {
        shapes.extend(jobs::mark(layout, job));
    }
    Scene { width: layout.width, height: layout.height, title: "Gantt chart".into(), shapes }
}

/// A chart that stands alone as a file, with a title.
pub struct Figure {
    title: String,
    layout: Layout,
}

impl Figure {
    const WIDTH: f64 = 1_200.0;
    const TITLE_HEIGHT: f64 = 34.0;
    /// These two hold the file to a few megabytes, whatever the size of the log.
    const CELL_SIZE: f64 = 1.5;
    const MOST_BARS: u32 = 30_000;

    pub fn new(report: &Report, row: usize, camera: Camera) -> Self {
        let title = format!(
            "{} on {}: {}",
            report.row(row).strategy,
            report.workload.name,
            grid::summary(report)
        );
        let layout = Layout::new(report.sites_of(row), Self::WIDTH, Self::TITLE_HEIGHT, camera);
        Self { title, layout }
    }

    pub fn coloured(mut self, colouring: Colouring) -> Self {
        self.layout.colouring = colouring;
        self
    }

    /// The part of the schedule that the figure needs.
    pub fn viewport(&self) -> Viewport {
        self.layout.viewport(Self::CELL_SIZE, Self::MOST_BARS)
    }

    /// `view` is the schedule cut to `viewport`.
    pub fn to_svg(&self, view: &GanttView) -> String {
        let mut scene = draw(&self.layout, Some(view), &[]);
        let title = Label::new(&self.title, (12.0, 18.0), Anchor::Start).heading();
        scene.shapes.push(title.into());
        scene.title.clone_from(&self.title);
        scene.to_svg()
    }
}
