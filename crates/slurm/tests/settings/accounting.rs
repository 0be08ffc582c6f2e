//! The tables of `sacctmgr` and `sshare`.

use gridloom_cluster::{PreemptMode, Shares, TresLimit};
use gridloom_slurm::Built;

use crate::{association, build, built, configure, edit, minutes, recording, text_of};

fn parent_of<'a>(built: &'a Built, account: &str) -> &'a str {
    let associations = &built.cluster.associations;
    &associations[associations[association(built, account, None)].parent.unwrap()].account
}

#[test]
fn the_tree_comes_from_a_column_or_from_indentation() {
    let texts = [
        "Account|User|Par Name\nlab||physics\nphysics||root\nmath||root\nlab|u|",
        "Cluster|Account|User\nc|root|\nc| physics|\nc|  lab|\nc|   lab|u\nc| math|",
        "Account|User\nlab|\nlab|u\nmath|\nphysics|\nAccount|User|RawUsage\nroot||\n physics||\n  lab||\n math||",
    ];
    for text in texts {
        let built = built(text);
        assert_eq!(
            ["lab", "physics", "math"].map(|name| parent_of(&built, name)),
            ["physics", "root", "root"]
        );
        let mut associations = built.cluster.associations.iter().enumerate();
        assert!(associations.all(|(index, one)| one.parent.is_none_or(|parent| parent < index)));
    }
    assert!(
        built("Account|User\na|\nb|").assumptions.iter().any(|line| line.contains("under root"))
    );
}

#[test]
fn limits_and_preemption_of_a_qos() {
    let built = built(
        "Name|GraceTime|Preempt|PreemptMode|Flags|UsageFactor|MaxTRESPU|MaxWall|MaxJobsPA
         high|00:02:00|low,normal|cluster|OverPartQOS|2.5|cpu=8,gres/gpu=2,mem=1.50T,node=3|1-00:00:00|7
         low|00:00:00||requeue||1.000000|||",
    );
    let [_, high, low] = &built.cluster.qos[..] else { panic!("not three QOS") };
    let tres =
        TresLimit { cpus: Some(8), memory_mib: Some(1_572_864), nodes: Some(3), gpus: Some(2) };
    assert_eq!(
        (high.per_user.tres, high.per_account.jobs, high.usage_factor),
        (tres, Some(7), 2.5)
    );
    assert_eq!((high.max_wall, high.grace_time), (Some(minutes(1440)), minutes(2)));
    assert!(high.overrides_partition_qos && high.preempts == [0, 2]);
    assert_eq!((high.preempt_mode, low.preempt_mode), (None, Some(PreemptMode::Requeue)));
}

#[test]
fn an_edit_of_an_account_reaches_the_users_who_only_inherit_its_limit() {
    let table = "Account|User|Share|MaxJobs\na||5|10\na|heir|parent|10\na|own|1|3";
    let built =
        build(&edit(configure(&[("a", table)]).unwrap(), &["Account=a MaxJobs=20"]).unwrap());
    let of = |user| &built.cluster.associations[association(&built, "a", user)];
    assert_eq!(
        [None, Some("heir"), Some("own")].map(|user| of(user).max_jobs),
        [Some(20), None, Some(3)]
    );
    assert_eq!(of(Some("heir")).shares, Shares::Parent);
}

#[test]
fn only_the_rows_of_this_cluster_count() {
    let table = ("assoc.txt", "Cluster|Account|User\none|a|u\ntwo|b|v");
    let configuration = configure(&[table, ("slurm.conf", "ClusterName=Two")]).unwrap();
    assert!(configuration.has_association("v", "b") && !configuration.has_account("a"));
    assert!(
        configure(&[table])
            .unwrap_err()
            .starts_with("assoc.txt: line 3: the table has several clusters")
    );
}

