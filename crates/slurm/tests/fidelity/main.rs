//! Holds the model to recordings of a real Slurm. With `--nocapture`, each test prints the figures that it judges.

mod controller_log;
mod forecast;
mod free_running;
mod passes;
mod recording;
mod snapshots;
