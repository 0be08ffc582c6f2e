//! Limits on input. `docs/traces.md` states them for users.

pub const MAX_RECORDS: u32 = 10_000_000;
pub const MAX_LINES: u32 = 3 * MAX_RECORDS;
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

pub const MAX_TASKS: u32 = 100_000;
pub const MAX_EDGES: u32 = 1_000_000;
pub const MAX_NODES: u32 = 2_000;
/// One for each pair of nodes, in either order.
pub const MAX_LINKS: u32 = MAX_NODES * MAX_NODES;
/// The times that a workflow's tasks name a file to read or to write.
pub const MAX_FILE_USES: u32 = 5_000_000;
/// In one schedule of a workflow. It also caps the replicas of a task.
pub const MAX_MESSAGES: u64 = 1_000_000;
pub const MAX_TRIALS: u32 = 100_000_000;
/// Work, data, speeds and prices. With `LEAST_SPEED`, it keeps every sum finite.
pub const MAX_AMOUNT: f64 = 1e18;
pub const LEAST_SPEED: f64 = 1e-9;
/// Of a file that is read whole, such as a workflow.
pub const MAX_DOCUMENT_BYTES: u64 = 250 << 20;
/// Of XML elements. The JSON parser has the same limit.
pub const MAX_NESTING: usize = 128;
/// Tags, attributes and entities in one XML file. A real file reaches `MAX_DOCUMENT_BYTES` first.
pub const MAX_XML_MARKS: u32 = 20_000_000;
/// Of one XML element.
pub const MAX_ATTRIBUTES: usize = 1_000;
/// Expected in one run.
pub const MAX_OUTAGES: u32 = 1_000_000;
pub const MAX_RETRIES: u32 = 10_000;
pub const MAX_MARKET_TASKS: u32 = 1_000_000;
pub const MAX_RESOURCES: u32 = 1_000;
/// In a whole market.
pub const MAX_PES: u32 = 100_000;
/// On one axis of a heat map.
pub const MAX_STEPS: u32 = 30;
/// Of the ids that are not plain numbers, and of all labels, in one trace.
pub const MAX_LABEL_BYTES: usize = 128 << 20;
/// Distinct combinations of user, partition, site and status in one trace.
pub const MAX_CLASSES: usize = 500_000;
pub const MAX_LOGS: usize = 1_000;
/// Of a table of jobs inside a scenario.
pub const MAX_TYPED_BYTES: usize = 100_000;
/// In one study.
pub const MAX_RUNS: usize = 100_000;
/// The values of one setting in a sweep.
pub const MAX_LEVELS: usize = 1_000;
