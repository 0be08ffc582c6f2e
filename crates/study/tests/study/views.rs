//! What the Gantt chart is told of a schedule.

use gridloom_schema::view::{Band, Content, Viewport};
use gridloom_study::GridResult;

use crate::{run, swf, trace};

/// Job 1 holds processors 0-2 over 0-15, and job 2 holds all four over 15-20.
fn result() -> GridResult {
    run(&trace(&swf("; MaxProcs: 4", &[(0, 3, 15, 15), (12, 4, 5, 5)])), |_| {})
}

fn viewport(from: f64, to: f64, max_bars: u32) -> Viewport {
    Viewport {
        from,
        to,
        columns: 2,
        bands: vec![Band { site: 0, low: 0.0, high: 4.0, rows: 2 }],
        max_bars,
    }
}

#[test]
fn bars_are_those_in_view() {
    let Content::Bars(bars) = result().view(0, viewport(16.0, 30.0, 9)).content else {
        panic!("bars")
    };
    let found: Vec<_> =
        bars.iter().map(|bar| (bar.id.as_str(), bar.start, bar.wait, bar.processors)).collect();
    assert_eq!(found, [("2", 15.0, 3.0, (0, 4))]);
}

#[test]
fn a_crowded_view_gives_each_cells_busy_share() {
    let view = result().view(0, viewport(0.0, 20.0, 1));
    let Content::Occupancy(bands) = view.content else { panic!("occupancy") };
    assert_eq!(bands[0].0, [255, 255, 128, 191]);
    assert_eq!((view.utilization, view.queue), (vec![0.75, 0.875], vec![0, 1]));
}

#[test]
fn a_point_finds_its_job() {
    let result = result();
    let id_at = |time, processor| result.job_at(0, time, processor).map(|job| job.id);
    assert_eq!(
        [id_at(5.0, 2), id_at(5.0, 3), id_at(17.0, 3)],
        [Some("1".into()), None, Some("2".into())]
    );
}

#[test]
fn a_long_schedules_overview_is_close_to_exact_shading() {
    let jobs: Vec<_> = (0..120_000)
        .map(|job| (job * 10, 1 + job / 30_000, 10, 10))
        .map(|(submit, width, run, estimate)| (submit as _, width as _, run, estimate))
        .collect();
    let result = run(&trace(&swf("; MaxProcs: 4", &jobs)), |_| {});
    let Content::Occupancy(bands) = result.view(0, viewport(0.0, 1_200_000.0, 1)).content else {
        panic!("occupancy")
    };
    // Its quarters use 1, 2, 3 and 4 processors.
    assert!(
        bands[0].0.iter().zip([191, 255, 0, 191]).all(|(&found, exact)| found.abs_diff(exact) <= 1),
        "{bands:?}"
    );
}

#[test]
fn a_span_has_its_own_figures() {
    let span = result().span(0, 10.0, 20.0);
    assert_eq!(
        (span.utilization, span.longest_queue, span.started, span.mean_wait),
        (0.875, 1, 1, Some(3.0))
    );
}
