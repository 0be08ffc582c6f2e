//! Exit codes, and what a failure leaves behind.

use crate::{Folder, LOG};

#[test]
fn bad_input_exits_with_1() {
    let folder = Folder::new();
    folder.write("empty", "");
    folder.write("binary", [0x89, b'P', b'N', b'G', 0, 0]);
    folder.write("cut.gz", [0x1f, 0x8b, 8, 0]);
    folder.assert_refused("simulate empty", 1, "empty: the file is empty");
    folder.assert_refused("inspect binary", 1, "binary data");
    folder.assert_refused("simulate cut.gz", 1, "cut off");
    folder.assert_refused("simulate absent.swf", 1, "cannot open absent.swf");
    folder.assert_refused("simulate log.swf --sites 4,0", 1, "Site 1 has 0 processors");
}

#[test]
fn bad_usage_exits_with_2() {
    let folder = Folder::new();
    folder.assert_refused("simulate log.swf --strategy Min_LB-ESY", 2, "Did you mean EASY?");
    folder.assert_refused("simulate log.swf --what-if policy=ESY", 2, "Did you mean EASY?");
    folder.assert_refused("federate --central ESY", 2, "Did you mean EASY?");
    folder.assert_refused("run --vary strategies=FCFS,ESY", 2, "Did you mean EASY?");
    folder.assert_refused("tune log.swf --strategy ESY", 2, "Did you mean EASY?");
    folder.assert_refused("simulate log.swf --sites 1,024", 2, "Commas part the sites");
    folder.assert_refused("simulate log.swf --overrun stop", 2, "The choices are run, kill");
    folder.assert_refused("simulate log.swf --count 5", 2, "use --first");
}

#[test]
fn a_failed_run_spoils_no_file() {
    let folder = Folder::new();
    folder.write("jobs.csv", "kept");
    folder.assert_refused(
        "simulate log.swf --from 1d --jobs jobs.csv",
        1,
        "The window holds no job",
    );
    folder.assert_refused(
        "simulate log.swf --jobs jobs.csv --gantt nowhere/x.svg",
        1,
        "folder does not exist",
    );
    folder.assert_refused("simulate log.swf --jobs log.swf", 1, "it is the input");
    assert_eq!((folder.read("jobs.csv").as_str(), folder.read("log.swf").as_str()), ("kept", LOG));
}
