//! Cuts a command into its options, as `getopt_long` does for `sbatch`, `srun` and `salloc`.

use std::sync::LazyLock;

/// These long options take a value, after `=` or as the next word.
const WITH_VALUE: &str = "\
    account acctg-freq array batch bb bbf begin chdir cluster-constraint clusters comment constraint container \
    container-id core-spec cores-per-socket cpu-bind cpu-freq cpus-per-gpu cpus-per-task deadline delay-boot \
    dependency distribution epilog error exclude export export-file extra extra-node-info gid gpu-bind gpu-freq \
    gpus gpus-per-node gpus-per-socket gpus-per-task gres gres-flags het-group hint input job-name jobid \
    kill-on-invalid-dep licenses mail-type mail-user mcs-label mem mem-bind mem-per-cpu mem-per-gpu mincpus mpi \
    msg-timeout network nodefile nodelist nodes ntasks ntasks-per-core ntasks-per-gpu ntasks-per-node \
    ntasks-per-socket open-mode output partition power prefer priority profile prolog qos relative reservation \
    segment signal slurmd-debug sockets-per-node switches task-epilog task-prolog tasks-per-node thread-spec \
    threads threads-per-core time time-min tmp tres-bind tres-per-task uid wait-all-nodes wckey wrap";

/// These take none, or one only after `=`.
const WITHOUT_VALUE: &str = "bcast bell compress contiguous disable-status exact exclusive get-user-env help hold \
    ignore-pbs immediate kill-command kill-on-bad-exit label multi-prog nice no-allocate no-bell no-kill \
    no-requeue no-shell overcommit overlap oversubscribe parsable preserve-env propagate pty quiet \
    quit-on-interrupt reboot requeue resv-ports spread-job test-only unbuffered usage use-min-nodes verbose \
    version wait x11";

const SHORT_WITH_VALUE: [(char, &str); 27] = [
    ('A', "account"),
    ('a', "array"),
    ('B', "extra-node-info"),
    ('b', "begin"),
    ('C', "constraint"),
    ('c', "cpus-per-task"),
    ('D', "chdir"),
    ('d', "dependency"),
    ('e', "error"),
    ('F', "nodefile"),
    ('G', "gpus"),
    ('i', "input"),
    ('J', "job-name"),
    ('L', "licenses"),
    ('M', "clusters"),
    ('m', "distribution"),
    ('N', "nodes"),
    ('n', "ntasks"),
    ('o', "output"),
    ('p', "partition"),
    ('q', "qos"),
    ('r', "relative"),
    ('S', "core-spec"),
    ('T', "threads"),
    ('t', "time"),
    ('w', "nodelist"),
    ('x', "exclude"),
];
const SHORT_WITHOUT_VALUE: [(char, &str); 3] =
    [('H', "hold"), ('O', "overcommit"), ('s', "oversubscribe")];

/// Every long option in order of name, and whether it takes a value.
static LONG: LazyLock<Vec<(&str, bool)>> = LazyLock::new(|| {
    let with_value = WITH_VALUE.split_whitespace().map(|name| (name, true));
    let without_value = WITHOUT_VALUE.split_whitespace().map(|name| (name, false));
    let mut all: Vec<_> = with_value.chain(without_value).collect();
    all.sort_unstable();
    all
});

/// The options of one command, each under its full long name.
pub(super) struct Options<'a> {
    pub list: Vec<(&'static str, &'a str)>,
    /// The first word that is no option, which is the script or the program.
    pub first_argument: Option<&'a str>,
}

impl<'a> Options<'a> {
    /// Slurm keeps a command's words without their quotes, so nothing after `--wrap` can be told from its text.
    pub fn of(mut words: impl Iterator<Item = &'a str>, is_sbatch: bool) -> Self {
        let mut list = Vec::new();
        while let Some(word) = words.next() {
            let option = if word == "--" {
                return Self { list, first_argument: words.next() };
            } else if let Some(long) = word.strip_prefix("--") {
                long_option(long, is_sbatch, &mut words)
            } else if let Some(letters) = word.strip_prefix('-') {
                short_options(letters, is_sbatch, &mut words, &mut list)
            } else {
                return Self { list, first_argument: Some(word) };
            };
            let Some((name, value)) = option else { continue };
            list.push((name, value.trim_matches(['"', '\''])));
            if name == "wrap" {
                break;
            }
        }
        Self { list, first_argument: None }
    }
}

/// An option may be cut to any beginning that no other shares. One that is unknown may be a plugin's, and is passed.
fn long_option<'a>(
    text: &'a str,
    is_sbatch: bool,
    words: &mut impl Iterator<Item = &'a str>,
) -> Option<(&'static str, &'a str)> {
    let (typed, attached) = match text.split_once('=') {
        Some((typed, value)) => (typed, Some(value)),
        None => (text, None),
    };
    let first = LONG.partition_point(|&(name, _)| name < typed);
    let mut candidates = LONG[first..].iter().take_while(|(name, _)| name.starts_with(typed));
    let &(name, takes_value) = candidates.next()?;
    if name != typed && candidates.next().is_some() {
        return None;
    }
    let takes_value = takes_value || (name == "wait" && !is_sbatch);
    let value =
        if takes_value { attached.or_else(|| words.next())? } else { attached.unwrap_or("") };
    Some((name, value))
}

/// Reads a word such as `-HN2`. It lists the letters that take no value, and gives the one that does.
fn short_options<'a>(
    letters: &'a str,
    is_sbatch: bool,
    words: &mut impl Iterator<Item = &'a str>,
    list: &mut Vec<(&'static str, &'a str)>,
) -> Option<(&'static str, &'a str)> {
    for (at, letter) in letters.char_indices() {
        let named = |&(own, name): &(char, &'static str)| (own == letter).then_some(name);
        let srun_wait = (letter == 'W' && !is_sbatch).then_some("wait");
        if let Some(name) = SHORT_WITH_VALUE.iter().find_map(named).or(srun_wait) {
            let rest = &letters[at + 1..];
            return Some((name, if rest.is_empty() { words.next()? } else { rest }));
        }
        // The rest of the word is the value of one of these.
        if matches!(letter, 'I' | 'K' | 'k') {
            break;
        }
        list.extend(SHORT_WITHOUT_VALUE.iter().find_map(named).map(|name| (name, "")));
    }
    None
}
