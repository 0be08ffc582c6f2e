//! What fills the lanes: single jobs, or their occupancy when there are too many to see.

use gridloom_schema::view::{Bar, Content, DownTime, Ending, GanttView, JobDetails};

use super::{Layout, colours};
use crate::{Anchor, Ink, Label, Rect, Shape};

/// So that a brief outage still shows.
const LEAST_SIZE: f64 = 0.5;
const KILLED_MARK_WIDTH: f64 = 3.0;

pub(super) fn draw<'a>(layout: &Layout, view: &'a GanttView) -> Vec<Shape<'a>> {
    let viewport = &view.viewport;
    match &view.content {
        Content::Bars(bars) => draw_bars(layout, bars),
        Content::Occupancy(grids) => {
            let shaded = viewport.bands.iter().zip(grids).filter_map(|(band, grid)| {
                let lane = layout.lanes.get(band.site as usize)?;
                let (left, right) = (layout.x(viewport.from), layout.x(viewport.to));
                let area = Rect { left, top: lane.y(band.low), right, bottom: lane.y(band.high) };
                let shading = Shape::Shading {
                    area,
                    columns: viewport.columns,
                    cells: &grid.0,
                    ink: Ink::Busy,
                };
                Some(Shape::Clipped(lane.visible?, vec![shading]))
            });
            shaded.collect()
        }
    }
}

pub(super) fn ending_ink(ending: Ending) -> Option<Ink> {
    match ending {
        Ending::Completed => None,
        Ending::Killed => Some(Ink::Alarm),
        Ending::Interrupted | Ending::Failed => Some(Ink::Cut),
    }
}

pub(super) fn outages<'a>(layout: &Layout, view: &GanttView) -> impl Iterator<Item = Shape<'a>> {
    view.outages.iter().filter_map(|&DownTime { site, from, to }| {
        let area = place(layout, site, (from, to), (0, u32::MAX))?;
        Some(Shape::Fill(Rect { right: area.right.max(area.left + LEAST_SIZE), ..area }, Ink::Down))
    })
}

fn place(
    layout: &Layout,
    site: u32,
    (start, finish): (f64, f64),
    (low, high): (u32, u32),
) -> Option<Rect> {
    let lane = layout.lanes.get(site as usize)?;
    let (top, bottom) = (lane.y(low.into()), lane.y(high.into()));
    Rect { left: layout.x(start), top, right: layout.x(finish), bottom }.within(&lane.visible?)
}

fn draw_bars(layout: &Layout, bars: &[Bar]) -> Vec<Shape<'static>> {
    let (mut fills, mut labels) = (Vec::new(), Vec::new());
    for bar in bars {
        let Some(area) = place(layout, bar.site, (bar.start, bar.finish), bar.processors) else {
            continue;
        };
        let area = area.parted();
        let ink = ending_ink(bar.ending)
            .filter(|&ink| ink == Ink::Cut)
            .unwrap_or(colours::ink(layout.colouring, bar));
        fills.push((ink, area));
        if matches!(bar.ending, Ending::Killed | Ending::Failed)
            && bar.finish <= layout.camera.time.to
        {
            let left = area.left.max(area.right - KILLED_MARK_WIDTH);
            labels.push(Shape::Fill(Rect { left, ..area }, Ink::Alarm));
        }
        if area.holds(&bar.id) {
            labels.push(
                Label { ink: ink.contrast(), ..Label::new(&bar.id, area.centre(), Anchor::Middle) }
                    .into(),
            );
        }
    }
    // A canvas paints faster when the ink seldom changes.
    fills.sort_by_key(|&(ink, _)| ink);
    fills.into_iter().map(|(ink, area)| Shape::Fill(area, ink)).chain(labels).collect()
}

/// Outlines a job, and shows its wait as a line from its submit to its start.
pub(super) fn mark(layout: &Layout, job: &JobDetails) -> Vec<Shape<'static>> {
    let placed = job
        .processors
        .iter()
        .filter_map(|&range| place(layout, job.site, (job.start, job.finish), range));
    let mut shapes: Vec<Shape<'_>> = placed.map(|area| Shape::Outline(area, Ink::Alarm)).collect();
    if let Some(wait) = place(layout, job.site, (job.submit, job.start), job.processors[0]) {
        let y = wait.centre().1;
        shapes.push(Shape::Line {
            points: vec![(wait.left, y), (wait.right, y)],
            ink: Ink::Alarm,
            width: 1.5,
        });
    }
    shapes
}
