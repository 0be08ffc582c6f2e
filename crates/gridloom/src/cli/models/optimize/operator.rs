//! `operator`: shows a genetic operator at work.

use anyhow::Result;
use clap::Args;
use gridloom_schema::report::{Panel, Tone};
use gridloom_schema::scenario::{Crossover, Mutation, Operator};
use gridloom_study::{demonstrate, to_json};

use crate::cli::Common;
use crate::cli::named::listing;
use crate::cli::table::{row, table};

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
    let cell = |&(job, tone): &(u32, Tone)| match tone {
        Tone::First => format!("[{job}]"),
        Tone::Second => format!("({job})"),
        Tone::Plain => format!("{job} "),
    };
    let panel = |panel: &Panel| {
        let mut rows =
            vec![row(&panel.title, panel.headings.iter().map(|heading| format!("{heading} ")))];
        rows.extend(
            panel
                .queues
                .iter()
                .enumerate()
                .map(|(site, queue)| row(&format!("Site {site}"), queue.iter().map(cell))),
        );
        format!("\n{}", table(&rows))
    };
    let widths: Vec<String> = shown.widths.iter().map(u32::to_string).collect();
    let panels: String = shown.panels.iter().map(panel).collect();
    common.print(&format!(
        "{}: {}\nWidths, from job 0: {}\n{panels}",
        shown.operator,
        shown.explanation,
        widths.join(" ")
    ))
}
