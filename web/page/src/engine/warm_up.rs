//! Has the browser load and optimise the full worker's code while the page is idle, ahead of the first real log.
//!
//! A spare worker does that, so that it can delay nothing and its failure costs nothing. Chromium optimises a call for
//! the targets that it has seen, and throws the code away when another comes. So the made-up log travels as a user's
//! file does, and meets every kind of policy.

use gloo::timers::callback::Interval;
use gloo::utils::window;
use gridloom_messages::{FileId, Reply, Request, WhichRuns};
use gridloom_schema::scenario::GridPreset;
use gridloom_schema::{Broker, LocalPolicy, Scenario, Strategy};
use js_sys::Reflect;
use web_sys::File;
use yew::Callback;

use super::Engine;

const WATCHING_MILLIS: u32 = 300;
const LOG_NAME: &str = "log.swf.gz";
/// The slower strategies need no more jobs than this.
const FEW_JOBS: u32 = 4_000;

pub struct WarmUp {
    _watch: Interval,
}

impl WarmUp {
    /// There is none if the user has asked the browser to save data.
    pub fn once_idle(engine: Engine) -> Option<Self> {
        let mut has_begun = false;
        let watch = move || {
            if !has_begun && engine.is_idle() {
                has_begun = true;
                begin();
            }
        };
        (!saves_data()).then(|| Self { _watch: Interval::new(WATCHING_MILLIS, watch) })
    }
}

fn saves_data() -> bool {
    Reflect::get(&window().navigator(), &"connection".into())
        .and_then(|connection| Reflect::get(&connection, &"saveData".into()))
        .is_ok_and(|saves| saves.is_truthy())
}

/// Only the listeners hold the spare worker, so it ends with its last reply.
fn begin() {
    let spare = Engine::default();
    let held = spare.clone();
    let on_log = move |reply| {
        if let Reply::File(bytes) = reply {
            replay(&held, gloo::file::File::new(LOG_NAME, bytes.as_slice()).as_ref());
        }
    };
    spare.send_detached(Request::MadeUpLog, Vec::new(), on_log.into());
}

fn replay(spare: &Engine, log: &File) {
    let held = spare.clone();
    let listener = Callback::from(move |_| _ = &held);
    spare.send_detached(Request::Open(LOG_NAME.into()), vec![log.clone()], listener.clone());
    // Each run has another file's id, so that it reads the log anew.
    for (id, scenario) in (0..).zip(scenarios()) {
        let request = Request::Start {
            scenario: scenario.into(),
            files: vec![FileId(id)],
            which_runs: WhichRuns::All,
        };
        spare.send_detached(request, vec![log.clone()], listener.clone());
    }
}

/// Deep queues and brokers that plan each have code of their own, so they get a run too.
fn scenarios() -> [Scenario; 4] {
    use LocalPolicy::{Conservative, Easy, Fcfs, Lsf, Saf};
    let mut online = Scenario::for_trace(LOG_NAME);
    online.strategies = [Easy, Lsf].map(Strategy::bare).into();
    let mut every_kind = online.clone();
    every_kind.workload.window.first = Some(FEW_JOBS);
    every_kind.strategies = [Fcfs, Easy, Lsf, Saf, Conservative].map(Strategy::bare).into();
    let mut offline = online.clone();
    offline.grid.offline = true;
    let mut planned = offline.clone();
    planned.grid.sites = GridPreset::Grid1.sites();
    planned.workload.window.first = Some(FEW_JOBS);
    planned.strategies = [Fcfs, Easy].map(|local| Strategy::new(Broker::MinCt, None, local)).into();
    [every_kind, offline, planned, online]
}
