//! Where a log with starts opens, and what goes with it from one view to another.

use gridloom_page_state::{Action, Destination, Ending, View, Work};
use gridloom_schema::scenario::{Command, InputKind, Site};
use gridloom_schema::{Scenario, Strategy};

use crate::browser::Tab;

fn analysis_of(name: &str) -> Scenario {
    Scenario { command: Command::Analyse, ..Scenario::for_trace(name) }
}

#[test]
fn a_log_opens_in_the_log_view_and_back_returns_to_the_example() {
    let mut tab = Tab::open();
    let example = tab.scenario().clone();
    tab.drop_log("a.txt");
    tab.deliver_examples();
    tab.reload();
    assert_eq!(tab.state.front, View::LOG);
    assert_eq!(*tab.scenario(), analysis_of("a.txt"));
    tab.travel(-1);
    assert_eq!(*tab.scenario(), example);
}

#[test]
fn a_trace_without_starts_goes_to_the_grid_view_and_a_log_after_it_does_not() {
    let mut tab = Tab::open();
    tab.drop_log("a.txt");
    tab.drop_file(InputKind::Trace, "b.swf");
    assert_eq!(*tab.scenario(), Scenario::for_trace("b.swf"));
    tab.drop_log("c.txt");
    assert_eq!(*tab.scenario(), analysis_of("c.txt"));
}

#[test]
fn a_log_stays_where_the_user_has_asked_a_question() {
    let mut tab = Tab::open();
    tab.edit(|scenario| scenario.seed = 4);
    tab.drop_log("a.txt");
    assert_eq!(tab.state.front, View::GRID);

    let mut tab = Tab::open();
    tab.visit(Destination::Link(Work::of(Scenario::for_trace("theirs.txt")).into()));
    tab.drop_log("mine.txt");
    assert_eq!(*tab.scenario(), Scenario::for_trace("mine.txt"));

    for (origin, expected) in [(View::Studies, View::Studies), (View::MARKET, View::LOG)] {
        tab.follow_link(Destination::View(origin));
        tab.deliver_examples();
        tab.drop_log("b.txt");
        assert_eq!(tab.state.front, expected);
    }
}

#[test]
fn a_second_log_says_that_it_keeps_the_zone_and_drops_the_filters() {
    let mut tab = Tab::open();
    tab.drop_log("a.txt");
    tab.edit(|scenario| {
        scenario.workload.zone = Some("Europe/Berlin".into());
        scenario.workload.filter.users = vec!["ann".into()];
    });
    tab.drop_log("b.txt");
    assert_eq!(tab.notice(), "Opened b.txt. Kept from before: time zone. Reset: filters.");
}

#[test]
fn a_first_log_that_cannot_be_read_stays_so_that_its_settings_can_be_mended() {
    let mut tab = Tab::open();
    tab.drop_log("a.txt");
    let input = tab.state.input(View::LOG).unwrap();
    tab.act(Action::RunEnded(input, Ending::Unreadable("No job is usable.".into())));
    assert_eq!(*tab.scenario(), analysis_of("a.txt"));
}

#[test]
fn a_log_goes_to_the_grid_view_and_back_with_its_file_and_its_zone() {
    let mut tab = Tab::open();
    tab.drop_log("a.txt");
    tab.edit(|scenario| scenario.workload.zone = Some("Europe/Berlin".into()));
    let analysed = tab.state.input(View::LOG).unwrap();
    // All of the log's jobs are simulated, whichever of them are on screen.
    tab.edit(|scenario| scenario.workload.filter.users = vec!["ann".into()]);

    tab.act(Action::SimulateLog);
    assert_eq!(tab.state.front, View::GRID);
    assert_eq!(tab.scenario().strategies, [Strategy::RECORDED, Strategy::EASY]);
    assert_eq!(tab.scenario().workload, analysed.scenario.workload);
    assert!(tab.scenario().mistakes().is_empty());

    tab.edit(|scenario| {
        scenario.workload.load = 2.0;
        scenario.grid.sites = vec![Site::unnamed(8)];
    });
    tab.act(Action::AnalyseLog);
    assert_eq!(tab.state.front, View::LOG);
    assert_eq!(tab.work().unwrap().input, analysed);
}
