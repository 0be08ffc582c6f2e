//! The flags that filter a trace's jobs, and move them in time.

use clap::Args;
use gridloom_schema::Span;
use gridloom_schema::scenario::{Align, Arrival, Join, Status, Workload};

use super::named::by_name;
use super::{set, set_all, set_some};

#[derive(Args)]
#[command(next_help_heading = "Workload")]
pub struct SelectionFlags {
    /// Which column gives a field, and in which unit, such as procs=processors_req,estimate=time_limit:min.
    /// For a table with no header, its columns in order, such as id,submit,runtime,procs or sacct's --format list
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    columns: Vec<String>,
    /// The time zone of the log's dates, such as Europe/Berlin
    #[arg(long, value_name = "ZONE")]
    zone: Option<String>,
    /// When a job arrives, in a log that has both times [default: eligible]
    #[arg(long, value_name = "WHEN", value_parser = by_name::<Arrival>())]
    arrival: Option<Arrival>,
    /// Whether several files are dumps of one cluster, and so one log [default: auto]
    #[arg(long, value_name = "RULE", value_parser = by_name::<Join>())]
    join: Option<Join>,
    /// How several logs are laid on one clock [default: weeks]
    #[arg(long, value_name = "RULE", value_parser = by_name::<Align>())]
    align: Option<Align>,
    /// Divide the gaps between arrivals by this [default: 1]
    #[arg(long, value_name = "X")]
    load: Option<f64>,
    /// Keep N consecutive jobs, from a seeded place among those that pass the window and the filters
    #[arg(long, value_name = "N")]
    random_window: Option<u32>,
    /// Move each submit by a seeded draw of up to this much, either way
    #[arg(long, value_name = "DURATION")]
    shake: Option<Span>,
    /// Move each user's jobs by a seeded number of whole weeks
    #[arg(long)]
    resample: bool,
    /// Leave jobs submitted before this out of the metrics, as warm-up
    #[arg(long, value_name = "DURATION")]
    measure_from: Option<Span>,
    /// Leave jobs submitted from this on out of the metrics, as cool-down
    #[arg(long, value_name = "DURATION")]
    measure_to: Option<Span>,
    /// Keep jobs of at least this many processors
    #[arg(long, value_name = "N")]
    min_width: Option<u32>,
    /// Keep jobs of at most this many processors
    #[arg(long, value_name = "N")]
    max_width: Option<u32>,
    /// Keep only these users' jobs
    #[arg(long, value_name = "LIST", value_delimiter = ',', alias = "user")]
    users: Vec<String>,
    /// Leave out these users' jobs
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    without_users: Vec<String>,
    /// Keep only the jobs of these partitions
    #[arg(long, value_name = "LIST", value_delimiter = ',', alias = "partition")]
    partitions: Vec<String>,
    /// Keep only the jobs of these accounts or projects
    #[arg(long, value_name = "LIST", value_delimiter = ',', alias = "account")]
    accounts: Vec<String>,
    /// Keep only the jobs of these qualities of service
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    qos: Vec<String>,
    /// Keep only jobs that arrived in these hours of the week, from 0 at Monday midnight to 167
    #[arg(long, value_name = "LIST", value_delimiter = ',', alias = "hour")]
    hours: Vec<u32>,
    /// Keep only jobs that ended in these ways
    #[arg(long, value_name = "LIST", value_delimiter = ',', alias = "status", value_parser = by_name::<Status>())]
    statuses: Vec<Status>,
}

impl SelectionFlags {
    pub fn apply(self, workload: &mut Workload) {
        set_all(&mut workload.columns, self.columns);
        set_some(&mut workload.zone, self.zone);
        set(&mut workload.arrival, self.arrival);
        set(&mut workload.join, self.join);
        set(&mut workload.align, self.align);
        set(&mut workload.load, self.load);
        set_some(&mut workload.random_window, self.random_window);
        set_some(&mut workload.shake, self.shake);
        workload.resample |= self.resample;
        set_some(&mut workload.measure.from, self.measure_from);
        set_some(&mut workload.measure.to, self.measure_to);
        let filter = &mut workload.filter;
        set_some(&mut filter.min_width, self.min_width);
        set_some(&mut filter.max_width, self.max_width);
        set_all(&mut filter.users, self.users);
        set_all(&mut filter.without_users, self.without_users);
        set_all(&mut filter.partitions, self.partitions);
        set_all(&mut filter.accounts, self.accounts);
        set_all(&mut filter.qos, self.qos);
        set_all(&mut filter.hours, self.hours);
        set_all(&mut filter.statuses, self.statuses);
    }
}
