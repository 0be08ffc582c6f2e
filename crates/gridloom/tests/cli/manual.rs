//! Runs the commands that the manual shows, and compares their output with what it shows.
//!
//! Each page gets an empty folder, and its fenced blocks are taken in order:
//!
//! - A block after a line that ends in ``as `NAME`:`` is saved as the input file NAME.
//! - In a `console` block, a line that starts with `$ ` is a command, which goes on after a `\`.
//!   The lines below it are its standard output and standard error, as a terminal shows them.
//! - A line that is only `…` stands for any number of lines. Within a line, `…` stands for any
//!   text, which is how a page masks a wall-clock time.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::Command;

const ELLIPSIS: &str = "…";
/// This page is about working on the code, so its commands need not be Gridloom's.
const DEVELOPERS_PAGE: &str = "development.md";

struct Page {
    name: String,
    text: String,
}

enum Step {
    Save { file: String, content: String },
    Run { command: String, shown: Vec<String> },
}

fn pages() -> Vec<Page> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([root.join("README.md")])
        .map(|path| Page {
            name: path.file_name().unwrap().display().to_string(),
            text: fs::read_to_string(&path).unwrap(),
        })
        .collect()
}

fn steps(markdown: &str) -> Vec<Step> {
    let mut steps = Vec::new();
    // Cutting at the fences gives prose and blocks in turn.
    let pieces: Vec<&str> = markdown.split("```").collect();
    for pair in pieces.chunks(2) {
        let [prose, block] = pair else { break };
        let (language, body) = block.split_once('\n').unwrap();
        if language == "console" {
            steps.extend(commands(body));
        } else if let Some(file) = file_named_at_end(prose) {
            steps.push(Step::Save { file: file.to_owned(), content: body.to_owned() });
        }
    }
    steps
}

fn file_named_at_end(prose: &str) -> Option<&str> {
    let (words, file) = prose.trim_end().strip_suffix("`:")?.rsplit_once('`')?;
    (words.split_whitespace().last() == Some("as")).then_some(file)
}

fn commands(console_block: &str) -> Vec<Step> {
    let mut lines = console_block.lines();
    let mut steps = Vec::new();
    while let Some(line) = lines.next() {
        if let Some(command) = line.strip_prefix("$ ") {
            let mut command = command.to_owned();
            while command.ends_with('\\') {
                command.pop();
                command += lines.next().unwrap();
            }
            steps.push(Step::Run { command, shown: Vec::new() });
        } else if let Some(Step::Run { shown, .. }) = steps.last_mut() {
            shown.push(line.trim_end().to_owned());
        } else {
            panic!("a console block must start with a command, not with: {line}");
        }
    }
    steps
}

/// Returns whether the program succeeded, and all that it printed.
fn run_gridloom(arguments: &[String], folder: &Path) -> (bool, String) {
    // Both streams share one pipe, which keeps their lines in the order that a terminal shows.
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_gridloom"))
        .args(arguments)
        .current_dir(folder)
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let mut printed = String::new();
    reader.read_to_string(&mut printed).unwrap();
    // On a busy machine any example may be called long.
    let lines =
        printed.split_inclusive('\n').filter(|line| !line.starts_with("note: This is a long run."));
    (child.wait().unwrap().success(), lines.collect())
}

fn line_matches(shown: &str, real: &str) -> bool {
    let Some((before, after)) = shown.split_once(ELLIPSIS) else {
        return shown == real;
    };
    let Some(rest) = real.strip_prefix(before) else {
        return false;
    };
    (0..=rest.len()).filter_map(|start| rest.get(start..)).any(|tail| line_matches(after, tail))
}

fn lines_match(shown: &[&str], real: &[&str]) -> bool {
    match (shown, real) {
        ([], _) => real.is_empty(),
        ([ELLIPSIS, after @ ..], _) => {
            (0..=real.len()).any(|skipped| lines_match(after, &real[skipped..]))
        }
        (_, []) => false,
        ([shown_line, shown_rest @ ..], [real_line, real_rest @ ..]) => {
            line_matches(shown_line, real_line) && lines_match(shown_rest, real_rest)
        }
    }
}

