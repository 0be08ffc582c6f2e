//! Links from the panels to their parts of the manual.
//!
//! A part is named as a link in `docs/` names it. A test in `xtask` checks that the manual has each part named here.

use gridloom_schema::Scenario;
use gridloom_schema::scenario::Command;
use yew::prelude::*;

use crate::parts::form::use_editor;

/// Returns the address that opens the manual at `part`.
pub fn address(part: &str) -> String {
    format!("#manual/{part}")
}

/// Returns the link for the panel of this title.
pub fn link(title: &str) -> Html {
    html! { <HelpLink title={title.to_owned()} /> }
}

#[derive(PartialEq, Properties)]
struct HelpLinkProps {
    title: AttrValue,
}

#[component]
fn HelpLink(HelpLinkProps { title }: &HelpLinkProps) -> Html {
    let href = address(part_for(title, &use_editor().scenario));
    let hint = format!("{title}, in the manual");
    html! { <a class="help" {href} aria-label="Help" title={hint} aria-haspopup="dialog">{ "?" }</a> }
}

/// Some titles come from the data, such as a sweep's name, so each view has a part for any title that it does not list.
fn part_for(title: &str, scenario: &Scenario) -> &'static str {
    match title {
        "Scenario" => "scenario.md",
        "Kept in this browser" => "page.md#links-storage-and-offline-use",
        "Tune" => "tuning.md",
        "Verdict" | "Choices" | "Trade-off" => "tuning.md#reading-the-result",
        "Take it away" => "tuning.md#taking-a-winner-away",
        "Who loses" => "tuning.md#who-loses",
        _ if scenario.study.is_some() => in_studies(title),
        _ => in_single_run(title, scenario.command),
    }
}

fn in_single_run(title: &str, command: Command) -> &'static str {
    let own_part = match command {
        Command::Analyse => in_log(title),
        Command::Cluster => Some(in_cluster(title)),
        Command::Federate => in_federation(title),
        Command::Optimize | Command::Calibrate => in_optimize(title),
        Command::Workflow | Command::Tradeoff => in_workflow(title),
        Command::Market | Command::Heatmap => in_market(title),
        _ => None,
    };
    // Several views share the grid's panels.
    own_part.or(in_grid(title)).unwrap_or(command.model().manual)
}

fn in_grid(title: &str) -> Option<&'static str> {
    Some(match title {
        "Workload" => "traces.md",
        "Jobs read" => "traces.md#every-record-is-accounted-for",
        "Sites" | "Rules" => "grid.md#the-model",
        "Strategies" => "grid.md#strategies",
        "Your own policies" => "policies.md",
        "What if" | "By group" => "grid.md#what-if",
        "Energy" => "energy.md",
        "Outages" => "grid.md#outages",
        "Metrics" | "By site" => "grid.md#metrics",
        "Schedule" | "Selection" => "page.md#the-gantt-chart",
        "Gained most" | "Lost most" => "grid.md#a-closer-look",
        _ => return None,
    })
}

fn in_log(title: &str) -> Option<&'static str> {
    Some(match title {
        "Waits by group" => "page.md#the-log-view",
        "Findings" => "log.md#findings",
        "Metrics" => "log.md#the-figures",
        _ => return None,
    })
}

fn in_cluster(title: &str) -> &'static str {
    match title {
        "Schedule" | "Selection" | "Gained most" | "Lost most" => "page.md#the-gantt-chart",
        "Files" => "cluster-settings.md#gathering-the-files",
        "Baseline" => "cluster-settings.md#edits",
        "Guesses" => "cluster-jobs.md#guesses",
        "Not modelled" => "cluster-settings.md#what-is-not",
        "How far to trust it" => "cluster.md#how-far-to-trust-it",
        "When will my job start?" | "Forecast" => "cluster.md#when-will-my-job-start",
        _ if title.starts_with("What") => "cluster.md#what-if",
        _ => "page.md#the-cluster-view",
    }
}

fn in_federation(title: &str) -> Option<&'static str> {
    Some(match title {
        "Forwarding" | "Schedulers" | "Topology" => "federation.md#the-model",
        "By scheduler" | "By priority" => "federation.md#json",
        _ => return None,
    })
}

fn in_optimize(title: &str) -> Option<&'static str> {
    Some(match title {
        "Optimiser" | "Against the heuristics" => "optimize.md#the-problem",
        "Convergence" => "optimize.md#what-it-knows",
        "Pareto front" => "optimize.md#search",
        "Genetic operators" => "optimize.md#the-genetic-algorithm",
        _ => return None,
    })
}

fn in_workflow(title: &str) -> Option<&'static str> {
    Some(match title {
        "Workflow" => "workflow.md#files",
        "Platform" => "workflow.md#generated-graphs-and-platforms",
        "Graph" => "workflow.md#the-model",
        "Strategies" => "workflow.md#strategies",
        "Schedule" => "workflow.md#faults",
        "Reliability" | "Makespan against reliability, as R varies" => {
            "workflow.md#two-reliabilities"
        }
        _ => return None,
    })
}

fn in_market(title: &str) -> Option<&'static str> {
    Some(match title {
        "Limits" | "Strategies" | "Schedule" => "market.md#the-model",
        "Tasks" | "Resources" => "market.md#input",
        "Money spent" | "Deadline by budget" => "market.md#output",
        _ => return None,
    })
}

fn in_studies(title: &str) -> &'static str {
    match title {
        "Repeat a paper" | "Claims" => "papers.md",
        "Study" | "Means" => "studies.md",
        "Ranking" => "studies.md#what-is-compared",
        _ => "studies.md#sweeps",
    }
}
