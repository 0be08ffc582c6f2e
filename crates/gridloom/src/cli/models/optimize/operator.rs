//! `operator`: shows a genetic operator at work.

use anyhow::Result;
use clap::Args;
use gridloom_present::Table;
use gridloom_schema::report::{Panel, Tone};
use gridloom_schema::scenario::{Crossover, Mutation, Operator};
use gridloom_study::{demonstrate, to_json};

use crate::cli::Common;
use crate::cli::named::listing;
use crate::cli::printout::Printout;

#[derive(Args)]
#[command(after_help = listing::<Crossover>("Crossovers") + "\n" + &listing::<Mutation>("Mutations"))]
pub struct Flags {
    /// A crossover or a mutation
    #[arg(value_name = "NAME", default_value = "OBXM")]
    operator: Operator,
}

pub fn run(flags: &Flags, common: &Common) -> Result<()> {
    let shown = demonstrate(flags.operator, common.seed.unwrap_or_default());
    if common.json {
        return common.print(&to_json(&shown));
    }
    let widths: Vec<String> = shown.widths.iter().map(u32::to_string).collect();
    let mut printout = Printout::from(format!("{}: {}\n", shown.operator, shown.explanation));
    printout.text(&format!("Widths, from job 0: {}\n", widths.join(" ")));
    for panel in &shown.panels {
        printout.table(panel_table(panel));
    }
    common.show(&printout)
}

/// A space after a plain number keeps it in line with those in brackets.
fn panel_table(panel: &Panel) -> Table {
    let cell = |&(job, tone): &(u32, Tone)| match tone {
        Tone::First => format!("[{job}]"),
        Tone::Second => format!("({job})"),
        Tone::Plain => format!("{job} "),
    };
    let places = panel.queues.iter().map(Vec::len).fold(panel.headings.len(), usize::max);
    let mut headings: Vec<String> =
        panel.headings.iter().map(|heading| format!("{heading} ")).collect();
    headings.resize(places, String::new());
    headings.insert(0, panel.title.clone());
    let mut table = Table::new(headings);
    for (site, queue) in panel.queues.iter().enumerate() {
        let mut cells: Vec<String> = queue.iter().map(cell).collect();
        cells.resize(places, String::new());
        table.push(format!("Site {site}"), cells);
    }
    table
}
