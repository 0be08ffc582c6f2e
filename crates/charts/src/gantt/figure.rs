//! A Gantt chart that stands alone as a file: one run or several, each under its title.

use gridloom_base::text::exact_duration;
use gridloom_present::grid;
use gridloom_schema::report::Report;
use gridloom_schema::view::{Colouring, GanttView, Viewport};

use super::{Camera, Layout, Marks, draw};
use crate::{Anchor, Label, Scene};

const WIDTH: f64 = 1_200.0;
const MARGIN: f64 = 12.0;
const TITLE_HEIGHT: f64 = 34.0;
const CAPTION_HEIGHT: f64 = 18.0;
/// The size of a cell and the limit on bars hold a run to a few megabytes, whatever the size of the log.
const CELL_SIZE: f64 = 1.5;
const MOST_BARS: u32 = 30_000;

pub struct Figure {
    panels: Vec<Panel>,
}

struct Panel {
    name: String,
    title: String,
    layout: Layout,
}

impl Figure {
    /// Stacks the runs in these rows of a report, on one time axis.
    pub fn new(report: &Report, rows: &[usize], camera: Camera) -> Self {
        let mut panels = Vec::new();
        let mut top = 0.0;
        for &row in rows {
            let name = report.row_name(row);
            let title =
                format!("{name} on {}: {}", report.workload.name, grid::summary_of(report, row));
            let layout = Layout::of_run(report, row, WIDTH, top + TITLE_HEIGHT, camera);
            top = layout.height;
            panels.push(Panel { name, title, layout });
        }
        Self { panels }
    }

    pub fn coloured(mut self, colouring: Colouring) -> Self {
        for panel in &mut self.panels {
            panel.layout.colouring = colouring;
        }
        self
    }

    /// The part of each run's schedule that the figure needs.
    pub fn viewports(&self) -> impl Iterator<Item = Viewport> {
        self.panels.iter().map(|panel| panel.layout.viewport(CELL_SIZE, MOST_BARS))
    }

    /// There is a view, which is cut to its viewport, and there are marks for each run.
    pub fn to_svg(&self, views: &[GanttView], marks: &[Marks<'_>]) -> String {
        let mut shapes = Vec::new();
        let mut captions = Vec::new();
        let mut height = 0.0;
        for ((panel, view), marks) in self.panels.iter().zip(views).zip(marks) {
            shapes.extend(draw(&panel.layout, Some(view), marks).shapes);
            shapes.push(
                Label::new(&panel.title, (MARGIN, height + 18.0), Anchor::Start).heading().into(),
            );
            height = panel.layout.height;
            for caption in panel.captions(marks) {
                if !captions.contains(&caption) {
                    captions.push(caption);
                }
            }
        }
        for caption in captions {
            let text = Label::shortened(&caption, WIDTH - 2.0 * MARGIN);
            shapes.push(
                Label::new(text, (MARGIN, height + CAPTION_HEIGHT / 2.0), Anchor::Start).into(),
            );
            height += CAPTION_HEIGHT;
        }
        let titles: Vec<&str> = self.panels.iter().map(|panel| panel.title.as_str()).collect();
        Scene { width: WIDTH, height, title: titles.join("; "), shapes }.to_svg()
    }
}

impl Panel {
    /// Says what each mark means, as a file has no panels around it to do so.
    fn captions(&self, marks: &Marks<'_>) -> Vec<String> {
        let origin = self.layout.camera.time.origin();
        let mut captions = Vec::new();
        if let Some((from, to)) = marks.selection {
            captions.push(format!(
                "The measured span runs from {}.",
                span_text(from - origin, to - origin)
            ));
        }
        for job in &marks.jobs {
            let wait = exact_duration(job.wait);
            captions
                .push(format!("Job {} is outlined. Under {} it waited {wait}.", job.id, self.name));
        }
        captions.extend(marks.moment.map(|moment| moment.sentence.clone()));
        captions
    }
}

/// Writes a span's ends and its length, as in `186 d 3 h 5 min to 186 d 3 h 27 min (22 min)`. All three are rounded
/// to a unit that the span holds at least ten times, so that its ends always differ.
pub fn span_text(from: f64, to: f64) -> String {
    let units = [3_600.0, 60.0, 1.0];
    let unit = units.into_iter().find(|unit| to - from >= 10.0 * unit).unwrap_or(0.001);
    let [from, to] = [from, to].map(|seconds| (seconds / unit).round() * unit);
    format!("{} to {} ({})", exact_duration(from), exact_duration(to), exact_duration(to - from))
}
