//! Where each part of a Gantt chart lies, and conversions between pixels, times and processors.

use gridloom_base::calendar::Calendar;
use gridloom_schema::report::Report;
use gridloom_schema::scenario::Site;
use gridloom_schema::view::{Band, Colouring, Viewport};

use super::{Camera, fullest_legend};
use crate::legend::legend;
use crate::{Point, Rect};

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
    /// With this, the time axis shows dates.
    pub calendar: Option<Calendar>,
    /// The area that all the sites' lanes fill.
    pub plot: Rect,
    pub(super) legend_top: f64,
    pub(super) lanes: Vec<Lane>,
    pub(super) utilization: Rect,
    pub(super) queue: Rect,
    /// There is a strip of power where energy is counted, and one of its carbon intensity where that can vary.
    pub(super) power: Option<Rect>,
    pub(super) carbon: Option<Rect>,
}

/// The horizontal strip of one site.
pub(super) struct Lane {
    pub label: String,
    pub first_processor: u32,
    pub processors: u32,
    /// The whole lane, which zooming may push outside the plot.
    pub whole: Rect,
    pub visible: Option<Rect>,
}

impl Lane {
    pub fn y(&self, processor: f64) -> f64 {
        let share = (processor - f64::from(self.first_processor)) / f64::from(self.processors);
        self.whole.top + share * self.whole.height()
    }

    pub fn processor_at(&self, y: f64) -> f64 {
        let share = (y - self.whole.top) / self.whole.height();
        f64::from(self.first_processor) + share * f64::from(self.processors)
    }
}

impl Layout {
    /// The layout for the run in one row of a report, with its lanes and its dates.
    pub fn of_run(report: &Report, row: usize, width: f64, top: f64, camera: Camera) -> Self {
        let mut layout = Self::new(report.lanes_of(row), width, top, camera);
        layout.calendar.clone_from(&report.calendar);
        let energy = &report.scenario.grid.energy;
        if energy.is_counted() {
            layout.power = Some(layout.add_strip());
        }
        if energy.has_cleaner_hours() || energy.carbon.len() > 1 {
            layout.carbon = Some(layout.add_strip());
        }
        layout
    }

    fn add_strip(&mut self) -> Rect {
        self.height += GAP + STRIP_HEIGHT;
        strip_below(self.time_area())
    }

    /// `top` leaves room for a title.
    pub fn new(sites: &[Site], width: f64, top: f64, camera: Camera) -> Self {
        let left = if width < NARROW_WIDTH { 80.0 } else { 116.0 };
        let right = width - 12.0;
        // The room for the legend does not follow the view, so that the lanes stay put while it changes.
        let legend_height = legend(&fullest_legend(), left, right, 0.0).height;
        let plot_top = top + legend_height + AXIS_HEIGHT;
        let plot_height = (40.0 * sites.len() as f64).clamp(300.0, 440.0);
        let plot = Rect { left, top: plot_top, right, bottom: plot_top + plot_height };
        let utilization = strip_below(plot);
        let queue = strip_below(utilization);
        let lanes = lanes(sites, plot, &camera);
        Self {
            width,
            height: queue.bottom + AXIS_HEIGHT,
            camera,
            colouring: Colouring::default(),
            calendar: None,
            plot,
            legend_top: top,
            lanes,
            utilization,
            queue,
            power: None,
            carbon: None,
        }
    }

    pub fn x(&self, time: f64) -> f64 {
        self.plot.left + self.camera.time.share_of(time) * self.plot.width()
    }

    /// The lanes and the strips below them, which share the time axis.
    pub(super) fn time_area(&self) -> Rect {
        let last = self.carbon.or(self.power).unwrap_or(self.queue);
        Rect { bottom: last.bottom, ..self.plot }
    }

    pub(super) fn strips(&self) -> impl Iterator<Item = Rect> {
        [self.utilization, self.queue].into_iter().chain(self.power).chain(self.carbon)
    }

    /// The time and the processor under a point.
    pub fn locate(&self, point: Point) -> Option<(f64, u32)> {
        let is_under = |lane: &&Lane| lane.visible.is_some_and(|area| area.contains(point));
        let lane = self.lanes.iter().find(is_under)?;
        let (across, _) = self.plot.shares(point);
        let (_, y) = point;
        Some((self.camera.time.at(across), lane.processor_at(y) as u32))
    }

    /// What to ask of a schedule, with square cells of `cell` pixels.
    pub fn viewport(&self, cell: f64, max_bars: u32) -> Viewport {
        let cells_in = |pixels: f64| (pixels / cell).ceil().max(1.0) as u32;
        let mut bands = Vec::new();
        for (site, lane) in (0..).zip(&self.lanes) {
            if let Some(area) = lane.visible {
                let low = lane.processor_at(area.top);
                let high = lane.processor_at(area.bottom);
                bands.push(Band { site, low, high, rows: cells_in(area.height()) });
            }
        }
        let time = self.camera.time;
        Viewport {
            from: time.from,
            to: time.to,
            columns: cells_in(self.plot.width()),
            bands,
            max_bars,
        }
    }
}

fn strip_below(above: Rect) -> Rect {
    Rect { top: above.bottom + GAP, bottom: above.bottom + GAP + STRIP_HEIGHT, ..above }
}

/// A lane's height follows its site's size, over a floor that keeps a small site legible beside a large one.
fn lanes(sites: &[Site], plot: Rect, camera: &Camera) -> Vec<Lane> {
    let count = sites.len() as f64;
    let gap = (plot.height() / count / 8.0).min(6.0);
    let room = plot.height() - gap * (count - 1.0);
    let total: f64 = sites.iter().map(|site| f64::from(site.processors)).sum();
    let wanted_height =
        |site: &Site| (room * f64::from(site.processors) / total).max(LEAST_LANE_HEIGHT);
    let shrink = room / sites.iter().map(wanted_height).sum::<f64>();
    let on_screen = |y: f64| plot.top + camera.stack.share_of(y / plot.height()) * plot.height();

    let mut lanes = Vec::new();
    let mut y = 0.0;
    let mut first_processor = 0;
    for (index, site) in sites.iter().enumerate() {
        let height = wanted_height(site) * shrink;
        let whole = Rect { top: on_screen(y), bottom: on_screen(y + height), ..plot };
        lanes.push(Lane {
            label: site.label(index),
            first_processor,
            processors: site.processors,
            whole,
            visible: whole.within(&plot),
        });
        y += height + gap;
        first_processor += site.processors;
    }
    lanes
}
