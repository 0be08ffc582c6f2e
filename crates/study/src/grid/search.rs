//! Finds a job by its id. Ids repeat in a mix of logs, and within a log whose counter wrapped round.

use gridloom_base::text::counted;
use gridloom_schema::view::JobDetails;

use super::GridResult;

const NAMESAKES_LISTED: usize = 5;

impl GridResult {
    /// The job's last attempt. Of several jobs with the id 7, `7#2` names the second to be submitted.
    pub fn job_named(&self, row: usize, typed: &str) -> Result<JobDetails, String> {
        let name = typed.trim();
        let job = match self.jobs_with_id(name).as_slice() {
            [] => self.numbered_namesake(name),
            &[only] => Some(only),
            several => return Err(self.ask_which(name, several)),
        };
        let attempts = &self.schedule(row).attempts;
        match attempts.iter().rposition(|attempt| Some(attempt.job.index()) == job) {
            Some(index) => Ok(self.details(row, index)),
            None => Err(format!("No job that ran has the id \"{name}\".")),
        }
    }

    fn jobs_with_id(&self, id: &str) -> Vec<usize> {
        let sought = id.into();
        let records = self.ground.selection.records().enumerate();
        records.filter(|(_, record)| record.id == sought).map(|(job, _)| job).collect()
    }

    fn numbered_namesake(&self, name: &str) -> Option<usize> {
        let (id, number) = name.rsplit_once('#')?;
        let place = number.parse::<usize>().ok()?.checked_sub(1)?;
        self.jobs_with_id(id).get(place).copied()
    }

    fn ask_which(&self, id: &str, namesakes: &[usize]) -> String {
        let describe = |(number, &job): (usize, &usize)| {
            let record = self.ground.selection.record(job);
            match record.labels.log {
                "" => format!("{id}#{number} (line {})", record.line),
                log => format!("{id}#{number} (line {} of {log})", record.line),
            }
        };
        let listed: Vec<String> =
            (1..).zip(namesakes).take(NAMESAKES_LISTED).map(describe).collect();
        let more = if namesakes.len() > listed.len() { " and so on" } else { "" };
        format!(
            "{} have the id \"{id}\". Name one of them: {}{more}.",
            counted(namesakes.len() as u64, "job"),
            listed.join(", ")
        )
    }
}
