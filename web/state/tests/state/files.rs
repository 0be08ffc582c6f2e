//! What a new file resets and inherits, and what happens when it is bad.

use gridloom_page_state::{Action, Destination, Ending, View, Work};
use gridloom_schema::scenario::{InputKind, Site};
use gridloom_schema::{Scenario, Span};

use crate::browser::Tab;

fn fail_to_read(tab: &mut Tab) {
    let input = tab.state.input(tab.state.front).unwrap();
    tab.act(Action::RunEnded(input, Ending::Unreadable("It is empty.".into())));
}

#[test]
fn a_first_log_says_what_it_reset_and_undo_brings_that_back() {
    let mut tab = Tab::open();
    let example = tab.scenario().clone();
    tab.drop_file(InputKind::Trace, "a.swf");
    assert_eq!(*tab.scenario(), Scenario::for_trace("a.swf"));
    assert_eq!(tab.notice(), "Opened a.swf. Reset: strategies, sites.");
    let undo = tab.state.notice.clone().unwrap().undo.unwrap();
    tab.act(Action::Undo(undo.into()));
    assert_eq!(*tab.scenario(), example);
}

#[test]
fn a_second_log_keeps_the_question_and_drops_the_window_even_on_a_later_visit() {
    let mut tab = Tab::open();
    tab.drop_file(InputKind::Trace, "a.swf");
    tab.edit(|scenario| {
        scenario.workload.window.first = Some(50);
        scenario.workload.shake = Some(Span::from_secs(60.0));
        scenario.grid.sites = vec![Site::unnamed(8)];
    });
    tab.visit(Destination::View(View::GRID));
    tab.drop_file(InputKind::Trace, "b.swf");
    assert_eq!(tab.notice(), "Opened b.swf. Kept from before: shake, sites. Reset: window.");
    assert_eq!(tab.scenario().workload.window.first, None);
}

#[test]
fn a_file_in_place_of_a_missing_one_says_what_it_inherits() {
    let mut linked = Scenario::for_trace("theirs.swf");
    linked.workload.window.first = Some(50);
    let mut tab = Tab::open();
    tab.visit(Destination::Link(Work::of(linked).into()));
    tab.drop_file(InputKind::Trace, "mine.swf");
    assert_eq!(tab.notice(), "Opened mine.swf. Kept from before: window.");
}

#[test]
fn back_returns_to_the_earlier_of_two_files_of_one_name() {
    let mut tab = Tab::open();
    let first = tab.drop_file(InputKind::Workflow, "graph.json");
    let second = tab.drop_file(InputKind::Workflow, "graph.json");
    for (direction, expected) in [(-1, first), (1, second)] {
        tab.travel(direction);
        tab.reload();
        assert_eq!(tab.state.input(View::WORKFLOW).unwrap().files["graph.json"], expected);
    }
}

#[test]
fn bad_files_are_turned_away_unless_the_user_has_built_on_them() {
    let mut tab = Tab::open();
    tab.edit(|scenario| scenario.seed = 4);
    let own = tab.scenario().clone();
    tab.drop_file(InputKind::Trace, "bad.swf");
    tab.drop_file(InputKind::Trace, "worse.swf");
    fail_to_read(&mut tab);
    assert_eq!(*tab.scenario(), own);
    assert_eq!(tab.notice(), "It is empty.");

    tab.drop_file(InputKind::Trace, "table.txt");
    tab.edit(|scenario| scenario.workload.columns = vec!["submit".into()]);
    fail_to_read(&mut tab);
    assert_eq!(tab.scenario().workload.columns, ["submit"]);
    tab.act(Action::GoBack);
    assert_eq!(*tab.scenario(), own);
}
