//! Puts the lines of each included file where its `Include` line stands.

use gridloom_formats::slurm::{Part, SettingsFile};

use super::Located;
use crate::SiteError;
use crate::configuration::limits::{self, MOST_INCLUDES};
use crate::configuration::settings::quoted;

/// The lines of slurm.conf in the order in which Slurm reads them. Files that nothing includes come in order of name.
pub(super) fn conf_lines<'a>(files: &[&'a SettingsFile]) -> Result<Vec<Located<'a>>, SiteError> {
    let mut files = files.to_vec();
    files.sort_by_key(|file| &file.name);
    files.dedup();
    let lines =
        files.iter().flat_map(|file| &file.entries).filter(|entry| entry.part == Part::Conf);
    let cluster = lines.filter_map(|entry| entry.value("ClusterName")).next();
    let mut walk = Walk {
        is_read: vec![false; files.len()],
        files,
        cluster: cluster.unwrap_or("*").to_lowercase(),
        includes: 0,
        lines: Vec::new(),
    };

    let mut is_included = vec![false; walk.files.len()];
    for (index, file) in walk.files.iter().enumerate() {
        for path in file.includes().take(MOST_INCLUDES) {
            for included in walk.files_at(path, index) {
                is_included[included] = true;
            }
        }
    }
    // Files that only include each other come last, and the walk finds their circle.
    let mut order: Vec<usize> = (0..walk.files.len()).collect();
    order.sort_by_key(|&index| is_included[index]);
    for index in order {
        if !walk.is_read[index] {
            walk.read(index)?;
        }
    }
    Ok(walk.lines)
}

struct Walk<'a> {
    files: Vec<&'a SettingsFile>,
    is_read: Vec<bool>,
    /// A `%c` in a path stands for this.
    cluster: String,
    includes: usize,
    lines: Vec<Located<'a>>,
}

impl Walk<'_> {
    fn read(&mut self, index: usize) -> Result<(), SiteError> {
        self.is_read[index] = true;
        let file = self.files[index];
        for entry in file.entries.iter().filter(|entry| entry.part == Part::Conf) {
            let line = Located { file: &file.name, entry };
            let Some(path) = entry.included_path() else {
                self.lines.push(line);
                continue;
            };
            self.includes += 1;
            limits::check(self.includes, MOST_INCLUDES, "Include lines")
                .map_err(|problem| line.error(problem))?;
            let name = quoted(base_name(path));
            let included = self.files_at(path, index);
            if included.is_empty() {
                let problem =
                    format!("it includes {name}, which is not among the files. Add that file.");
                return Err(line.error(problem));
            }
            for other in included {
                if self.is_read[other] {
                    return Err(line.error(format!("{name} is included a second time.")));
                }
                self.read(other)?;
            }
        }
        Ok(())
    }

    /// The files that a path in the file at `from` names. A browser knows no folders, so only base names count.
    fn files_at(&self, path: &str, from: usize) -> Vec<usize> {
        let pattern = base_name(path).replace("%c", &self.cluster);
        let is_named = |&index: &usize| {
            let file = self.files[index];
            let name = base_name(&file.name);
            match pattern.split_once('*') {
                Some((start, end)) => {
                    let is_conf = file.parts.iter().all(|&part| part == Part::Conf);
                    let is_other = index != from && name != "slurm.conf";
                    is_conf && is_other && name.starts_with(start) && name.ends_with(end)
                }
                None => name == pattern || name.strip_suffix(".gz") == Some(&pattern),
            }
        };
        (0..self.files.len()).filter(is_named).collect()
    }
}

fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
