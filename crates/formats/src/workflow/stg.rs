//! The Standard Task Graph Set of Tobita and Kasahara. Its dummy entry and exit stay, as tasks of no work.

use gridloom_base::text::{count, parse_number, parse_whole};
use gridloom_workflow::{Graph, Task};

use crate::Cause;

pub(super) fn read(text: &str) -> Result<Graph, Cause> {
    let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim));
    let mut lines = lines
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .skip_while(|(_, line)| !line.starts_with(|first: char| first.is_ascii_digit()));
    let (number, first) = lines.next().ok_or(Cause::Empty)?;
    let stated: u64 = parse_whole(first.split_whitespace().next().unwrap_or_default())
        .map_err(|problem| Cause::at_line(number, problem))?;
    let (mut tasks, mut edges) = (Vec::new(), Vec::new());
    for (number, line) in lines {
        let (id, work, predecessors) =
            task(line).map_err(|problem| Cause::at_line(number, problem))?;
        tasks.push(Task::new(id, work));
        edges.extend(predecessors.into_iter().map(|predecessor| (predecessor, id, 0.0)));
        Graph::check_size(tasks.len(), edges.len())?;
    }
    if (tasks.len() as u64) < stated {
        return Err(Cause::Malformed(format!(
            "the first line promises {} tasks, but only {} follow. The file looks cut off.",
            count(stated),
            count(tasks.len() as u64)
        )));
    }
    Ok(Graph::by_ids(tasks, &edges)?)
}

fn task(line: &str) -> Result<(&str, f64, Vec<&str>), String> {
    let mut words = line.split_whitespace();
    let (Some(id), Some(work), Some(stated)) = (words.next(), words.next(), words.next()) else {
        return Err("a task needs its number, its time and its number of predecessors. STG with communication costs is not read.".into());
    };
    let predecessors: Vec<&str> = words.take(gridloom_schema::limits::MAX_EDGES as usize).collect();
    match parse_whole::<usize>(stated)? == predecessors.len() {
        true => Ok((id, parse_number(work)?, predecessors)),
        false => Err(format!(
            "task {id} should list {stated} predecessors, and lists {}.",
            predecessors.len()
        )),
    }
}
