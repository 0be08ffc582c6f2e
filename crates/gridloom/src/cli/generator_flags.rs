//! The flags that generate a workload.

use clap::{Args, ValueEnum};
use gridloom_schema::Span;
use gridloom_schema::scenario::{Distribution, Generator, Lublin, Simple};

use super::{BadUsage, set};

#[derive(Clone, Copy, ValueEnum)]
enum Model {
    /// The model of Lublin and Feitelson
    Lublin,
    /// Poisson arrivals, with chosen distributions
    Simple,
}

#[derive(Args)]
#[command(next_help_heading = "Generated workload")]
pub struct GeneratorFlags {
    /// Generate the jobs instead of reading a trace
    #[arg(long, value_name = "MODEL", ignore_case = true)]
    generate: Option<Model>,
    /// How many jobs
    #[arg(long, value_name = "N")]
    count: Option<u32>,
    /// The processors of the modelled machine; no job is wider
    #[arg(long, value_name = "N")]
    machine: Option<u32>,
    /// Estimates are up to this many times the run time
    #[arg(long, value_name = "X")]
    inflation: Option<f64>,
    /// lublin: arrivals, as a multiple of the model's own rate
    #[arg(long, value_name = "X")]
    arrival_rate: Option<f64>,
    /// simple: the mean time between arrivals
    #[arg(long, value_name = "DURATION")]
    mean_gap: Option<Span>,
    /// simple: fixed:V, exponential:MEAN, uniform:LOW:HIGH or log-uniform:LOW:HIGH
    #[arg(long, value_name = "DISTRIBUTION")]
    width: Option<Distribution>,
    /// simple: likewise, in seconds
    #[arg(long, value_name = "DISTRIBUTION")]
    run_time: Option<Distribution>,
    /// simple: likewise
    #[arg(long, value_name = "DISTRIBUTION")]
    priority: Option<Distribution>,
}

impl GeneratorFlags {
    pub fn chosen(&self) -> Option<Generator> {
        self.generate.map(|model| match model {
            Model::Lublin => Generator::Lublin(Lublin::default()),
            Model::Simple => Generator::Simple(Simple::default()),
        })
    }

    /// Each flag that the generator reads is taken, so any that is left over does not apply.
    pub fn apply(mut self, generator: Option<&mut Generator>) -> Result<(), BadUsage> {
        match generator {
            Some(Generator::Lublin(model)) => {
                set(&mut model.jobs, self.count.take());
                set(&mut model.processors, self.machine.take());
                set(&mut model.inflation, self.inflation.take());
                set(&mut model.arrival_rate, self.arrival_rate.take());
            }
            Some(Generator::Simple(model)) => {
                set(&mut model.jobs, self.count.take());
                set(&mut model.processors, self.machine.take());
                set(&mut model.inflation, self.inflation.take());
                set(&mut model.mean_gap, self.mean_gap.take());
                set(&mut model.width, self.width.take());
                set(&mut model.run_time, self.run_time.take());
                set(&mut model.priority, self.priority.take());
            }
            None => {}
        }
        let unused = [
            (self.count.is_some(), "--count needs --generate. For part of a trace, use --first"),
            (self.machine.is_some(), "--machine needs --generate. For the grid, use --sites"),
            (self.inflation.is_some(), "--inflation needs --generate"),
            (self.arrival_rate.is_some(), "--arrival-rate needs --generate lublin"),
            (self.mean_gap.is_some(), "--mean-gap needs --generate simple"),
            (self.width.is_some(), "--width needs --generate simple"),
            (self.run_time.is_some(), "--run-time needs --generate simple"),
            (self.priority.is_some(), "--priority needs --generate simple"),
        ];
        for (is_given, why) in unused {
            if is_given {
                return Err(BadUsage(format!("{why}.")));
            }
        }
        Ok(())
    }
}
