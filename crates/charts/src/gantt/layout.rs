//! Where each part of a Gantt chart lies, and the way between pixels, times and processors.

use gridloom_schema::scenario::Site;
use gridloom_schema::view::{Band, Colouring, Viewport};

use super::{Camera, legend_entries};
use crate::Rect;
use crate::legend::legend;

const NARROW_WIDTH: f64 = 560.0;
const AXIS_HEIGHT: f64 = 26.0;
const STRIP_HEIGHT: f64 = 48.0;
const GAP: f64 = 12.0;
const LEAST_LANE_HEIGHT: f64 = 32.0;

pub struct Layout {
    pub width: f64,
    pub height: f64,
    pub camera: Camera,
    pub colouring: Colouring,
    /// All the sites' lanes.
    pub plot: Rect,
    pub(super) legend_top: f64,
    pub(super) lanes: Vec<Lane>,
    pub(super) utilization: Rect,
    pub(super) queue: Rect,
}

pub(super) struct Lane {
    pub label: String,
    pub first_processor: u32,
    pub processors: u32,
    /// All of it, which zooming may push outside the plot.
    pub whole: Rect,
    pub visible: Option<Rect>,
}

impl Lane {
    pub fn y(&self, processor: f64) -> f64 {
        let share = (processor - f64::from(self.first_processor)) / f64::from(self.processors);
        self.whole.top + share * self.whole.height()
    }

    pub fn processor_at(&self, y: f64) -> f64 {
        f64::from(self.first_processor)
            + (y - self.whole.top) / self.whole.height() * f64::from(self.processors)
    }
}

impl Layout {
    /// `top` leaves room for a title.
    pub fn new(sites: &[Site], width: f64, top: f64, camera: Camera) -> Self {
        let (left, right) = (if width < NARROW_WIDTH { 80.0 } else { 116.0 }, width - 12.0);
        let legend_height =
            legend(&legend_entries(Colouring::Wait, &[], |_| true), left, right, 0.0).1;
        let plot_top = top + legend_height + AXIS_HEIGHT;
        let plot_height = (40.0 * sites.len() as f64).clamp(300.0, 440.0);
        let plot = Rect { left, top: plot_top, right, bottom: plot_top + plot_height };
        let below = |above: Rect| Rect {
            top: above.bottom + GAP,
            bottom: above.bottom + GAP + STRIP_HEIGHT,
            ..plot
        };
        let (utilization, queue) = (below(plot), below(below(plot)));
        let lanes = lanes(sites, plot, &camera);
        Self {
            width,
            height: queue.bottom + AXIS_HEIGHT,
            camera,
            colouring: Colouring::default(),
            plot,
            legend_top: top,
            lanes,
            utilization,
            queue,
        }
    }

    pub fn x(&self, time: f64) -> f64 {
        self.plot.left + self.camera.time.share_of(time) * self.plot.width()
    }

    /// The time and the processor under a point.
    pub fn locate(&self, point: (f64, f64)) -> Option<(f64, u32)> {
        let lane =
            self.lanes.iter().find(|lane| lane.visible.is_some_and(|area| area.contains(point)))?;
        Some((self.camera.time.at(self.plot.shares(point).0), lane.processor_at(point.1) as u32))
    }

    /// What to ask of a schedule, with square cells of `cell` pixels.
    pub fn viewport(&self, cell: f64, max_bars: u32) -> Viewport {
        let cells = |pixels: f64| (pixels / cell).ceil().max(1.0) as u32;
        let bands = (0..).zip(&self.lanes).filter_map(|(site, lane)| {
            let area = lane.visible?;
            let (low, high) = (lane.processor_at(area.top), lane.processor_at(area.bottom));
            Some(Band { site, low, high, rows: cells(area.height()) })
        });
        let time = self.camera.time;
        Viewport {
            from: time.from,
            to: time.to,
            columns: cells(self.plot.width()),
            bands: bands.collect(),
            max_bars,
        }
    }
}

/// Heights follow sizes, over a floor that keeps a small site legible beside a large one.
fn lanes(sites: &[Site], plot: Rect, camera: &Camera) -> Vec<Lane> {
    let count = sites.len() as f64;
    let gap = (plot.height() / count / 8.0).min(6.0);
    let room = plot.height() - gap * (count - 1.0);
    let total: f64 = sites.iter().map(|site| f64::from(site.processors)).sum();
    let wanted = |site: &Site| (room * f64::from(site.processors) / total).max(LEAST_LANE_HEIGHT);
    let shrink = room / sites.iter().map(wanted).sum::<f64>();
    let on_screen = |y: f64| plot.top + camera.stack.share_of(y / plot.height()) * plot.height();

    let (mut y, mut first_processor) = (0.0, 0);
    let mut lanes = Vec::new();
    for (index, site) in sites.iter().enumerate() {
        let height = wanted(site) * shrink;
        let whole = Rect { top: on_screen(y), bottom: on_screen(y + height), ..plot };
        let (label, processors) = (site.label(index), site.processors);
        lanes.push(Lane {
            label,
            first_processor,
            processors,
            whole,
            visible: whole.within(&plot),
        });
        y += height + gap;
        first_processor += processors;
    }
    lanes
}
