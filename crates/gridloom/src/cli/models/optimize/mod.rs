//! `optimize`: searches for a good allocation of a batch.

pub mod calibrate;
pub mod operator;

use anyhow::{Result, ensure};
use clap::Args;
use gridloom_base::Unit;
use gridloom_present::{Cell, Datum, Heading, Table, optimization};
use gridloom_schema::Metric;
use gridloom_schema::report::Optimization;
use gridloom_schema::scenario::{Crossover, Example, Knows, Method, Mutation, Optimize, Weights};
use gridloom_study::models::optimize;

use crate::cli::closer_look::LookFlags;
use crate::cli::energy_flags::EnergyFlags;
use crate::cli::execute::SaveFlag;
use crate::cli::grid_tables::TableFlags;
use crate::cli::named::by_name;
use crate::cli::scenario_flags::{GridFlags, WorkloadFlags};
use crate::cli::schedule_files::ScheduleFlags;
use crate::cli::{BadUsage, Common, set, set_some};

const USUAL_METRICS: [Metric; 4] =
    [Metric::Owa, Metric::Makespan, Metric::Utilization, Metric::MeanTurnaround];

#[derive(Args)]
pub struct Flags {
    /// What looks for the allocation [default: search]
    #[arg(long, value_parser = by_name::<Method>())]
    method: Option<Method>,
    /// Stop after scoring this many allocations
    #[arg(long, value_name = "N")]
    evaluations: Option<u32>,
    /// Stop after this long. The report gives the number of evaluations that repeats the result
    #[arg(long, value_name = "S")]
    seconds: Option<f64>,
    /// How many chains search runs, and so how many cores it can use [default: 4]
    #[arg(long, value_name = "N")]
    chains: Option<u32>,
    /// Print the Pareto front of makespan against turnaround
    #[arg(long)]
    front: bool,
    /// Write the files for this point of the front, from 0, and not for the best
    #[arg(long, value_name = "N")]
    point: Option<usize>,
    #[command(flatten)]
    tables: TableFlags,
    #[command(flatten)]
    aim: AimFlags,
    #[command(flatten)]
    genetic: GeneticFlags,
    /// [default: OBXM]
    #[arg(long, value_name = "NAME", value_parser = by_name::<Crossover>(), help_heading = "Genetic algorithm")]
    crossover: Option<Crossover>,
    /// [default: Queue_Insert]
    #[arg(long, value_name = "NAME", value_parser = by_name::<Mutation>(), help_heading = "Genetic algorithm")]
    mutation: Option<Mutation>,
    #[command(flatten)]
    workload: WorkloadFlags,
    #[command(flatten)]
    grid: GridFlags,
    #[command(flatten)]
    energy: EnergyFlags,
    #[command(flatten)]
    files: ScheduleFlags,
    #[command(flatten)]
    save: SaveFlag,
    #[command(flatten)]
    look: LookFlags,
}

#[derive(Args)]
pub struct AimFlags {
    /// What the optimiser is told of run times [default: estimates]
    #[arg(long, value_name = "WHAT", value_parser = by_name::<Knows>())]
    knows: Option<Knows>,
    /// Of the makespan and the mean turnaround in OWA [default: 0.75,0.25]
    #[arg(long, value_name = "M,T")]
    weights: Option<Weights>,
}

impl AimFlags {
    pub fn apply(self, settings: &mut Optimize) {
        set(&mut settings.knows, self.knows);
        set(&mut settings.weights, self.weights);
    }
}

#[derive(Args)]
#[command(next_help_heading = "Genetic algorithm")]
pub struct GeneticFlags {
    /// Individuals in a generation [default: 100]
    #[arg(long, value_name = "N")]
    population: Option<u32>,
    /// Individuals that compete to be each parent [default: 2]
    #[arg(long, value_name = "N")]
    tournament: Option<u32>,
    /// The chance that a child is a cross, and not a copy [default: 0.9]
    #[arg(long, value_name = "P")]
    crossover_rate: Option<f64>,
    /// The chance that a child is mutated [default: 0.01]
    #[arg(long, value_name = "P")]
    mutation_rate: Option<f64>,
    /// Stop after this many generations without gain [default: 10]
    #[arg(long, value_name = "N")]
    patience: Option<u32>,
}

impl GeneticFlags {
    pub fn apply(self, Optimize { genetic, .. }: &mut Optimize) {
        set(&mut genetic.population, self.population);
        set(&mut genetic.tournament, self.tournament);
        set(&mut genetic.crossover_rate, self.crossover_rate);
        set(&mut genetic.mutation_rate, self.mutation_rate);
        set(&mut genetic.patience, self.patience);
    }
}

pub fn run(flags: Flags, common: &Common) -> Result<()> {
    let (mut scenario, folder) = flags.workload.scenario(Example::Batch, common)?;
    flags.grid.apply(&mut scenario);
    flags.energy.apply(&mut scenario.grid.energy, common)?;
    let before = scenario.optimize.genetic;
    let settings = &mut scenario.optimize;
    set(&mut settings.method, flags.method);
    set(&mut settings.genetic.crossover, flags.crossover);
    set(&mut settings.genetic.mutation, flags.mutation);
    flags.aim.apply(settings);
    flags.genetic.apply(settings);
    if flags.chains.is_some() && settings.method != Method::Search {
        return Err(BadUsage("Only the method search has chains.".into()).into());
    }
    set_some(&mut settings.chains, flags.chains);
    if flags.evaluations.is_some() || flags.seconds.is_some() {
        // A new limit changes when the search stops, and not how many chains it has.
        if settings.method == Method::Search {
            settings.chains = Some(settings.chain_count());
        }
        settings.evaluations = flags.evaluations;
        settings.seconds = flags.seconds;
    }
    if settings.method == Method::Search
        && settings.genetic != before
        && scenario.mistakes().is_empty()
    {
        return Err(
            BadUsage("The genetic algorithm's settings need --method calib-ga.".into()).into()
        );
    }

    let files = flags.files.reserve(&common.files, &[scenario.optimize.method.to_string()])?;
    let result = &flags.save.run::<optimize::Optimize>(scenario, &folder, common)?;
    let found = result.report.optimization.as_ref().expect("an optimiser reports its search");
    let points = found.front.len();
    let has_point = flags.point.is_none_or(|point| point < points);
    if has_point {
        files.write(result, flags.point.map_or(0, |point| result.report.runs.len() + point))?;
    }
    // The front's size is known only now, so a wrong point still gets the search's tables.
    flags.look.present(result, common, || {
        let mut printout = flags.tables.show(&result.report, &USUAL_METRICS);
        printout.paragraph(&format!("{}\n", optimization::summary(found)));
        if flags.front {
            printout.table(front_table(found));
        }
        printout
    })?;
    ensure!(has_point, "--point must be below {points}, the size of the front.");
    Ok(())
}

fn front_table(found: &Optimization) -> Table {
    let labels = ["Makespan", "Mean turnaround", "Believed makespan", "Believed turnaround"];
    let mut table = Table::new(["Point"]);
    table.headings.extend(labels.map(|label| Heading::with_unit(label, Unit::Seconds)));
    for (index, point) in found.front.iter().enumerate() {
        let name = if index == found.best { format!("{index} (best)") } else { index.to_string() };
        let times = [
            point.run.metric(Metric::Makespan),
            point.run.metric(Metric::MeanTurnaround),
            Some(point.believed.makespan),
            Some(point.believed.mean_turnaround),
        ];
        let name = Cell::new(name, [Datum::Number(Some(index as f64))]);
        table.push(name, times.map(|time| Cell::figure(Unit::Seconds, time)));
    }
    table
}
