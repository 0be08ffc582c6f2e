//! Finds a job by its id. Ids repeat in a mix of logs, and within a log whose counter wrapped round.

use gridloom_base::text::counted;
use gridloom_jobs::Workload;

use crate::Schedule;

const NAMESAKES_LISTED: usize = 5;

/// Gives the index of the job's last attempt, or a message for the user. Of several jobs with the id 7,
/// `7#2` names the second to be submitted.
pub fn find_attempt(
    workload: &Workload,
    schedule: &Schedule,
    typed: &str,
) -> Result<usize, String> {
    let name = typed.trim();
    let job = match jobs_with_id(workload, name).as_slice() {
        [] => numbered_namesake(workload, name),
        &[only] => Some(only),
        several => return Err(ask_which(workload, name, several)),
    };
    let found = schedule.attempts.iter().rposition(|attempt| Some(attempt.job.index()) == job);
    found.ok_or_else(|| format!("No job that ran has the id \"{name}\"."))
}

fn jobs_with_id(workload: &Workload, id: &str) -> Vec<usize> {
    let sought = id.into();
    (0..workload.len()).filter(|&job| workload.record(job).id == sought).collect()
}

fn numbered_namesake(workload: &Workload, name: &str) -> Option<usize> {
    let (id, number) = name.rsplit_once('#')?;
    let place = number.parse::<usize>().ok()?.checked_sub(1)?;
    jobs_with_id(workload, id).get(place).copied()
}

fn ask_which(workload: &Workload, id: &str, namesakes: &[usize]) -> String {
    let describe = |(number, &job): (usize, &usize)| {
        let record = workload.record(job);
        match record.labels.log {
            "" => format!("{id}#{number} (line {})", record.line),
            log => format!("{id}#{number} (line {} of {log})", record.line),
        }
    };
    let listed: Vec<String> = (1..).zip(namesakes).take(NAMESAKES_LISTED).map(describe).collect();
    let more = if namesakes.len() > listed.len() { " and so on" } else { "" };
    format!(
        "{} have the id \"{id}\". Name one of them: {}{more}.",
        counted(namesakes.len() as u64, "job"),
        listed.join(", ")
    )
}