#[test]
fn quotes_and_the_order_of_columns_do_not_matter() {
    let expected =
        built("Account|User|RawUsage|TRESRunMins\nroot||5|cpu=0\n a||5|cpu=0\n  a|u|5|cpu=0");
    let texts = [
        "TRESRunMins|Account|User|RawUsage\ncpu=0|root||5\ncpu=0| a||5\ncpu=0|  a|u|5",
        "\"Account\"|\"User\"|\"RawUsage\"\n\"root\"||5\n\" a\"||5\n\"  a\"|\"u\"|\"5\"",
    ];
    for text in texts {
        assert_eq!(built(text), expected, "{text}");
    }
}

#[test]
fn an_empty_file_is_named() {
    assert_eq!(
        build(&configure(&[("qos.txt", "")]).unwrap()).assumptions[0],
        "qos.txt holds no settings."
    );
}

#[test]
fn a_users_defaults() {
    let built = built(
        "Name|Priority\nhigh|1\nlow|0
         Account|User|QOS|Def QOS\na|u|high,low|low\nb|u|high|\nb|v|high,normal|
         User|Def Acct|Admin\nu|b|None",
    );
    let qos_of = |account, user| {
        &built.cluster.qos[built.defaults.qos[association(&built, account, Some(user))]].name
    };
    assert_eq!([qos_of("a", "u"), qos_of("b", "u"), qos_of("b", "v")], ["low", "high", "normal"]);
    assert_eq!(built.defaults.accounts["u"], "b");
}

#[test]
fn other_separators_and_fixed_widths_give_the_same() {
    let parsable = text_of(&recording("everything"), "qos.txt");
    let expected = built(&parsable);
    let variants = [
        parsable.replace('\n', "|\n"),
        parsable.replace('|', "\t"),
        parsable.replace('|', ";") + ";;;;\n",
        parsable.to_lowercase(),
        format!("sep=;\n{}Total;110\n", parsable.replace('|', ";")),
        format!("```text\n{parsable}```\n"),
        parsable.replace("|100|", "|100.0|"),
        format!("$ sacctmgr -P show qos format=ALL\n{parsable}$ "),
    ];
    for text in variants {
        assert_eq!(built(&text), expected, "{text}");
    }
    let fixed = [
        "   Account       User   Par Name     Share   Def QOS ",
        "---------- ---------- ---------- --------- --------- ",
        "        a1                  root        60           ",
        "        a1         u1                    2    normal",
    ];
    assert_eq!(
        built(&fixed.join("\n")),
        built("Account|User|ParentName|Share\na1||root|60\na1|u1||2")
    );
}

#[test]
fn past_reservations_are_joined_where_they_changed_and_kept_apart_where_they_recur() {
    let table = "Name|TimeStart|TimeEnd|NodeName|Flags
class|2026-01-06T09:00:00|2026-01-06T10:00:00|n1|DAILY,SPEC_NODES
class|2026-01-05T09:00:00|2026-01-05T09:20:00|n1|DAILY,SPEC_NODES
class|2026-01-05T09:20:00|2026-01-05T10:00:00|n[1-2],retired|DAILY,SPEC_NODES
licences|2026-01-05T09:00:00|2026-01-05T10:00:00||LICENSE_ONLY
";
    let files = [("slurm.conf", "NodeName=n[1-2] CPUs=4"), ("past.txt", table)];
    let reservations = crate::build(&crate::configure(&files).unwrap()).cluster.reservations;
    let found: Vec<_> = reservations
        .iter()
        .map(|one| {
            (one.name.as_str(), (one.during.end - one.during.start).whole_secs(), one.nodes.len())
        })
        .collect();
    assert_eq!(found, [("class", 3_600, 2), ("class#2", 3_600, 1)]);

    let nameless = table.replace("class", "");
    let error = crate::configure(&[("past.txt", &nameless)]).err().unwrap();
    assert!(error.contains("line 2: the reservation has no name"), "{error}");

    let without_nodes =
        "Cluster|Name|TRES|TimeStart|TimeEnd|UnusedWall\nlab|a|cpu=4|2026-01-05|2026-01-06|0\n";
    assert!(crate::read("past.txt", without_nodes).unwrap_err().contains("lack their nodes"));
}
