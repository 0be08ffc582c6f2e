//! Makes a file and its settings from the fuzzer's bytes.

use std::io::{self, Cursor};
use std::sync::LazyLock;

use gridloom_formats::{Container, ReadOptions, Source, TraceReader, write_trace};
use gridloom_schema::Named;
use gridloom_schema::files::TraceFormat;

/// The name of the folder of seeds, such as `swf+gwf`.
static TARGET: LazyLock<String> =
    LazyLock::new(|| std::env::var("GRIDLOOM_FUZZ").unwrap_or_default());

pub fn is_wanted(key: &str) -> bool {
    TARGET.split('+').any(|wanted| wanted == key)
}

pub struct Input<'a> {
    pub file: &'a [u8],
    pub options: ReadOptions,
}

impl<'a> Input<'a> {
    /// For the target `columns`, the first line is what a user gives to `--columns`, and the zone has summer time.
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        if !is_wanted("columns") {
            let columns = ["submit", "runtime", "procs"].map(Into::into).into();
            return Some(Self { file: bytes, options: ReadOptions { columns, zone: None } });
        }
        let (line, file) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')?);
        let columns = String::from_utf8_lossy(line).split(',').map(Into::into).collect();
        Some(Self { file, options: ReadOptions { columns, zone: Some("Europe/Berlin".into()) } })
    }

    /// Opens the file, if it has one of the target's formats.
    pub fn source(&self) -> Option<Source> {
        let file = Cursor::new(self.file.to_vec());
        let source = Source::open_with("file", file, Some(gridloom_sheets::convert)).ok()?;
        let key = source.container.map_or(source.format.key(), Container::key);
        is_wanted(key).then_some(source)
    }

    /// If the file is a trace, all its records must be accounted for, and it must be fit for every export.
    pub fn read_and_export(&self) {
        let Some(source) = self.source() else { return };
        let reader = TraceReader::new(source, &self.options);
        let Ok(trace) = reader.and_then(TraceReader::read_all) else { return };
        assert_eq!(trace.workload.len() as u32 + trace.ledger.skipped_count(), trace.ledger.read);
        trace.calendar_of_arrivals();
        if trace.workload.len() > crate::MOST_JOBS_RUN {
            return;
        }
        for &format in TraceFormat::ALL {
            write_trace(&trace, format, io::sink()).expect("a sink takes every byte");
        }
    }
}
