//! Limits on input. `docs/traces.md` states them for users.

pub const MAX_RECORDS: u32 = 10_000_000;
pub const MAX_LINE_BYTES: usize = 1 << 20;
pub const MAX_UNPACKED_BYTES: u64 = 2 << 30;
pub const MAX_SCENARIO_BYTES: u64 = 1 << 20;
pub const MAX_SITES: usize = 1_000;
/// In a whole grid, and so in one site or job.
pub const MAX_PROCESSORS: u32 = 100_000_000;
pub const MAX_STRATEGIES: usize = 400;
/// Any one time or duration: about 3,000 years.
pub const MAX_SECONDS: f64 = 1e11;
/// The largest whole number that JSON carries exactly.
pub const MAX_SEED: u64 = (1 << 53) - 1;
/// In a batch to optimise. Past this, a search barely starts before its budget ends.
pub const MAX_OPTIMIZED_JOBS: u32 = 5_000;
pub const MAX_POPULATION: u32 = 10_000;
pub const MAX_REPEATS: u32 = 1_000;
