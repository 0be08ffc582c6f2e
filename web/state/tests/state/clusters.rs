//! How a site's files gather in the Cluster view.

use gridloom_page_state::{Action, Destination, Ending, View, Work};
use gridloom_schema::Scenario;
use gridloom_schema::scenario::Command;

use crate::browser::Tab;

fn on_cluster_example() -> Tab {
    let mut tab = Tab::open();
    tab.follow_link(Destination::View(View::CLUSTER));
    tab.deliver_examples();
    tab
}

fn files(tab: &Tab) -> &[String] {
    assert_eq!(tab.state.front, View::CLUSTER);
    &tab.scenario().cluster.files
}

#[test]
fn files_add_up_as_one_piece_of_work_that_survives_a_reload() {
    let mut tab = Tab::open();
    tab.drop_site_files(&["slurm.conf"], &[]);
    tab.edit(|scenario| scenario.cluster.what_if.push("load=2".into()));
    tab.drop_dump("sacct.txt");
    tab.drop_site_files(&["qos.txt", "assoc.txt"], &[]);
    tab.visit(Destination::View(View::CLUSTER));

    assert_eq!(files(&tab), ["slurm.conf", "sacct.txt", "assoc.txt", "qos.txt"]);
    assert_eq!(tab.scenario().cluster.what_if, ["load=2"]);
    assert_eq!(tab.state.input(View::CLUSTER).unwrap().missing_file(), None);
    assert_eq!(tab.stored().of_view(View::CLUSTER).count(), 1);
}

#[test]
fn the_first_files_reset_the_examples_edits_and_say_so() {
    let mut tab = on_cluster_example();
    tab.edit(|scenario| scenario.cluster.what_if.push("delete NodeName=g1".into()));
    let before = tab.work().cloned();
    tab.drop_dump("sacct.txt");
    assert_eq!(files(&tab), ["sacct.txt"]);
    assert_eq!(tab.notice(), "Opened sacct.txt. Reset: what-ifs.");
    assert_eq!(tab.state.notice.clone().unwrap().undo, before);
}

#[test]
fn a_file_of_the_same_name_replaces_the_old_one_until_back() {
    let mut tab = on_cluster_example();
    tab.drop_site_files(&["slurm.conf"], &["sacct.txt"]);
    let first = tab.state.input(View::CLUSTER).unwrap();
    tab.drop_site_files(&["slurm.conf"], &[]);
    let second = tab.state.input(View::CLUSTER).unwrap();
    assert_eq!(second.scenario, first.scenario);
    assert_ne!(second.files["slurm.conf"], first.files["slurm.conf"]);
    tab.travel(-1);
    assert_eq!(tab.state.input(View::CLUSTER), Some(first));
}

#[test]
fn a_wrong_line_costs_no_file() {
    let mut tab = on_cluster_example();
    tab.drop_site_files(&["slurm.conf"], &["sacct.txt"]);
    let input = tab.state.input(View::CLUSTER).unwrap();
    tab.act(Action::RunEnded(input.clone(), Ending::Unreadable("slurm.conf: line 3".into())));
    assert_eq!(tab.state.input(View::CLUSTER), Some(input));
}

#[test]
fn one_file_does_not_stand_in_for_another_that_a_link_names() {
    let mut scenario = Scenario { command: Command::Cluster, ..Scenario::default() };
    scenario.cluster.files = vec!["slurm.conf".into()];
    let mut tab = Tab::open();
    tab.visit(Destination::Link(Work::of(scenario).into()));
    tab.drop_dump("sacct.txt");
    assert_eq!(files(&tab), ["slurm.conf", "sacct.txt"]);
}

#[test]
fn a_dump_opens_as_a_log_elsewhere_and_follows_its_settings_to_the_cluster() {
    let mut tab = Tab::open();
    tab.drop_dump("sacct.txt");
    assert_eq!(tab.state.front, View::LOG);
    tab.drop_site_files(&["slurm.conf"], &[]);
    assert_eq!(files(&tab), ["sacct.txt", "slurm.conf"]);

    let mut tab = Tab::open();
    tab.drop_log("other.swf");
    tab.drop_site_files(&["slurm.conf"], &[]);
    assert_eq!(files(&tab), ["slurm.conf"]);
}

#[test]
fn a_log_is_replayed_with_its_zone_and_without_its_filters() {
    let mut tab = Tab::open();
    tab.drop_dump("sacct.txt");
    tab.edit(|scenario| {
        scenario.workload.zone = Some("Europe/Berlin".into());
        scenario.workload.filter.users = vec!["ann".into()];
    });
    tab.act(Action::ReplayLog);
    assert_eq!(files(&tab), ["sacct.txt"]);
    assert_eq!(tab.scenario().workload.zone.as_deref(), Some("Europe/Berlin"));
    assert_eq!(tab.scenario().mistakes(), []);
    assert_eq!(tab.state.input(View::CLUSTER).unwrap().missing_file(), None);
}
