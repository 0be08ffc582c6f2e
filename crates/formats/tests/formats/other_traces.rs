//! Traces in GWF, Batsim's JSON and JSDL.

use std::io::Cursor;

use gridloom_formats::{Trace, read_trace};

use crate::tables::digest;

fn read(text: &str) -> Trace {
    read_trace("file", Cursor::new(text.to_owned())).unwrap()
}

#[test]
fn gwf_names_each_jobs_site() {
    let trace = read(include_str!("../../../../tests/fuzz/seeds/swf+gwf/grid"));
    assert_eq!(trace.format, "gwf");
    assert_eq!(digest(&trace), "1 0 2 19 60");
    assert_eq!(trace.workload.record(0).labels.origin, "north");
}

#[test]
fn batsim_jobs_need_a_delay() {
    let trace = read(
        r#"{"profiles": {"d": {"Type": "DelayProfile", "delay": 5.5}, "p": {"type": "parallel", "delay": 1}},
        "NB_RES": 9, "jobs": [
        {"id": "a\u0021", "subtime": 0, "res": 2, "walltime": -1, "profile": "d"},
        {"id": 2, "subtime": 1, "res": 1, "profile": "p"},
        {"job_id": 3, "subtime": 2, "res": 1, "reqtime": 8, "runtime": 3, "profile": "gone"}, 7]}"#,
    );
    assert_eq!(digest(&trace), "a! 0 2 5.5 5.5; 3 2 1 3 8; not_a_number [5]; no_delay [4]");
    assert_eq!(trace.machine.processors, 9);
}

#[test]
fn jsdl_jobs_run_for_their_limits() {
    let trace = read(
        r#"<jobs xmlns:jsdl="http://schemas.ggf.org/jsdl/2005/11/jsdl">
        <jsdl:JobDefinition><jsdl:JobName>a &amp; b</jsdl:JobName><WallTimeLimit> 40 </WallTimeLimit>
          <jsdl:TotalCPUCount><jsdl:Range>
            <jsdl:LowerBound>2.0</jsdl:LowerBound><jsdl:UpperBound>8</jsdl:UpperBound>
          </jsdl:Range></jsdl:TotalCPUCount>
        </jsdl:JobDefinition>
        <JobDefinition id="x"><TotalResourceCount><Exact>3</Exact></TotalResourceCount>
          <IndividualCPUCount><Exact>2</Exact></IndividualCPUCount>
          <TotalCPUTime><UpperBoundedRange>60</UpperBoundedRange></TotalCPUTime></JobDefinition>
        <JobDefinition/></jobs>"#,
    );
    assert_eq!(digest(&trace), "a & b 0 2 40 40; x 0 6 10 10; no_run_time [10]");
}
