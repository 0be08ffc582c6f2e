//! Parquet files and workbooks. `cases/make.py` writes all but `jobs.parquet`.

use std::fs;
use std::io::Cursor;

use gridloom_formats::{ReadOptions, Source, Trace, TraceReader};

fn bytes(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn read(bytes: Vec<u8>) -> Result<Trace, String> {
    Source::open_with("file", Cursor::new(bytes), Some(gridloom_sheets::convert))
        .and_then(|source| TraceReader::new(source, &ReadOptions::default()))
        .and_then(TraceReader::read_all)
        .map_err(|error| error.to_string())
}

fn work(trace: &Trace) -> f64 {
    trace.workload.jobs.iter().map(|job| job.run.secs() * f64::from(job.width)).sum()
}

const SAME_JOBS: [&str; 5] =
    ["snappy.parquet", "zstd.parquet", "gzip-int96.parquet", "arrow-lz4.parquet", "jobs.xlsx"];

#[test]
fn plain_numbers_are_seconds() {
    let trace = read(bytes("jobs.parquet")).unwrap();
    assert_eq!((trace.format, trace.workload.len(), work(&trace)), ("parquet", 3, 1_300.0));
}

#[test]
fn dates_durations_and_texts_survive_each_way_of_saving() {
    for name in SAME_JOBS {
        let trace = read(bytes(name)).unwrap();
        let jobs = trace.workload.records().map(|record| {
            let job = record.job;
            let wait = record.recorded_wait.unwrap();
            format!("{} {wait} {} {} {}", job.submit, job.run, job.width, record.labels.user)
        });
        assert_eq!(
            jobs.collect::<Vec<_>>(),
            ["1772495880 10 100 2 ann", "1772495940 20.5 200 4 b,\"ob\"", "1772496000 0 93600 1 "],
            "{name}"
        );
    }
}

#[test]
fn a_job_in_a_sheet_has_the_line_of_its_row() {
    assert_eq!(read(bytes("jobs.xlsx")).unwrap().workload.record(0).line, 4);
}

#[test]
fn a_sheet_that_is_left_out_is_named() {
    let doubts = read(bytes("two-sheets.xlsx")).unwrap().ledger.doubts.concat();
    assert!(doubts.contains("Only the sheet March was read, and not April"), "{doubts}");
}

#[test]
fn an_unknown_compression_is_named() {
    assert!(read(bytes("brotli.parquet")).unwrap_err().contains("Brotli"));
}

#[test]
fn a_file_that_is_cut_off_is_refused() {
    for name in SAME_JOBS {
        let whole = bytes(name);
        for length in (0..whole.len() - 2).step_by(37) {
            assert!(read(whole[..length].to_vec()).is_err(), "{name}, {length} bytes");
        }
    }
}

#[test]
fn a_damaged_byte_leaves_every_record_accounted_for() {
    for name in SAME_JOBS {
        let whole = bytes(name);
        for (at, change) in (0..whole.len()).zip([0x01, 0x7f, 0x80, 0xff, 0x02].into_iter().cycle())
        {
            let mut damaged = whole.clone();
            damaged[at] ^= change;
            let Ok(Trace { workload, ledger, .. }) = read(damaged) else { continue };
            assert_eq!(workload.len() as u32 + ledger.skipped_count(), ledger.read);
        }
    }
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn a_real_table_in_milliseconds_has_the_work_that_pandas_finds() {
    let path = gridloom_testkit::data("tables/surf-tasks.parquet");
    let trace = read(fs::read(path).unwrap()).unwrap();
    assert_eq!((trace.workload.len(), work(&trace)), (194_917, 20_517_280_000.0));
}
