//! Cuts the jobs out of `sacct --json` as its bytes pass. A job takes kilobytes, so a dump is never held whole.

use gridloom_schema::limits::MAX_JSON_JOB_BYTES;

use crate::Cause;

const JOBS_KEY: &[u8] = b"jobs";

#[derive(Default)]
pub(super) struct Scanner {
    /// The number of objects and lists that are open.
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
    /// The start of the latest string outside the jobs, which is the key of any list that follows.
    key: Vec<u8>,
    /// The depth inside the list of jobs, while that is open.
    list_depth: Option<usize>,
    /// The text of the job that is open.
    job: Vec<u8>,
    job_line: u32,
    lines_passed: u32,
}

impl Scanner {
    /// Hands `take` each job that ends within `bytes`, with the line on which it began.
    pub fn feed(
        &mut self,
        bytes: &[u8],
        mut take: impl FnMut(&[u8], u32) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        for &byte in bytes {
            if self.is_in_string {
                self.pass_in_string(byte);
            } else if byte == b'\n' {
                self.lines_passed += 1;
            } else if byte != b' ' && self.pass_outside_strings(byte) {
                take(&self.job, self.job_line)?;
                self.job.clear();
            }
        }
        if self.job.len() > MAX_JSON_JOB_BYTES {
            let most = MAX_JSON_JOB_BYTES >> 20;
            let problem = format!("a job passes the limit of {most} MiB. Run sacct with -X.");
            return Err(Cause::at_line(self.job_line as usize, problem));
        }
        Ok(())
    }

    fn is_in_job(&self) -> bool {
        self.list_depth.is_some_and(|list_depth| self.depth > list_depth)
    }

    fn pass_in_string(&mut self, byte: u8) {
        let was_escaped = self.is_escaped;
        self.is_escaped = byte == b'\\' && !was_escaped;
        self.is_in_string = byte != b'"' || was_escaped;
        if self.is_in_job() {
            // A path or a comment can hold a bare backslash or a control character, which JSON forbids.
            if was_escaped && !b"\"\\/bfnrtu".contains(&byte) {
                self.job.push(b'\\');
            }
            self.job.push(byte.max(b' '));
        } else if self.is_in_string && self.key.len() <= JOBS_KEY.len() {
            self.key.push(byte.to_ascii_lowercase());
        }
    }

    /// Says whether the byte ends a job.
    fn pass_outside_strings(&mut self, byte: u8) -> bool {
        let was_in_job = self.is_in_job();
        match byte {
            // Outside all objects there may be a message of `sacct`, with any quotes in it.
            b'"' if self.depth > 0 => {
                self.is_in_string = true;
                self.key.clear();
            }
            b'{' => self.depth += 1,
            b'[' => {
                // `jq .jobs` leaves the bare list.
                let holds_jobs = self.depth == 0 || (self.depth == 1 && self.key == JOBS_KEY);
                self.depth += 1;
                if holds_jobs && self.list_depth.is_none() {
                    self.list_depth = Some(self.depth);
                }
            }
            b'}' | b']' => {
                self.list_depth.take_if(|list_depth| *list_depth == self.depth);
                self.depth = self.depth.saturating_sub(1);
            }
            _ => {}
        }
        let is_in_job = self.is_in_job();
        if is_in_job && !was_in_job {
            self.job_line = self.lines_passed + 1;
        }
        if is_in_job || was_in_job {
            self.job.push(byte);
        }
        was_in_job && !is_in_job
    }

    /// The line at which the file ends, if it ends within the list of jobs.
    pub fn cut_off_line(&self) -> Option<u32> {
        self.list_depth.map(|_| self.lines_passed + 1)
    }
}
