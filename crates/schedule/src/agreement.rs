//! How near a simulated schedule comes to the starts in its log.

use std::ops::Range;

use gridloom_jobs::Workload;
use gridloom_schema::report::Agreement;

use crate::Schedule;

/// One job's two waits, in seconds.
#[derive(Clone, Copy)]
struct Waits {
    simulated: f64,
    recorded: f64,
}

/// Compares the `measured` jobs that started in both. There is no agreement if there are none.
pub fn agreement(
    workload: &Workload,
    measured: &Range<usize>,
    schedule: &Schedule,
) -> Option<Agreement> {
    let compared = schedule.attempts.iter().filter_map(|attempt| {
        let job = attempt.job.index();
        if !attempt.is_last() || !measured.contains(&job) {
            return None;
        }
        let recorded = workload.recorded_wait(job)?.secs();
        let simulated = (attempt.start - schedule.jobs[job].submit).secs();
        Some(Waits { simulated, recorded })
    });

    // Counting from one job's own waits keeps the sums small, and makes those of equal waits exactly 0.
    let first = compared.clone().next()?;
    let mut sums = Sums::default();
    let mut distances = 0.0;
    for Waits { simulated, recorded } in compared {
        sums.add(simulated - first.simulated, recorded - first.recorded);
        distances += (simulated - recorded).abs();
    }
    let simulated_mean = first.simulated + sums.x / sums.count;
    let recorded_mean = first.recorded + sums.y / sums.count;
    Some(Agreement {
        mean_wait_error: (recorded_mean > 0.0)
            .then(|| (simulated_mean - recorded_mean) / recorded_mean),
        mean_start_error: distances / sums.count,
        correlation: sums.correlation(),
    })
}

/// The sums from which Pearson's correlation of `x` and `y` follows.
#[derive(Default)]
struct Sums {
    count: f64,
    x: f64,
    y: f64,
    x_squares: f64,
    y_squares: f64,
    products: f64,
}

impl Sums {
    fn add(&mut self, x: f64, y: f64) {
        self.count += 1.0;
        self.x += x;
        self.y += y;
        self.x_squares += x * x;
        self.y_squares += y * y;
        self.products += x * y;
    }

    fn correlation(&self) -> Option<f64> {
        let x_spread = self.x_squares - self.x * self.x / self.count;
        let y_spread = self.y_squares - self.y * self.y / self.count;
        if x_spread <= 0.0 || y_spread <= 0.0 {
            return None;
        }
        let joint_spread = self.products - self.x * self.y / self.count;
        Some((joint_spread / (x_spread * y_spread).sqrt()).clamp(-1.0, 1.0))
    }
}
