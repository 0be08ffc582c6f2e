//! Finds out what some files are, and so which view they belong to.

use std::cell::RefCell;
use std::rc::Rc;

use gridloom_messages::{Opened, Reply, Request};
use gridloom_schema::scenario::InputKind;
use web_sys::File;
use yew::Callback;

use crate::parts::file_handles::FileHandles;
use crate::parts::services::Services;
use crate::state::{Action, View, Work};

/// What the worker made of a file, or why it could make nothing of it.
type Verdict = Result<Opened, String>;

/// The worker tells from each file's content what it is. The files open once it has told of them all.
pub fn open(services: &Services, files: Vec<File>) {
    let verdicts = Rc::new(RefCell::new(vec![None::<Verdict>; files.len()]));
    let files = Rc::new(files);
    for (index, file) in files.iter().enumerate() {
        let verdicts = Rc::clone(&verdicts);
        let files = Rc::clone(&files);
        let receiver = services.clone();
        let listener = Callback::from(move |reply| {
            verdicts.borrow_mut()[index] = match reply {
                Reply::Opened(opened) => Some(Ok(opened)),
                Reply::Failed(cause) => Some(Err(cause)),
                _ => return,
            };
            if verdicts.borrow().iter().all(Option::is_some) {
                let verdicts = verdicts.take().into_iter().flatten().collect();
                open_known(&receiver, &files, verdicts);
            }
        });
        services.engine.send_detached(Request::Open(file.name()), vec![file.clone()], listener);
    }
}

fn open_known(services: &Services, files: &[File], mut verdicts: Vec<Verdict>) {
    // A file that slurm.conf includes may hold only comments, and then nothing but its name tells what it is.
    if let [file] = files
        && file.name().ends_with(".conf")
        && matches!(verdicts[0], Err(_) | Ok(Opened::Input(InputKind::Trace)))
    {
        verdicts[0] = Ok(Opened::Input(InputKind::Cluster));
    }
    if verdicts.iter().any(is_site_settings) {
        return open_site(services, files, verdicts);
    }
    let are_all_dumps = verdicts.iter().all(|verdict| matches!(verdict, Ok(Opened::Dump)));
    services.dispatch.emit(match verdicts.swap_remove(0) {
        Ok(Opened::Dump) if !are_all_dumps => action_for(Opened::Log, files, &services.files),
        Ok(first) => action_for(first, files, &services.files),
        Err(cause) => Action::ShowError(cause),
    });
}

fn is_site_settings(verdict: &Verdict) -> bool {
    matches!(verdict, Ok(Opened::Input(InputKind::Cluster)))
}

/// A site's folder holds other files too, so those are left out and named, and do not stop the rest.
fn open_site(services: &Services, files: &[File], verdicts: Vec<Verdict>) {
    let mut settings = Vec::new();
    let mut dumps = Vec::new();
    let mut left_out = Vec::new();
    let mut causes = Vec::new();
    for (file, verdict) in files.iter().zip(&verdicts) {
        match verdict {
            Ok(Opened::Dump) => dumps.push(services.files.add(file.clone())),
            _ if is_site_settings(verdict) => settings.push(services.files.add(file.clone())),
            Ok(_) => left_out.push(file.name()),
            Err(cause) => {
                left_out.push(file.name());
                causes.push(cause);
            }
        }
    }
    services.dispatch.emit(Action::OpenSiteFiles { settings, dumps });
    if !left_out.is_empty() {
        let names = left_out.join(", ");
        let mut message =
            format!("Left out, as neither a sacct dump nor Slurm's settings: {names}.");
        // A lone failure may be the dump itself, cut short or of the wrong kind.
        if let [cause] = causes.as_slice() {
            message += &format!("\n{cause}");
        }
        services.dispatch.emit(Action::ShowError(message));
    }
}

/// `first` is what the first of the files is.
fn action_for(first: Opened, files: &[File], handles: &FileHandles) -> Action {
    let is_trace = matches!(first, Opened::Log | Opened::Dump | Opened::Input(InputKind::Trace));
    if files.len() > 1 && !is_trace {
        return Action::ShowError(
            "Only traces, or a Slurm site's files, can be opened together.".into(),
        );
    }
    let take_in = || files.iter().map(|file| handles.add(file.clone())).collect();
    match first {
        Opened::Input(kind) => Action::OpenFiles(kind, take_in()),
        Opened::Log => Action::OpenLogs(take_in()),
        Opened::Dump => Action::OpenDumps(take_in()),
        Opened::Scenario(scenario) => {
            Action::Open(Work { is_own: true, ..Work::of(*scenario) }.into())
        }
        Opened::Resources(resources) => Action::Import(
            View::MARKET,
            Box::new(move |scenario| scenario.market.resources = resources),
        ),
        Opened::Rates(table) => Action::ImportRates(table),
        Opened::Platform(platform) => Action::Import(
            View::WORKFLOW,
            Box::new(move |scenario| scenario.workflow.platform = *platform),
        ),
    }
}
