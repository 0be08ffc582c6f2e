//! The names that a formula can use.

use std::rc::Rc;

use gridloom_schema::Named;
use gridloom_schema::formula::{Columns, JobValue, parse_order};
use gridloom_schema::report::AnyReport;
use yew::prelude::*;

use crate::parts::form::{Editor, More, Proofreader};
use crate::parts::run::Run;

const SYNTAX: &str = "Times are seconds. Use + - * / % and ^ or **, comparisons, and, or, if(test, then, else), \
    min, max, pow, sqrt, exp, ln, log2, log10, abs, floor, ceil and sign.";

/// The names of the workload's own numeric columns. They are not known until a run has read the log.
#[derive(Clone, PartialEq)]
pub struct NumericColumns(Option<Rc<[String]>>);

impl NumericColumns {
    pub fn of(editor: &Editor, run: &Run) -> Self {
        let workload = &editor.scenario.workload;
        if workload.generator.is_some() {
            return Self(Some(Rc::default()));
        }
        // A result of another log must not refuse the columns of this one.
        let shown = run.shown.as_ref().filter(|shown| {
            let read = &shown.input.scenario.workload;
            shown.input.files == editor.input.files
                && read.table == workload.table
                && read.columns == workload.columns
        });
        match shown.map(|shown| &shown.report) {
            Some(AnyReport::Grid(report)) => {
                Self(Some(report.workload.numeric_columns.as_slice().into()))
            }
            _ => Self(None),
        }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = String> {
        self.0.as_deref().unwrap_or_default().iter().cloned()
    }

    /// Returns the check of an order on this workload.
    pub fn proofreader(&self) -> Proofreader {
        let Self(names) = self.clone();
        Callback::from(move |typed: String| {
            parse_order(&typed, names.as_deref().map_or(Columns::Unknown, Columns::These)).err()
        })
    }
}

pub fn syntax_hint() -> Html {
    html! { <p class="hint">{ SYNTAX }</p> }
}

/// Names the values `V` in one paragraph, each with a tooltip.
pub fn values<V: Named>() -> Html {
    html! {
        <p class="hint">for value in V::ALL { <code title={value.summary()}>{ value.name() }</code>{ " " } }</p>
    }
}

/// Lists all that an order can read, with its meaning.
pub(super) fn reference(columns: &NumericColumns) -> Html {
    let names: Vec<String> = columns.names().collect();
    html! {
        <More title="What a formula can read">
            <dl class="vocabulary">
                for value in JobValue::ALL { <dt><code>{ value.name() }</code></dt><dd>{ value.summary() }</dd> }
            </dl>
            <p class="hint log-columns">
                if names.is_empty() {
                    { "Any other numeric column of a table of jobs can be read by its heading." }
                } else {
                    { "The log's own columns: " }
                    for name in names { <code>{ name }</code>{ " " } }
                }
            </p>
            { syntax_hint() }
        </More>
    }
}
