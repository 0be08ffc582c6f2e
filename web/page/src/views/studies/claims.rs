//! The verdicts on a study's claims, which stand above its charts.

use gridloom_present::claims;
use gridloom_schema::Named;
use gridloom_schema::report::{Finding, StudyReport};
use yew::prelude::*;

use crate::parts::card::Card;

pub fn claims_card(study: &StudyReport) -> Html {
    html! {
        if !study.claims.is_empty() {
            <Card title="Claims" subtitle={claims::tally(study)}>
                <ul class="claims">{ for study.claims.iter().map(finding) }</ul>
                if let Some(caveat) = claims::caveat(study) { <p class="claims-caveat">{ caveat }</p> }
            </Card>
        }
    }
}

fn finding(finding: &Finding) -> Html {
    html! {
        <li>
            <span class={classes!("verdict", finding.verdict.name())}>{ finding.verdict.summary() }</span>
            <div>
                <p class="claim">{ &finding.claim }</p>
                if finding.cases.len() > 1 {
                    <details>
                        <summary class="measured">{ &finding.measured }</summary>
                        <dl>
                            for case in &finding.cases {
                                <dt>{ &case.name }</dt>
                                <dd>{ claims::case_text(case) }</dd>
                            }
                        </dl>
                    </details>
                } else {
                    <p class="measured">{ &finding.measured }</p>
                }
            </div>
        </li>
    }
}
