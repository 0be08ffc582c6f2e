//! The page's address: `#/VIEW/TOKEN`, and after it any of `?lesson=NAME&strategy=NAME&kill=FAULT,…&trial=N`.

use gloo::utils::window;
use gridloom_schema::fault::{Fault, Trouble};

use crate::parts::{json, token};
use crate::state::{Destination, Kills, Lesson, View, Work};

/// Returns what the present step of the history asks for.
pub fn present() -> Destination {
    // A step that the page made holds its whole work, with the ids of its files. Any other is a link.
    let state = window().history().and_then(|history| history.state()).ok();
    match state.and_then(|state| json::read(&state.as_string()?)) {
        Some(work) => Destination::Step(work),
        None => read(&window().location().hash().unwrap_or_default()),
    }
}

fn read(hash: &str) -> Destination {
    let (path, extras) = hash.split_once('?').unwrap_or((hash, ""));
    let path = path.strip_prefix("#/").unwrap_or_default();
    let (place, rest) = path.split_once('/').unwrap_or((path, ""));
    if place == "lesson" {
        return match lesson_named(rest.trim_end_matches('/')) {
            Some(lesson) => Destination::Lesson(lesson),
            None => unknown("lesson", rest, Lesson::ALL.map(Lesson::slug).as_slice()),
        };
    }
    let Some(view) = View::all().into_iter().find(|view| view.slug() == place) else {
        let slugs: Vec<&str> = View::all().into_iter().map(View::slug).collect();
        return match place {
            "" => Destination::View(View::default()),
            _ => unknown("view", place, &slugs),
        };
    };
    if rest.is_empty() {
        return Destination::View(view);
    }
    match read_work(rest, extras) {
        Ok(work) => Destination::Link(work.into()),
        Err(fault) => {
            let message = format!(
                "This link is {fault}, so it was not opened. Your own settings are unchanged."
            );
            Destination::Unknown(view, message)
        }
    }
}

fn lesson_named(name: &str) -> Option<Lesson> {
    Lesson::ALL.into_iter().find(|lesson| lesson.slug().eq_ignore_ascii_case(name))
}

fn unknown(kind: &str, name: &str, names: &[&str]) -> Destination {
    let message =
        format!("There is no {kind} \"{name:.40}\". The {kind}s are {}.", names.join(", "));
    Destination::Unknown(View::default(), message)
}

fn read_work(token: &str, extras: &str) -> Result<Work, &'static str> {
    let extra =
        |key: &str| extras.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
    let mut work = Work::of(token::read(token)?);
    if let Some(name) = extra("lesson") {
        work.lesson = Some(lesson_named(name).ok_or(token::DAMAGED)?);
    }
    if let Some(strategy) = extra("strategy") {
        let kills = read_kills(strategy, extra("kill").unwrap_or_default(), extra("trial"));
        work.kills = Some(kills.ok_or(token::DAMAGED)?);
    }
    Ok(work)
}

fn read_kills(strategy: &str, faults: &str, trial: Option<&str>) -> Option<Kills> {
    let mut trouble = Trouble::default();
    for fault in faults.split_terminator(',') {
        trouble.faults.push(fault.parse().ok()?);
    }
    if let Some(trial) = trial {
        trouble.trial = Some(trial.parse().ok()?);
    }
    Some(Kills { strategy: strategy.parse().ok()?, trouble })
}

pub fn hash_of(work: &Work) -> Option<String> {
    let mut extras = Vec::new();
    if let Some(lesson) = work.lesson {
        extras.push(format!("lesson={}", lesson.slug()));
    }
    if let Some(Kills { strategy, trouble }) = &work.kills {
        let faults: Vec<String> = trouble.faults.iter().map(Fault::to_string).collect();
        extras.push(format!("strategy={strategy}&kill={}", faults.join(",")));
        if let Some(trial) = trouble.trial {
            extras.push(format!("trial={trial}"));
        }
    }
    let path = format!("{}/{}", work.view().hash(), token::write(work.scenario())?);
    Some(if extras.is_empty() { path } else { format!("{path}?{}", extras.join("&")) })
}
