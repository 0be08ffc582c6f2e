//! Ties a cluster's guesses to the entries of `cluster.set` that correct them.
//!
//! The page cannot parse an edit, as Slurm's grammar stays in the worker. It goes by how the edit begins.

/// An edit that begins with one of these keys is about the thing that it names, and sets the keys that follow.
const NAMING_KEYS: [&str; 6] =
    ["nodename", "partitionname", "reservationname", "qos", "account", "user"];

/// Returns the index of the entry that corrects the guess whose edit is `guessed`.
pub fn find(set: &[String], guessed: &str) -> Option<usize> {
    let subject = subject_of(guessed);
    set.iter().rposition(|entry| subject_of(entry) == subject)
}

/// Makes `typed` the guess's correction. Typing nothing, or the guess itself, takes the correction back.
pub fn correct(set: &mut Vec<String>, guessed: &str, typed: &str) {
    let typed = typed.trim();
    let is_taken_back = typed.is_empty() || typed == guessed;
    match find(set, guessed) {
        Some(index) if is_taken_back => _ = set.remove(index),
        Some(index) => set[index] = typed.into(),
        None if is_taken_back => {}
        None => set.push(typed.into()),
    }
}

/// Gives an edit up to the first value that it sets, as in `qos=high maxjobs`.
fn subject_of(edit: &str) -> String {
    let edit = edit.to_ascii_lowercase();
    let mut subject = String::new();
    for word in edit.split_whitespace().skip_while(|&word| word == "add") {
        let (key, _) = word.split_once('=').unwrap_or((word, ""));
        if !NAMING_KEYS.contains(&key) {
            return subject + key;
        }
        subject += word;
        subject += " ";
    }
    subject
}

#[cfg(test)]
mod tests {
    use super::*;

    const NODES: &str = "add NodeName=n[1-4] CPUs=16 RealMemory=64000";

    #[test]
    fn a_guess_has_one_correction_however_often_it_is_typed_over() {
        let mut set = vec!["bf_window=60".to_owned()];
        correct(&mut set, NODES, "add NodeName=n[1-4] CPUs=32 RealMemory=64000");
        correct(&mut set, NODES, " nodename=n[1-4] cpus=48 ");
        assert_eq!(set, ["bf_window=60", "nodename=n[1-4] cpus=48"]);
        correct(&mut set, NODES, NODES);
        assert_eq!(set, ["bf_window=60"]);
    }

    #[test]
    fn other_nodes_and_other_keys_are_other_corrections() {
        let set =
            ["NodeName=n5 CPUs=16", "QOS=high MaxJobs=2", "PriorityWeightAge=7"].map(String::from);
        assert_eq!(find(&set, NODES), None);
        assert_eq!(find(&set, "add QOS=high Priority=10"), None);
        assert_eq!(find(&set, "QOS=high MaxJobs=4"), Some(1));
        assert_eq!(find(&set, "PriorityWeightAge=1000 PriorityWeightQOS=0"), Some(2));
    }
}
