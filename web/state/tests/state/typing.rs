//! Text is not yet a value, and one edit is one step.

use gridloom_page_state::{Action, Destination, Kills, Lesson, View};
use gridloom_schema::fault::Trouble;
use gridloom_schema::scenario::{Study, WorkflowStrategy};

use crate::browser::{SEED, Tab};

fn with_seed(seed: u64) -> Tab {
    let mut tab = Tab::open();
    tab.edit(move |scenario| scenario.seed = seed);
    tab
}

#[test]
fn text_that_turns_invalid_restores_the_value_and_no_result_is_current() {
    let mut tab = with_seed(48);
    tab.type_slowly(SEED, "1,024");
    tab.press_enter(SEED);
    assert_eq!(tab.text_in(SEED), "1,024");
    assert_eq!(tab.scenario().seed, 48);
    assert_eq!(tab.state.input_on_screen(View::GRID), None);
    tab.visit(Destination::View(View::GRID));
    assert_eq!(tab.scenario().seed, 48);
}

#[test]
fn slow_typing_is_one_step_and_back_empties_the_field_of_it() {
    let mut tab = with_seed(48);
    tab.type_slowly(SEED, "12000");
    tab.travel(-1);
    assert_eq!(tab.text_in(SEED), "48");
    tab.travel(1);
    assert_eq!(tab.text_in(SEED), "12000");
}

#[test]
fn a_click_in_the_middle_of_typing_is_a_step_of_its_own() {
    let mut tab = with_seed(48);
    tab.type_slowly(SEED, "7");
    tab.edit(|scenario| scenario.grid.offline = true);
    tab.type_text(SEED, "7x");
    assert!(tab.scenario().grid.offline);
    assert_eq!(tab.scenario().seed, 7);
}

#[test]
fn a_lesson_follows_its_scenario_through_back_and_a_reload() {
    let mut tab = with_seed(48);
    for lesson in [Lesson::Backfill, Lesson::Brokers] {
        tab.follow_link(Destination::Lesson(lesson));
        tab.deliver_examples();
    }
    tab.travel(-1);
    tab.reload();
    assert_eq!(tab.work().unwrap().lesson, Some(Lesson::Backfill));
    tab.visit(Destination::View(View::GRID));
    assert_eq!(tab.scenario().seed, 48);
}

#[test]
fn kills_outlive_a_new_target_but_not_a_new_platform() {
    let mut tab = Tab::open();
    tab.follow_link(Destination::View(View::WORKFLOW));
    tab.deliver_examples();
    let trouble = Trouble { faults: vec!["node:5@10".parse().unwrap()], trial: None };
    let kills = Some(Kills { strategy: WorkflowStrategy::Assured, trouble });
    tab.act(Action::SetKills(kills.clone()));
    tab.edit(|scenario| scenario.workflow.trials = 5);
    assert_eq!(tab.work().unwrap().kills, kills);
    tab.edit(|scenario| scenario.workflow.platform.node_count = Some(3));
    assert_eq!(tab.work().unwrap().kills, None);
    assert!(tab.notice().contains("repaired"));
    tab.travel(-1);
    assert_eq!(tab.work().unwrap().kills, kills);
}

#[test]
fn a_study_comes_back_whole_from_its_settings() {
    let mut tab = with_seed(48);
    tab.act(Action::Sweep);
    let mut study: Study = tab.scenario().study.clone().unwrap();
    study.sweeps[0].repeats = 17;
    let edited = study.clone();
    tab.edit(|scenario| scenario.study = Some(edited));
    tab.act(Action::OpenStudySettings);
    assert_eq!(tab.state.front, View::GRID);
    tab.edit(|scenario| scenario.seed = 9);
    tab.reload();
    tab.act(Action::Sweep);
    assert_eq!(tab.scenario().study, Some(study));
    assert_eq!(tab.scenario().seed, 9);
}