/// Returns a message for each command of the page that does not do what the page shows.
fn stale_examples(page: &Page) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let mut messages = Vec::new();
    for step in steps(&page.text) {
        let (command, shown) = match step {
            Step::Save { file, content } => {
                fs::write(folder.path().join(file), content).unwrap();
                continue;
            }
            Step::Run { command, shown } => (command, shown),
        };
        let words = shlex::split(&command).unwrap();
        let (succeeded, printed) = match words[0].as_str() {
            "gridloom" => run_gridloom(&words[1..], folder.path()),
            _ if page.name == DEVELOPERS_PAGE => continue,
            "cat" => (true, fs::read_to_string(folder.path().join(&words[1])).unwrap()),
            _ => panic!("{}: only gridloom and cat can be checked, not: {command}", page.name),
        };
        let shown: Vec<&str> = shown.iter().map(String::as_str).collect();
        let real: Vec<&str> = printed.lines().map(str::trim_end).collect();
        let should_succeed = !shown.iter().any(|line| line.starts_with("error:"));
        if succeeded != should_succeed || !lines_match(&shown, &real) {
            messages
                .push(format!("{} is out of date. It runs:\n$ {command}\n{printed}", page.name));
        }
    }
    messages
}

/// A page's rules begin at its first section or table.
fn opens_with_an_example(markdown: &str) -> bool {
    let is_opening = |line: &&str| !line.starts_with("## ") && !line.starts_with('|');
    let opening: Vec<&str> = markdown.lines().take_while(is_opening).collect();
    // The Python package's tests and the crate's doctests run these.
    let shows_python = opening.contains(&"```python") && opening.contains(&"```text");
    if shows_python || opening.contains(&"```rust") {
        return true;
    }
    steps(&opening.join("\n")).iter().any(|step| match step {
        Step::Run { command, shown } => {
            command.starts_with("gridloom ") && shown.iter().any(|line| line != ELLIPSIS)
        }
        Step::Save { .. } => false,
    })
}

#[test]
fn every_command_prints_what_the_manual_shows() {
    let messages: Vec<String> = pages().iter().flat_map(stale_examples).collect();
    assert!(messages.is_empty(), "{}", messages.join("\n"));
}

#[test]
fn every_page_for_users_opens_with_a_command_and_its_output() {
    for page in pages().iter().filter(|page| page.name != DEVELOPERS_PAGE) {
        assert!(opens_with_an_example(&page.text), "{} shows no example first", page.name);
    }
}

#[test]
fn an_example_after_the_rules_does_not_open_a_page() {
    let example = "```console\n$ gridloom market\nA table\n```\n";
    assert!(opens_with_an_example(&format!("# Title\n{example}## Rules\n")));
    assert!(!opens_with_an_example(&format!("# Title\n## Rules\n{example}")));
    assert!(!opens_with_an_example("# Title\n```console\n$ gridloom market\n…\n```\n"));
}

#[test]
fn a_wrong_output_or_a_hidden_failure_is_noticed() {
    for block in ["$ gridloom --version\ngridloom 0.0.0", "$ gridloom simulate absent.swf\n…"] {
        let page = Page { name: "page.md".to_owned(), text: format!("```console\n{block}\n```") };
        assert_eq!(stale_examples(&page).len(), 1, "{block}");
    }
}

#[test]
fn only_an_ellipsis_hides_a_difference() {
    let real = ["3 jobs", "took 0.25 s", "done"];
    assert!(lines_match(&["3 jobs", "…"], &real));
    assert!(lines_match(&["…", "took … s", "done"], &real));
    assert!(!lines_match(&["3 jobs", "done"], &real));
    assert!(!lines_match(&["3 jobs", "took 0.25 s"], &real));
    assert!(!lines_match(&["…", "took … min", "…"], &real));
    assert!(!lines_match(&["…", "done", "more"], &real));
}
