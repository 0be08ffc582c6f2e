//! What `sacctmgr show reservation` prints. Unlike `scontrol`, it remembers the reservations that are over.

use super::{Loader, Located};
use crate::SiteError;
use crate::configuration::build::reserved_times_meet;
use crate::configuration::keys::RESERVATION;
use crate::configuration::settings::Settings;

/// A reservation that recurs has a row for each time. The second is kept as `name#2`, and so on.
pub(crate) const OCCURRENCE_MARK: char = '#';

struct Occurrence<'a> {
    name: &'a str,
    row: Located<'a>,
    settings: Settings,
}

impl Loader {
    pub(super) fn read_past_reservations(&mut self, rows: &[Located<'_>]) -> Result<(), SiteError> {
        for occurrence in occurrences(rows)? {
            let row = occurrence.row;
            self.keep_occurrence(occurrence).map_err(|problem| row.error(problem))?;
        }
        Ok(())
    }

    fn keep_occurrence(&mut self, mut occurrence: Occurrence<'_>) -> Result<(), String> {
        let settings = &mut occurrence.settings;
        let mut shown =
            self.configuration.reservations.iter().filter(|one| one.name == occurrence.name);
        // What `scontrol` shows of the same time is fuller.
        if shown.any(|one| reserved_times_meet(&one.settings, settings)) {
            return Ok(());
        }
        // Some of its nodes may have left the cluster since.
        let mut nodes = self.expand(settings.text("Nodes").unwrap_or_default())?;
        nodes.retain(|node| !self.configuration.has_nodes() || self.configuration.has_node(node));
        settings.set("Nodes", nodes.join(","));
        let flags: Vec<&str> = settings.list("Flags").filter(|flag| !is_recurrence(flag)).collect();
        settings.set("Flags", flags.join(","));

        let mut name = occurrence.name.to_owned();
        let mut number = 1;
        while self.configuration.has_reservation(&name) {
            number += 1;
            name = format!("{}{OCCURRENCE_MARK}{number}", occurrence.name);
        }
        self.keep_reservation(&name, occurrence.settings)
    }
}

fn is_recurrence(flag: &str) -> bool {
    ["HOURLY", "DAILY", "WEEKDAY", "WEEKEND", "WEEKLY"].contains(&flag)
}

/// A change to a reservation in force ends one row and begins another. Such rows are joined, with the later nodes.
fn occurrences<'a>(rows: &[Located<'a>]) -> Result<Vec<Occurrence<'a>>, SiteError> {
    let mut listed = Vec::new();
    for &row in rows {
        let mut settings = Settings::default();
        for (key, value) in row.printed(&RESERVATION)? {
            settings.set(key, value);
        }
        // A reservation of licences has no nodes.
        if settings.has("Nodes") {
            let name = row.entry.value("Name");
            let name = name.ok_or_else(|| row.error("the reservation has no name.".into()))?;
            listed.push(Occurrence { name, row, settings });
        }
    }
    listed.sort_by_cached_key(|one| (one.name, one.settings.text("StartTime").map(String::from)));

    let mut joined: Vec<Occurrence<'a>> = Vec::new();
    for mut next in listed {
        let earlier = joined.pop_if(|last| {
            last.name == next.name && reserved_times_meet(&last.settings, &next.settings)
        });
        if let Some(start) = earlier.as_ref().and_then(|earlier| earlier.settings.text("StartTime"))
        {
            next.settings.set("StartTime", start);
        }
        joined.push(next);
    }
    Ok(joined)
}
