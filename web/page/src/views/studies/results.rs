//! A study's results: its files to download, its failed runs, and each of its sweeps.

use std::rc::Rc;

use gridloom_charts::report;
use gridloom_messages::{Query, Reply, Request, StudyTable};
use gridloom_present::study;
use gridloom_schema::Named;
use gridloom_schema::report::{AnyReport, StudyReport};
use yew::prelude::*;

use super::claims::claims_card;
use super::sweep::SweepResults;
use crate::parts::card::{headline, warnings};
use crate::parts::download::{Download, save};
use crate::parts::run::Shown;
use crate::parts::services::{Services, use_services};

const MOST_FAILURES: usize = 5;

pub fn report_of(shown: &Shown) -> Option<&StudyReport> {
    match &shown.report {
        AnyReport::Study(report) => Some(report),
        _ => None,
    }
}

#[derive(PartialEq, Properties)]
pub struct ResultsProps {
    pub shown: Rc<Shown>,
}

#[component]
pub fn Results(ResultsProps { shown }: &ResultsProps) -> Html {
    let services = use_services();
    let Some(study) = report_of(shown) else { return Html::default() };
    let save_report = {
        let shown = Rc::clone(shown);
        move |_| save_html_report(&services, Rc::clone(&shown))
    };
    html! {
        <>
            { headline(study::title(study), &study::summary(study)) }
            if !study::about(study).is_empty() { <p class="about">{ study::about(study) }</p> }
            { claims_card(study) }
            <div class="buttons">
                <button class="primary" onclick={save_report}>{ "report.html" }</button>
                for &table in StudyTable::ALL {
                    <Download label={table.name()} name={table.name()} request={shown.question(Query::Table(table))} />
                }
            </div>
            { warnings(&study.warnings) }
            for failure in study::failures(study).take(MOST_FAILURES) {
                <p class="notice error">{ failure }</p>
            }
            for (index, sweep) in study.sweeps.iter().enumerate().filter(|(_, sweep)| !sweep.cells.is_empty()) {
                <SweepResults key={format!("{index} {}", sweep.name)} shown={Rc::clone(shown)} {index} />
            }
        </>
    }
}

/// The report quotes its scenario's file, which only the worker can write.
fn save_html_report(services: &Services, shown: Rc<Shown>) {
    let request = Request::WriteScenario(shown.report.scenario().clone().into());
    services.ask(request, move |reply| {
        if let Reply::File(scenario) = reply
            && let Some(study) = report_of(&shown)
        {
            let html = report::html(study, &String::from_utf8_lossy(&scenario));
            save("report.html", html.as_bytes());
        }
    });
}
