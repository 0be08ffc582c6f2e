//! Limits on input. `docs/traces.md` states them for users.

// These limits are on files.

pub const MAX_RECORDS: u32 = 10_000_000;
pub const MAX_LINES: u32 = 3 * MAX_RECORDS;
pub const MAX_LINE_BYTES: usize = 1 << 20;
pub const MAX_UNPACKED_BYTES: u64 = 2 << 30;
pub const MAX_SCENARIO_BYTES: u64 = 1 << 20;
/// The largest file that is read whole, such as a workflow.
pub const MAX_DOCUMENT_BYTES: u64 = 250 << 20;
/// The deepest that XML elements may nest. The JSON parser has the same limit.
pub const MAX_NESTING: usize = 128;
/// The most tags, attributes and entities in one XML file. A real file reaches `MAX_DOCUMENT_BYTES` first.
pub const MAX_XML_MARKS: u32 = 20_000_000;
/// The most attributes of one XML element.
pub const MAX_ATTRIBUTES: usize = 1_000;
/// The most bytes of one trace's labels, and of its ids that are not plain numbers.
pub const MAX_LABEL_BYTES: usize = 128 << 20;
/// The most bytes of one trace's submit lines, and of its lists of nodes. Further ones are left out.
pub const MAX_TEXT_BYTES: usize = 256 << 20;
/// The most numeric columns that are kept beside those which Gridloom understands.
pub const MAX_OTHER_COLUMNS: usize = 100;
/// The most bytes of one job in `sacct --json`, which holds all the job's steps.
pub const MAX_JSON_JOB_BYTES: usize = 64 << 20;
/// The largest Parquet file or workbook, which is held whole while it is read.
pub const MAX_SHEET_BYTES: u64 = 1 << 30;
/// The most columns of a Parquet file or a sheet.
pub const MAX_SHEET_COLUMNS: usize = 2_000;
/// The most nodes that a chart names, and the most times that its jobs may name one.
pub const MAX_NAMED_NODES: usize = 200_000;
pub const MAX_NODE_USES: usize = 30_000_000;
/// The most distinct combinations of user, account, partition, QOS, site and status in one trace.
pub const MAX_CLASSES: usize = 500_000;

// These limits are on every model.

/// The longest time or duration, which is about 3,000 years.
pub const MAX_SECONDS: f64 = 1e11;
/// The largest seed is the largest whole number that JSON carries exactly.
pub const MAX_SEED: u64 = (1 << 53) - 1;
/// The largest amount of work or data, speed or price. With `LEAST_SPEED`, it keeps every sum finite.
pub const MAX_AMOUNT: f64 = 1e18;
pub const LEAST_SPEED: f64 = 1e-9;
pub const MAX_STRATEGIES: usize = 400;
pub const MAX_POPULATION: u32 = 10_000;
pub const MAX_REPEATS: u32 = 1_000;
pub const MAX_CHAINS: u32 = 64;

// These limits are on grids and their jobs.

pub const MAX_SITES: usize = 1_000;
/// The most processors in a whole grid, and so in one site or job.
pub const MAX_PROCESSORS: u32 = 100_000_000;
pub const MAX_LOGS: usize = 1_000;
/// The most bytes of a table of jobs inside a scenario.
pub const MAX_TYPED_BYTES: usize = 100_000;
/// The most jobs in a batch to optimise. Past this, a search barely starts before its budget ends.
pub const MAX_OPTIMIZED_JOBS: u32 = 5_000;
/// The most outages in one run.
pub const MAX_OUTAGES: u32 = 1_000_000;
pub const MAX_RETRIES: u32 = 10_000;
/// The most times that outages may send jobs back to a queue, in one run.
pub const MAX_RESTARTS: u32 = 2_000_000;
/// The most rows in all of a scenario's tables of prices and carbon intensities, which keeps it within its bytes.
pub const MAX_RATE_STEPS: usize = 20_000;
/// The largest price or carbon intensity.
pub const MAX_RATE: f64 = 1e9;

// These limits are on Slurm clusters.

/// The most edits to the baseline, and the most in one what-if.
pub const MAX_EDITS: usize = 1_000;
pub const MAX_WHAT_IFS: usize = 50;
/// A replay keeps a start for each job in each repeat of each run, and a forecast for each job in each future.
pub const MAX_KEPT_STARTS: u64 = 20_000_000;

// These limits are on workflows.

pub const MAX_TASKS: u32 = 100_000;
pub const MAX_EDGES: u32 = 1_000_000;
pub const MAX_NODES: u32 = 2_000;
pub const MAX_CORES: u32 = 256;
/// The most tasks times nodes, for a strategy that keeps a figure for each pair of them.
pub const MAX_TASK_NODE_PAIRS: u64 = 20_000_000;
/// A file may list a link for each pair of nodes, in either order.
pub const MAX_LINKS: u32 = MAX_NODES * MAX_NODES;
/// The most times that a workflow's tasks may name a file to read or to write.
pub const MAX_FILE_USES: u32 = 5_000_000;
/// The most messages in one schedule of a workflow. It also caps the replicas of a task.
pub const MAX_MESSAGES: u64 = 1_000_000;
pub const MAX_TRIALS: u32 = 100_000_000;

// These limits are on markets.

pub const MAX_MARKET_TASKS: u32 = 1_000_000;
pub const MAX_RESOURCES: u32 = 1_000;
/// The most processing elements in a whole market.
pub const MAX_PES: u32 = 100_000;
/// The most steps on one axis of a heat map.
pub const MAX_STEPS: u32 = 30;

// These limits are on studies.

/// The most runs in one study.
pub const MAX_RUNS: usize = 100_000;
/// The most values of one setting in a sweep.
pub const MAX_LEVELS: usize = 1_000;

// These limits are on tuning.

/// The first two rounds of a search always run, and take about this many evaluations.
pub const MIN_EVALUATIONS: u32 = 100;
pub const MAX_EVALUATIONS: u32 = 10_000;
pub const MAX_TUNED_SETTINGS: usize = 50;
