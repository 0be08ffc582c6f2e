//! Bringing a job into view, in time and in the stack of processors.

use gridloom_schema::scenario::Site;
use gridloom_schema::view::JobDetails;

use super::{Camera, Layout};

/// A job is magnified until its thickest bar takes this share of the plot's height.
const LEAST_SHARE_OF_VIEW: f64 = 0.05;
/// The view is at least this much taller than the processors that it is to show.
const HEADROOM: f64 = 1.25;

/// What must be in view for a job to be seen, in one run or in several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Focus {
    submit: f64,
    finish: f64,
    /// The top, the bottom and the thickness are shares of the whole stack of sites.
    top: f64,
    bottom: f64,
    thickness: f64,
}

impl Focus {
    /// `sites` are those of the job's run.
    pub fn of(job: &JobDetails, sites: &[Site]) -> Self {
        // The shares of the stack are the same at any width and over any period.
        let layout = Layout::new(sites, 1_000.0, 0.0, Camera::whole((0.0, 1.0)));
        let lane = &layout.lanes[job.site as usize];
        let share =
            |processor: u32| (lane.y(processor.into()) - layout.plot.top) / layout.plot.height();
        let mut focus =
            Self { submit: job.submit, finish: job.finish, top: 1.0, bottom: 0.0, thickness: 0.0 };
        for &(low, high) in &job.processors {
            focus.top = focus.top.min(share(low));
            focus.bottom = focus.bottom.max(share(high));
            focus.thickness = focus.thickness.max(share(high) - share(low));
        }
        focus
    }

    /// Covers both.
    pub fn and(self, other: Self) -> Self {
        Self {
            submit: self.submit.min(other.submit),
            finish: self.finish.max(other.finish),
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
            thickness: self.thickness.min(other.thickness),
        }
    }

    /// Zooms time to the job's wait and run. The stack moves only if the job is out of view, or too thin to see.
    pub fn aim(self, Camera { time, stack }: Camera) -> Camera {
        let margin = ((self.finish - self.submit) / 4.0).max(1.0);
        let time = time.showing(self.submit - margin, self.finish + margin);

        let legible_length = stack.length().min(self.thickness / LEAST_SHARE_OF_VIEW);
        let length = legible_length.max((self.bottom - self.top) * HEADROOM);
        let is_in_view = stack.from <= self.top && self.bottom <= stack.to;
        if is_in_view && length >= stack.length() {
            return Camera { time, stack };
        }
        let middle = self.top.midpoint(self.bottom);
        Camera { time, stack: stack.showing(middle - length / 2.0, middle + length / 2.0) }
    }
}
