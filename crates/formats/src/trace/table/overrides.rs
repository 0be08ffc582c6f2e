//! The items of `--columns` that have the form `field=heading:unit`.

use gridloom_base::text::did_you_mean;

use super::fields::{FIELDS, Field};
use super::layout::Binding;
use super::units::Unit;
use crate::Cause;
use crate::table::{Column, Header};

pub(super) struct Override<'a> {
    pub field: Field,
    /// The heading, perhaps with a unit. It is empty if no column is to give the field.
    text: &'a str,
}

/// Parts the user's items into names for the columns in order, and overrides.
pub(super) fn parse(items: &[String]) -> Result<(Vec<String>, Vec<Override<'_>>), Cause> {
    let mut names = Vec::new();
    let mut overrides = Vec::new();
    for item in items {
        match item.split_once('=') {
            Some((field, text)) => {
                overrides.push(Override { field: field_named(field)?, text: text.trim() })
            }
            None => names.push(item.clone()),
        }
    }
    Ok((names, overrides))
}

/// A field goes by its own name, or by any heading that stands for it.
fn field_named(typed: &str) -> Result<Field, Cause> {
    let name = Column::new(0, typed).name;
    let by_key = FIELDS.iter().find(|field| field.key().replace('_', "") == name);
    let field = by_key.or(FIELDS.iter().find(|field| field.names().contains(&name.as_str())));
    field.copied().ok_or_else(|| {
        let keys: Vec<&str> = FIELDS.iter().map(|field| field.key()).collect();
        let hint = did_you_mean(typed, keys.iter().copied());
        Cause::Malformed(format!(
            "\"{typed:.40}\" is no field of a job.{hint} The fields are {}.",
            keys.join(", ")
        ))
    })
}

impl Override<'_> {
    /// The names under which a header may hold the column, as its heading may itself have a colon.
    pub fn column_names(&self) -> [String; 2] {
        let without_unit = self.text.rsplit_once(':').map_or(self.text, |(heading, _)| heading);
        [self.text, without_unit].map(|heading| Column::new(0, heading).name)
    }

    /// Gives `None` if no column is to give the field.
    pub fn binding(&self, header: &Header) -> Result<Option<Binding>, Cause> {
        if self.text.is_empty() {
            return Ok(None);
        }
        let kind = self.field.kind();
        if let Some(column) = column_headed(header, self.text) {
            return Ok(Some(Binding::new(column, kind)));
        }
        let (heading, unit) = self.text.rsplit_once(':').unwrap_or((self.text, ""));
        let column = column_headed(header, heading).ok_or_else(|| {
            Cause::Malformed(format!(
                "no column is headed \"{heading:.40}\". {}",
                list_of_headings(header)
            ))
        })?;
        let unit = Unit::named(unit.trim(), kind);
        if unit.factor.is_none() {
            let choices = Unit::choices(kind);
            return Err(Cause::Malformed(format!(
                "the unit \"{:.20}\" of {} {choices}.",
                unit.name,
                self.field.key()
            )));
        }
        Ok(Some(Binding { unit, ..Binding::new(column, kind) }))
    }
}

fn column_headed<'a>(header: &'a Header, heading: &str) -> Option<&'a Column> {
    let heading = heading.trim();
    let exact = header.columns.iter().find(|column| column.heading.eq_ignore_ascii_case(heading));
    let name = Column::new(0, heading).name;
    exact.or(if heading.contains(':') { None } else { header.find(&[&name]) })
}

pub(super) fn list_of_headings(header: &Header) -> String {
    let headings = header.columns.iter().map(|column| column.heading.as_str());
    let list = headings.filter(|heading| !heading.is_empty()).collect::<Vec<_>>().join(", ");
    let more = if list.chars().count() > 400 { "…" } else { "" };
    format!("The headings are {list:.400}{more}.")
}
