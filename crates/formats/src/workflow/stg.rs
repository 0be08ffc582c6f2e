//! The Standard Task Graph Set of Tobita and Kasahara. Its dummy entry and exit stay, as tasks of no work.

use gridloom_base::text::{count, parse_number, parse_whole};
use gridloom_workflow::{Graph, Task};

use crate::Cause;

const TOO_FEW_WORDS: &str = "a task needs its number, its time and its number of predecessors. \
    STG with communication costs is not read.";

struct TaskLine<'a> {
    id: &'a str,
    work: f64,
    predecessors: Vec<&'a str>,
}

pub(super) fn read(text: &str) -> Result<Graph, Cause> {
    let all_lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    let mut lines = (1..)
        .zip(all_lines)
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .skip_while(|(_, line)| !line.starts_with(|first: char| first.is_ascii_digit()));
    let (number, first_line) = lines.next().ok_or(Cause::Empty)?;
    let first_word = first_line.split_whitespace().next().unwrap_or_default();
    let promised: u64 =
        parse_whole(first_word).map_err(|problem| Cause::at_line(number, problem))?;

    let mut tasks = Vec::new();
    let mut edges = Vec::new();
    for (number, line) in lines {
        let task = parse_task(line).map_err(|problem| Cause::at_line(number, problem))?;
        tasks.push(Task::new(task.id, task.work));
        for predecessor in task.predecessors {
            edges.push((predecessor, task.id, 0.0));
        }
        Graph::check_size(tasks.len(), edges.len())?;
    }
    if (tasks.len() as u64) < promised {
        return Err(Cause::Malformed(format!(
            "the first line promises {} tasks, but only {} follow. The file looks cut off.",
            count(promised),
            count(tasks.len() as u64)
        )));
    }
    Ok(Graph::by_ids(tasks, &edges)?)
}

fn parse_task(line: &str) -> Result<TaskLine<'_>, String> {
    let mut words = line.split_whitespace();
    let id = words.next().ok_or(TOO_FEW_WORDS)?;
    let work = words.next().ok_or(TOO_FEW_WORDS)?;
    let promised = words.next().ok_or(TOO_FEW_WORDS)?;
    let predecessors: Vec<&str> = words.take(gridloom_schema::limits::MAX_EDGES as usize).collect();
    let listed = predecessors.len();
    if parse_whole::<usize>(promised)? != listed {
        return Err(format!("task {id} should list {promised} predecessors, and lists {listed}."));
    }
    Ok(TaskLine { id, work: parse_number(work)?, predecessors })
}
