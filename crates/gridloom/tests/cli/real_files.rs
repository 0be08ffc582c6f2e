//! Dumps and workloads from elsewhere. The expected figures were counted with other tools.

use gridloom_testkit::data;

use crate::Folder;

const XDMOD: &str = "--columns jobid,jobidraw,cluster,partition,qos,account,group,gid,user,uid,\
         submit,eligible,start,end,elapsed,exitcode,state,nnodes,ncpus,reqcpus,\
         reqmem,reqtres,alloctres,timelimit,nodelist,jobname";
const AWS: &str = "--columns State,JobID,ReqCPUS,ReqMem,ReqNodes,Constraints,Submit,Eligible,\
         Start,Elapsed,Suspended,End,ExitCode,DerivedExitCode,AllocNodes,NCPUS";

fn command(verb: &str, file: &str) -> String {
    let columns = if file.contains("xdmod") {
        XDMOD
    } else if file.contains("aws") {
        AWS
    } else {
        ""
    };
    format!("{verb} {} {columns}", data(file).display()).trim().into()
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn each_file_gives_its_jobs() {
    for (file, read, usable) in [
        ("slurm/aws-array.txt", 16, 8),
        ("slurm/aws-sacct-v2.txt", 878, 397),
        ("slurm/xdmod-phillips.log", 4285, 4046),
        // Its ranges of array tasks overlap, and name 17 different tasks.
        ("slurm/xdmod-job-arrays.log", 23, 17),
        ("slurm/kabre-sacct.csv", 30376, 29898),
        ("slurm/greenalgorithms-example.txt", 2, 2),
        ("slurm/slurm2sql-test-data1.csv", 5, 2),
        ("slurm/gcm-multiline.txt", 4, 2),
        ("gwf/grid5000-head.gwf", 18, 17),
        ("batsim/spars-DAS2-fs3-0-3000.json", 3000, 3000),
        ("batsim/spars-DAS2-fs4-0-3000.json", 3000, 3000),
        ("batsim/test_batsim_paper_workload_seed1.json", 800, 800),
        ("batsim/test_delays.json", 10, 10),
        ("batsim/test_various_profile_types.json", 11, 1),
        ("batsim/test_walltime.json", 44, 22),
    ] {
        let counts = &Folder::new().json(&command("inspect", file))["counts"];
        assert_eq!(
            (counts["read"].as_u64(), counts["usable"].as_u64()),
            (Some(read), Some(usable)),
            "{file}"
        );
    }
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn or_says_why_it_cannot() {
    for (file, cause) in [
        ("slurm/aws-pending-unknown.txt", "still pending"),
        ("slurm/aws-start-none.txt", "cancelled before it started"),
        ("slurm/gcm-midnight.txt", "run: sacct"),
        ("gwf/opendc-dialect-trace.gwf", "OpenDC"),
        ("batsim/gridgym-lyon_taurus_2015.json", "other than a delay"),
    ] {
        Folder::new().assert_refused(&command("inspect", file), 1, cause);
    }
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn replays_that_mislead_say_so() {
    let phillips = Folder::new().json(&command("simulate", "slurm/xdmod-phillips.log"));
    let figures = [
        &phillips["workload"]["recorded_mean_wait"],
        &phillips["runs"][0]["metrics"]["mean_wait"],
        &phillips["sites"][0]["processors"],
    ];
    // With the 239 jobs that were cancelled before they ran, the two waits would be 17,694 s and 55 s.
    assert_eq!(figures.map(|figure| figure.as_f64().unwrap().round()), [16_754.0, 58.0, 340.0]);
    assert!(phillips["warnings"].to_string().contains("never ran more than 1 job at once"));
    assert!(
        Folder::new().json(&command("simulate", "slurm/kabre-sacct.csv"))["warnings"]
            .to_string()
            .contains("The longest is 3,968 d")
    );
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn two_overlapping_days_of_one_cluster_are_one_log() {
    let [first, second] =
        ["01", "02"].map(|day| data(&format!("tables/graham-2021-05-{day}.csv.gz")));
    let report = Folder::new().json(&format!("analyse {} {}", first.display(), second.display()));
    assert_eq!(report["workload"]["counts"]["usable"], 8_366);
    assert_eq!(report["workload"]["work"], 2_870_572_609.0);
    let mean_wait = report["runs"][0]["metrics"]["mean_wait"].as_f64().unwrap();
    assert_eq!(format!("{mean_wait:.1}"), "181462.4");
}
