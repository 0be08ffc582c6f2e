//! Knows the files that people bring and Gridloom does not read, so that it can say what to bring instead.

use crate::Cause;

const UNPACK: &str =
    "Unpack it, and open the log inside. Of all archives, Gridloom unpacks only gzip.";
const SAVE_SHEET: &str = "Save it as .xlsx or .csv.";
const SAVE_FRAME: &str = "Write the table as Parquet or CSV.";
const RUN_SACCT: &str = "Export the jobs with sacct -P or sacct --json.";
const OPEN_PBS: &str = "Open the server's accounting log, from server_priv/accounting.";
const OPEN_SGE: &str = "Open the file common/accounting, in its colon-separated form.";
const OPEN_LSF: &str = "Open the accounting log lsb.acct.";
const RUN_CONDOR: &str = "Run condor_history -af:th ClusterId Owner QDate JobStartDate CompletionDate RequestCpus, \
    and add --columns submit=QDate,start=JobStartDate,end=CompletionDate,procs=RequestCpus,id=ClusterId.";

struct Magic {
    offset: usize,
    bytes: &'static [u8],
    name: &'static str,
    advice: &'static str,
}

const fn magic(
    offset: usize,
    bytes: &'static [u8],
    name: &'static str,
    advice: &'static str,
) -> Magic {
    Magic { offset, bytes, name, advice }
}

const MAGICS: [Magic; 14] = [
    magic(30, b"mimetypeapplication/vnd.oasis", "an OpenDocument file", SAVE_SHEET),
    magic(0, b"PK\x03\x04", "a zip archive", UNPACK),
    magic(257, b"ustar", "a tar archive", UNPACK),
    magic(4, b"1AY&SY", "a bzip2 archive", UNPACK),
    magic(0, b"\xfd7zXZ\0", "an xz archive", UNPACK),
    magic(0, b"\x28\xb5\x2f\xfd", "a Zstandard archive", UNPACK),
    magic(0, b"7z\xbc\xaf\x27\x1c", "a 7z archive", UNPACK),
    magic(0, b"Rar!\x1a\x07", "a RAR archive", UNPACK),
    magic(0, b"\xd0\xcf\x11\xe0", "an old .xls workbook, or one with a password", SAVE_SHEET),
    magic(0, b"SQLite format 3\0", "an SQLite database", "Export its table of jobs as CSV."),
    magic(0, b"ARROW1", "an Arrow or Feather file", SAVE_FRAME),
    magic(0, b"\x89HDF", "an HDF5 file", SAVE_FRAME),
    magic(0, b"\x80\x04\x95", "a Python pickle", SAVE_FRAME),
    magic(0, b"\x80\x05\x95", "a Python pickle", SAVE_FRAME),
];

/// A text is of this kind if it has a line that begins with `line_start`, and has `elsewhere` too.
struct Signature {
    line_start: &'static str,
    elsewhere: &'static str,
    name: &'static str,
    advice: &'static str,
}

const fn signature(
    line_start: &'static str,
    elsewhere: &'static str,
    name: &'static str,
    advice: &'static str,
) -> Signature {
    Signature { line_start, elsewhere, name, advice }
}

const SIGNATURES: [Signature; 11] = [
    signature("jobid=", " userid=", "the output of scontrol, or Slurm's jobcomp log", RUN_SACCT),
    signature("{", "\"job_state\":", "a queue's state, from squeue, scontrol or qstat", RUN_SACCT),
    signature("jobs:", "  submission: ", "the output of sacct --yaml", RUN_SACCT),
    signature("job id:", "job_state = ", "the output of qstat -f", OPEN_PBS),
    signature("qsub_time ", "jobnumber ", "the output of qacct -j", OPEN_SGE),
    signature(
        "{\"job_number\"",
        "\"submission_time\"",
        "Grid Engine's accounting as JSON",
        OPEN_SGE,
    ),
    signature("job <", ", user <", "the output of bacct -l or bjobs -l", OPEN_LSF),
    signature("\"job_new\" ", "", "LSF's log of events", OPEN_LSF),
    signature("qdate = ", "clusterid = ", "a list of HTCondor's ClassAds", RUN_CONDOR),
    signature("\"qdate\":", "\"clusterid\":", "HTCondor's history as JSON", RUN_CONDOR),
    signature("%pdf-", "", "a PDF document", "Open the log itself."),
];

/// Refuses a file whose first bytes are those of a known binary format.
pub(crate) fn refuse_binary(head: &[u8]) -> Result<(), Cause> {
    let is_match =
        |magic: &&Magic| head.get(magic.offset..).is_some_and(|rest| rest.starts_with(magic.bytes));
    match MAGICS.iter().find(is_match) {
        Some(&Magic { name, advice, .. }) => Err(Cause::Foreign { name, advice }),
        None => Ok(()),
    }
}

/// Refuses a text of a known kind. `head` is its start, in lower case.
pub(crate) fn refuse_text(head: &str) -> Result<(), Cause> {
    let is_match = |signature: &&Signature| {
        head.contains(signature.elsewhere)
            && head.lines().any(|line| line.trim_start().starts_with(signature.line_start))
    };
    match SIGNATURES.iter().find(is_match) {
        Some(&Signature { name, advice, .. }) => Err(Cause::Foreign { name, advice }),
        None => Ok(()),
    }
}
