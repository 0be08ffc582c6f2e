//! What one what-if changes, who gains and who loses by it, and how to make it real.

use std::rc::Rc;

use gridloom_charts::cluster::effects;
use gridloom_present::cluster;
use gridloom_schema::report::WhatIfEffect;
use gridloom_schema::scenario::Grouping;
use yew::prelude::*;

use super::trust::{chart_pane, grouping_switch};
use crate::parts::card::Card;
use crate::parts::run::ShownGrid;
use crate::parts::snippet::Snippet;
use crate::parts::table::DataTable;

#[derive(PartialEq, Properties)]
pub struct EffectCardProps {
    pub shown: Rc<ShownGrid>,
    /// An index into the what-ifs.
    pub index: usize,
}

#[component]
pub fn EffectCard(&EffectCardProps { ref shown, index }: &EffectCardProps) -> Html {
    let grouping = use_state_eq(|| None::<Grouping>);
    let report = &shown.report;
    let Some(analysis) = &report.cluster else { return Html::default() };
    let what_if = &analysis.what_ifs[index];

    let mut remarks = cluster::movers_lines(what_if);
    if what_if.hardware != analysis.hardware {
        remarks.push(format!("The cluster then has {}.", cluster::hardware(what_if.hardware)));
    }
    if what_if.lost_jobs > 0 {
        remarks.extend(cluster::never_ran_lines(&what_if.never_ran));
    }
    let has_accounts = analysis.waits_by(Grouping::Account).len() > 1;
    let by = grouping.unwrap_or(if has_accounts { Grouping::Account } else { Grouping::User });
    let chosen = what_if.groups.iter().find(|breakdown| breakdown.by == by);
    let by_group = chosen.or(what_if.groups.first()).map(|breakdown| {
        let groupings = what_if.groups.iter().map(|breakdown| breakdown.by);
        let controls = grouping_switch(groupings, breakdown.by, grouping.setter());
        chart_pane(&effects(breakdown), controls, cluster::group_effect_table(breakdown), false)
    });
    html! {
        <Card title={report.row_name(index + 1)} subtitle={what_if.name.clone()}>
            <p class="answer">{ &what_if.sentence }</p>
            <ul class="remarks of-effect">for remark in remarks { <li>{ remark }</li> }</ul>
            <div class="panes">
                <div><DataTable table={Rc::new(cluster::effect_table(what_if))} caption="Effect" /></div>
                { by_group }
            </div>
            { instructions(what_if) }
        </Card>
    }
}

fn instructions(what_if: &WhatIfEffect) -> Html {
    let snippet = |label: &'static str, lines: &[String]| {
        html! { if !lines.is_empty() { <Snippet {label} text={lines.join("\n")} /> } }
    };
    html! {
        if !what_if.conf_lines.is_empty() || !what_if.commands.is_empty() {
            <div class="card-body instructions">
                { snippet("In slurm.conf", &what_if.conf_lines) }
                { snippet("Commands", &what_if.commands) }
            </div>
        }
    }
}
