//! Runs the papers at full size, and writes their verdicts into the manual.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use serde_json::Value;

use crate::checks::{Purpose, build_command_line};
use crate::shell::Shell;

/// Each paper's name, and whether it runs on logs. The quickest come first.
const PAPERS: [(&str, bool); 6] = [
    ("yu", false),
    ("gaussier", true),
    ("he", false),
    ("lisitskaya", true),
    ("ramirez", true),
    ("yaurima", true),
];
/// A claim with more cases than this is summed up, and they are not listed.
const MOST_LISTED_CASES: usize = 6;

/// Each study keeps its runs in a folder under `runs`, so this goes on from where it was stopped.
pub fn update(shell: &Shell, runs: &Path) -> Result<()> {
    let data = env::var_os("GRIDLOOM_DATA")
        .context("set GRIDLOOM_DATA to a folder with the logs in swf/")?;
    let logs = std::path::absolute(data)?.join("swf");
    let gridloom = match env::var_os("GRIDLOOM_BIN") {
        Some(path) => PathBuf::from(path),
        None => build_command_line(shell, Purpose::Bench)?,
    };
    let page = shell.root.join("docs/papers.md");
    for (name, has_logs) in PAPERS {
        let mut run =
            shell.program(&gridloom).args(["run", name, "--full", "--out"]).arg(runs.join(name));
        if has_logs {
            run = run.arg("--logs").arg(&logs);
        }
        // The first command shows its progress, and the second gives the report of the runs that it left.
        run.run()?;
        let merge = shell
            .program(&gridloom)
            .args(["merge", "--json", "--claims", name])
            .arg(runs.join(name));
        let report: Value = serde_json::from_str(&merge.read().context("cannot merge the runs")?)?;
        let updated = with_table(&fs::read_to_string(&page)?, name, &table(&report)?)?;
        fs::write(&page, updated)?;
    }
    Ok(())
}

fn table(report: &Value) -> Result<String> {
    let mut table = String::from("| Claim | Verdict | Measured |\n|---|---|---|\n");
    for finding in report["claims"].as_array().context("the study has no claims")? {
        let claim = text(finding, "claim")?;
        table += &format!("| {claim} | {} | {} |\n", verdict(finding)?, measured(finding)?);
    }
    Ok(table)
}

fn verdict(finding: &Value) -> Result<&'static str> {
    Ok(match text(finding, "verdict")? {
        "holds" => "Holds",
        "holds-in-part" => "Holds in part",
        "does-not-hold" => "Does not hold",
        "too-few-runs" => "Too few runs to tell",
        other => bail!("{other} is no verdict"),
    })
}

fn measured(finding: &Value) -> Result<String> {
    let cases = finding["cases"].as_array().context("a claim has no cases")?;
    let summary = text(finding, "measured")?;
    if !(2..=MOST_LISTED_CASES).contains(&cases.len()) {
        return Ok(summary.into());
    }
    let mut listed = Vec::new();
    for case in cases {
        listed.push(format!("{}: {}", text(case, "name")?, text(case, "measured")?));
    }
    Ok(format!("{summary} *{}.*", listed.join("; ")))
}

fn text<'a>(object: &'a Value, key: &str) -> Result<&'a str> {
    object[key].as_str().with_context(|| format!("the report has no {key}"))
}

/// Replaces the first table after the paper's command.
fn with_table(page: &str, name: &str, table: &str) -> Result<String> {
    let command = format!("`gridloom run {name} --");
    let section = page.find(&command).with_context(|| format!("the page lacks {command}`"))?;
    let start = section + page[section..].find("\n|").context("the page lacks its table")? + 1;
    let old_rows = page[start..].split_inclusive('\n').take_while(|line| line.starts_with('|'));
    let end = start + old_rows.map(str::len).sum::<usize>();
    Ok([&page[..start], table, &page[end..]].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_table_after_the_command_is_replaced() {
        let page = "`gridloom run he --full`\n\n| a |\n\n`gridloom run yu --full`\n\n| b |\n| c |\n\nEnd\n\n| d |\n";
        let expected = "`gridloom run he --full`\n\n| a |\n\n`gridloom run yu --full`\n\n| new |\n\nEnd\n\n| d |\n";
        assert_eq!(with_table(page, "yu", "| new |\n").unwrap(), expected);
        assert!(with_table(page, "ramirez", "").is_err());
    }
}
