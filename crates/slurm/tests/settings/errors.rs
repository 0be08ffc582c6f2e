//! A wrong line is named, and a configuration past a limit is refused.

use crate::configure;

#[track_caller]
fn check(cases: &[(&str, u32, &str)]) {
    for &(text, line, words) in cases {
        let error =
            configure(&[("site.conf", text)]).err().unwrap_or_else(|| panic!("{text} loads"));
        let is_right =
            error.starts_with(&format!("site.conf: line {line}: ")) && error.contains(words);
        assert!(is_right && error.len() < 400, "{error}");
    }
}

#[test]
fn a_wrong_line_of_slurm_conf() {
    check(&[
        ("ClusterName=x\n\nPriorityWieghtAge=1", 3, "Did you mean PriorityWeightAge?"),
        ("ClusterName=x\nNodName=n1 CPUs=1", 2, "Did you mean NodeName?"),
        ("ClusterName=x\nPriorityWeightAge 5", 2, "is not of the form Key=value"),
        ("PriorityWeightAge 5\nClusterName=x", 1, "is not of the form Key=value"),
        ("PriorityWeightAge=1,000", 1, "\"1,000\" is not a whole number"),
        ("PriorityMaxAge=7d", 1, "is not a length of time"),
        ("PriorityType=priority/multifacter", 1, "Did you mean priority/multifactor?"),
        ("PriorityFlags=MAX_TRESS", 1, "Did you mean MAX_TRES?"),
        ("PriorityWeightTRES=GPU=5", 1, "Did you mean gres/gpu?"),
        ("SchedulerParameters=bf_window=1d", 1, "bf_window needs a whole number"),
        ("NodeName=n1 RealMemroy=5", 1, "Did you mean RealMemory?"),
        ("NodeName=n1\n  CPUs=5", 2, "end with a \\?"),
        ("NodeName=n1 CPUs=0", 1, "from 1 to"),
        ("NodeName=n[1-", 1, "is not a host list"),
        ("NodeName= CPUs=1", 1, "the name is missing"),
        ("NodeName=n1 Reason=\"a", 1, "never closes"),
        ("NodeName=n1 Gres=gpu:a100:many", 1, "gpu:a100:4"),
        ("NodeName=n1 CPUs=2 CoreSpecCount=2", 1, "leaves no CPU"),
        ("NodeName=n[1-3]\nNodeName=n3", 2, "\"n3\" is defined a second time"),
        ("NodeName=node1\nPartitionName=p Nodes=nod1", 2, "no node \"nod1\". Did you mean node1?"),
        ("NodeName=n1\nDownNodes=n2", 2, "no node \"n2\""),
        ("PartitionName=p\nPartitionName=p", 2, "a second time"),
        ("PartitionName=p QOS=hihg\nName|Priority\nhigh|1", 1, "Did you mean high?"),
        (
            "ClusterName=x\nInclude /etc/slurm/nodes.conf",
            2,
            "\"nodes.conf\", which is not among the files",
        ),
        ("Include site.conf", 1, "included a second time"),
    ]);
}

#[test]
fn a_wrong_row_or_record() {
    check(&[
        ("Name|Priority\na|high", 2, "Priority: \"high\" is not a whole number"),
        ("Name|Priority|MaxWall\na|1", 2, "2 cells, under 3 headings"),
        ("Name|Priority\n|1", 2, "has no Name"),
        ("Account|User|ParentName\na||gone", 2, "no account \"gone\""),
        ("Account|User|ParentName\na||b\nb||a", 2, "in a circle"),
        ("Account;User;RawUsage\na;u;212.163", 2, "may part thousands"),
        ("Account|User|RawUsage\na|u|NaN", 2, "RawUsage"),
        ("      Name   Priority\n---------- ----------\ninteracti+          0", 3, "again with -P"),
        ("Name Priority\na 1", 1, "again with -P"),
        ("NodeName=n1\n   CPUTot=4\n   RealMemory=lots", 3, "RealMemory"),
        ("ReservationName=r StartTime=soon Duration=5 Nodes=ALL", 1, "is not a date"),
        ("ReservationName=r StartTime=2026-01-05 Nodes=ALL", 1, "Duration or EndTime"),
    ]);
}

#[test]
fn a_configuration_past_a_limit() {
    let long_name = format!("NodeName={}[1-99999]", "n".repeat(5_000));
    let partitions: String =
        (0..1_001).map(|number| format!("PartitionName=p{number}\n")).collect();
    check(&[
        ("NodeName=n[1-4000000000]", 1, "limit of 100,000 nodes"),
        ("NodeName=a[1-999]b[1-999]c[1-999]", 1, "limit of 100,000 nodes"),
        ("NodeName=a[1-60000]\nNodeName=b[1-60000]", 2, "limit is 100,000 nodes"),
        ("NodeName=n1 Gres=gpu:a:60,gpu:b:5", 1, "limit is 64 GPUs"),
        (
            "NodeName=n1 Boards=65535 SocketsPerBoard=65535 CoresPerSocket=65535 ThreadsPerCore=65535",
            1,
            "CPUs",
        ),
        (&long_name, 1, "limit is 255 characters"),
        (&partitions, 1_001, "limit is 1,000 partitions"),
    ]);
}
