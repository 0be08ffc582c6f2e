//! Gantt charts as SVG.

use gridloom_charts::gantt::{Camera, Figure, Marks};
use gridloom_schema::Named;
use gridloom_schema::view::Colouring;
use gridloom_study::GridResult;

use super::Error;

/// What [`Run::gantt_svg_with`](crate::Run::gantt_svg_with) shows.
///
/// ```
/// use gridloom::{GanttOptions, Scenario};
///
/// let report = Scenario::new().with_generated_jobs(200, 32).run()?;
/// let first_day = GanttOptions::new().colour_by("user")?.to(86_400.0);
/// assert!(report.run("EASY")?.gantt_svg_with(&first_day).contains("<svg"));
/// # Ok::<(), gridloom::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GanttOptions {
    colouring: Colouring,
    from: Option<f64>,
    to: Option<f64>,
}

impl GanttOptions {
    /// The whole schedule, with each job coloured by its wait.
    pub fn new() -> Self {
        Self::default()
    }

    /// What a job's colour shows, such as `wait` or `user`. The error lists the choices.
    pub fn colour_by(self, what: &str) -> Result<Self, Error> {
        Ok(Self { colouring: Colouring::parse(what).map_err(Error::of_settings)?, ..self })
    }

    /// Starts the chart so many seconds after the first submit.
    pub fn from(self, seconds: f64) -> Self {
        Self { from: Some(seconds), ..self }
    }

    /// Ends the chart so many seconds after the first submit.
    pub fn to(self, seconds: f64) -> Self {
        Self { to: Some(seconds), ..self }
    }

    pub(super) fn draw(&self, result: &GridResult, row: usize) -> String {
        gantt_svg(result, row, self.colouring, |whole| self.aim(whole))
    }

    fn aim(&self, whole: Camera) -> Camera {
        if self.from.is_none() && self.to.is_none() {
            return whole;
        }
        let instant = |bound: Option<f64>| {
            bound.filter(|seconds| seconds.is_finite()).map(|seconds| whole.time.from + seconds)
        };
        let from = instant(self.from).unwrap_or(whole.time.from);
        let to = instant(self.to).unwrap_or(whole.time.to);
        Camera { time: whole.time.showing(from, to), ..whole }
    }
}

pub(crate) fn gantt_svg(
    result: &GridResult,
    row: usize,
    colouring: Colouring,
    aim: impl FnOnce(Camera) -> Camera,
) -> String {
    let camera = aim(Camera::whole(result.report.row(row).charted_period()));
    let figure = Figure::new(&result.charted_report(), &[row], camera).coloured(colouring);
    let views: Vec<_> = figure.viewports().map(|viewport| result.view(row, viewport)).collect();
    figure.to_svg(&views, &[Marks::default()])
}
