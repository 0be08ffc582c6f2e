//! The fields for the parts of one policy.

use gridloom_schema::formula::{Columns, JobValue, OrderValue, parse_order};
use gridloom_schema::scenario::{PolicyParts, Predict};
use yew::prelude::*;

use super::vocabulary::{NumericColumns, reference};
use crate::parts::form::{Bound, Editor, FormulaField, MenuOption, Select, mistake_line};

const RESERVATIONS_HINT: &str =
    "How many blocked jobs no other may delay: 0 for no backfilling, 1 as in EASY, or all.";
const STARVE_HINT: &str = "Jobs that have waited this long go first, by arrival. Such as 2d.";
const HOLD_HINT: &str =
    "A job may be held back for this long, if the power is cleaner then. Such as 6h.";
const HALF_LIFE_HINT: &str = "In this time, user_usage decays by half.";

pub(super) fn parts_fields(
    editor: &Editor,
    parts: &Bound<PolicyParts>,
    columns: &NumericColumns,
) -> Html {
    let order = parts.part(".order", |parts| &mut parts.order);
    let backfill_order = parts.part(".backfill_order", |parts| &mut parts.backfill_order);
    let reservations = parts.part(".reservations", |parts| &mut parts.reservations);
    let starve_after = parts.part(".starve_after", |parts| &mut parts.starve_after);
    let predict = parts.part(".predict", |parts| &mut parts.predict);
    let correct = parts.part(".correct", |parts| &mut parts.correct);
    let half_life = parts.part(".half_life", |parts| &mut parts.half_life);
    let hold = parts.part(".hold", |parts| &mut parts.hold);
    let shows_hold = hold.value.is_some() || !editor.scenario.grid.energy.carbon.is_empty();
    let can_run_out = !matches!(predict.value, Predict::Estimate | Predict::Exact);
    let shows_half_life = reads_usage(&parts.value) || editor.is_wrong(&half_life.setting);
    let predict_mistake = editor.mistake(&predict.setting);
    html! {
        <>
            { order_field("Order", "by arrival", "The job with the lowest value goes first.", order, columns) }
            { order_field(
                "Backfill order", "the same order", "The order in which jobs are tried in the gaps.",
                backfill_order, columns,
            ) }
            { reference(columns) }
            { reservations.field("Reservations", "", RESERVATIONS_HINT) }
            { starve_after.field_or("never", "Starve after", "", STARVE_HINT) }
            if shows_hold { { hold.field_or("never", "Hold up to", "", HOLD_HINT) } }
            { predict_menu(predict, columns) }
            { mistake_line(predict_mistake) }
            if can_run_out { { correct.menu("When it runs out") } }
            if shows_half_life { { half_life.field("Half-life", "", HALF_LIFE_HINT) } }
        </>
    }
}

fn order_field(
    label: &'static str,
    placeholder: &'static str,
    hint: &'static str,
    order: Bound<Option<String>>,
    columns: &NumericColumns,
) -> Html {
    let set = order.set.reform(|text: String| (!text.is_empty()).then_some(text));
    html! {
        <FormulaField {label} {placeholder} {hint} value={order.value.unwrap_or_default()} setting={order.setting}
            {set} proofread={columns.proofreader()} />
    }
}

fn reads_usage(parts: &PolicyParts) -> bool {
    let usage = OrderValue::Job(JobValue::UserUsage);
    let orders = [&parts.order, &parts.backfill_order].into_iter().flatten();
    let mut formulas = orders.filter_map(|order| parse_order(order, Columns::Unknown).ok());
    formulas.any(|formula| formula.variables().any(|value| value == usage))
}

fn predict_menu(predict: Bound<Predict>, columns: &NumericColumns) -> Html {
    let mut sources = Predict::BUILT_IN.to_vec();
    sources.extend(columns.names().map(Predict::Column));
    let chosen = sources.iter().position(|source| *source == predict.value);
    let chosen = chosen.unwrap_or(sources.len());
    if chosen == sources.len() {
        sources.push(predict.value);
    }
    let options: Vec<_> = sources.iter().map(source_option).collect();
    let onchoose = predict.set.reform(move |index: usize| sources[index].clone());
    html! { <Select label="Prediction" {options} {chosen} {onchoose} /> }
}

fn source_option(source: &Predict) -> MenuOption {
    let (explanation, group) = match source {
        Predict::Estimate => ("The scheduler believes the time that the user asked for.", ""),
        Predict::LastTwo => (
            "It believes the mean of the user's last two run times. The estimate stays the limit.",
            "",
        ),
        Predict::Exact => ("It knows each run time. The estimate stays the limit.", ""),
        Predict::Column(_) => (
            "It believes this column, in seconds. The estimate stays the limit.",
            "The log's columns",
        ),
    };
    MenuOption::new(source.to_string(), explanation).in_group(group)
}
