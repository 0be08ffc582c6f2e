//! A scenario's own policies, and all that names them.

use gridloom_page_state::{Action, View, policies};
use gridloom_schema::Scenario;
use gridloom_schema::scenario::{InputKind, PolicyParts};

use crate::browser::Tab;

fn texts<T: ToString>(items: &[T]) -> Vec<String> {
    items.iter().map(T::to_string).collect()
}

fn parsed<T: std::str::FromStr<Err = String>>(texts: &[&str]) -> Vec<T> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

/// The policy `mine` is a local policy, a planner and a what-if, in several spellings.
fn tab_with_two_policies() -> Tab {
    let mut tab = Tab::open();
    tab.edit(|scenario| {
        scenario.policies.insert("mine".into(), PolicyParts::default());
        scenario.policies.insert("mine_2".into(), PolicyParts::default());
        scenario.strategies =
            parsed(&["MINE", "Min_CT+mine-EASY", "Min_ST-mine", "Min_ST+mine-mine", "mine_2"]);
        scenario.what_if = parsed(&["processors=+25%&policy=mine", "policy=SJBF"]);
    });
    tab
}

#[test]
fn a_new_name_reaches_every_strategy_and_what_if() {
    let mut tab = tab_with_two_policies();
    tab.act(Action::RenamePolicy { old: "mine".into(), new: "wide".parse().unwrap() });
    let scenario = tab.scenario();
    let expected = ["wide", "Min_CT+wide-EASY", "Min_ST-wide", "Min_ST+wide-wide", "mine_2"];
    assert_eq!(texts(&scenario.strategies), expected);
    assert_eq!(texts(&scenario.what_if), ["processors=+25%&policy=wide", "policy=SJBF"]);
    assert_eq!(scenario.mistakes(), []);
}

#[test]
fn removing_takes_what_cannot_run_without_it_and_can_be_undone() {
    let mut tab = tab_with_two_policies();
    let before = tab.scenario().clone();
    tab.act(Action::RemovePolicy("mine".into()));
    assert_eq!(texts(&tab.scenario().strategies), ["mine_2"]);
    assert_eq!(texts(&tab.scenario().what_if), ["policy=SJBF"]);
    assert_eq!(tab.notice(), "Removed mine, and took it out of the strategies and what-ifs.");
    let undo = tab.state.notice.clone().unwrap().undo.unwrap();

    tab.act(Action::RemovePolicy("mine_2".into()));
    assert_eq!(texts(&tab.scenario().strategies), ["EASY"]);
    tab.act(Action::Undo(undo.into()));
    assert_eq!(*tab.scenario(), before);
}

#[test]
fn a_study_follows_a_name_that_changed_while_its_settings_were_open() {
    let mut tab = tab_with_two_policies();
    tab.act(Action::Sweep);
    tab.edit(|scenario| {
        let axes = ["policies.mine.reservations=0,1", "policies.mine_2.reservations=2,3"];
        scenario.study.as_mut().unwrap().sweeps[0].vary = parsed(&axes);
    });
    tab.act(Action::OpenStudySettings);
    tab.act(Action::RenamePolicy { old: "mine".into(), new: "wide".parse().unwrap() });
    tab.act(Action::RemovePolicy("mine_2".into()));
    tab.act(Action::Sweep);
    assert_eq!(tab.state.front, View::Studies);
    let axes = &tab.scenario().study.as_ref().unwrap().sweeps[0].vary;
    assert_eq!(*axes, parsed(&["policies.wide.reservations=0,1"]));
}

#[test]
fn a_first_log_runs_under_the_policies_that_were_being_compared() {
    let mut tab = tab_with_two_policies();
    tab.edit(|scenario| scenario.strategies.truncate(1));
    tab.drop_file(InputKind::Trace, "a.swf");
    assert_eq!(texts(&tab.scenario().strategies), ["EASY", "mine"]);
    assert_eq!(tab.scenario().policies.len(), 2);
}

#[test]
fn each_new_policy_gets_a_name_that_is_free() {
    let mut scenario = Scenario::for_trace("a.swf");
    let long = "é".repeat(20);
    for wanted in ["my_EASY++", "my_F1", "my_F1", "my_F1_2", "EASY", "1", &long] {
        policies::add(&mut scenario, wanted, PolicyParts::default());
    }
    let expected = ["EASY", "my_EASYpp", "my_F1", "my_F1_2", "my_F1_3", "mine", "mine_2"];
    assert_eq!(texts(&scenario.strategies)[..7], expected);
    assert_eq!(scenario.mistakes(), []);
}

#[test]
fn a_name_that_is_taken_or_means_something_else_is_refused() {
    let scenario = tab_with_two_policies().scenario().clone();
    for (typed, cause) in [
        ("Mine-2", "Another policy"),
        ("sjbf", "means something else"),
        ("Min_LB", "means something else"),
        ("my policy", "only letters"),
        ("", "begins with a letter"),
    ] {
        let message = policies::read_name(&scenario, "mine", typed).unwrap_err();
        assert!(message.contains(cause), "{typed}: {message}");
    }
    assert_eq!(policies::read_name(&scenario, "mine", " Mine ").unwrap().as_str(), "Mine");
}
