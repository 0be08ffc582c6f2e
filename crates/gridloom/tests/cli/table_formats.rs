//! Every command's tables as CSV, Markdown and LaTeX.

use crate::Folder;

/// Together these print every kind of table. Each is given with a heading that its tables must have.
const COMMANDS: [(&str, &str); 16] = [
    ("inspect log.swf", "Value"),
    ("analyse --by user", "Jobs"),
    ("simulate --first 50 --per-site --by width", "Makespan"),
    ("simulate --first 50 --movers", "Processors"),
    ("simulate --first 50 --explain 9", "Site"),
    ("cluster --repeats 2 --what-if PriorityWeightAge=5000", "Metric"),
    ("optimize --example small-batch --evaluations 20 --front", "Believed makespan"),
    ("calibrate --example small-batch --repeats 2 --population 4 --patience 1", "Source"),
    ("operator OBXM", "Site 0"),
    ("federate --first 50 --monitor", "Scheduler"),
    ("workflow --example small-workflow --strategy heft", "Makespan"),
    ("tradeoff --example small-workflow --strategy assured", "Makespan"),
    ("market --example small-market", "Cost"),
    ("heatmap --example small-market --deadlines 100,200 --budgets 50", "50"),
    ("run yu --repeats 1", "Verdict"),
    ("merge results", "Rank"),
];

/// The number of cells in each row of each table.
fn csv_shape(text: &str) -> Vec<Vec<usize>> {
    let shape = |table: &str| {
        // The reader refuses rows of unequal length.
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(table.as_bytes());
        reader.records().map(|row| row.unwrap().len()).collect()
    };
    text.split("\n\n").map(shape).collect()
}

#[test]
fn every_command_prints_the_same_tables_in_each_format() {
    let folder = Folder::new();
    for (command, heading) in COMMANDS {
        let [csv, markdown, latex] = ["csv", "markdown", "latex"]
            .map(|format| folder.text(&format!("{command} --tables {format}")));
        assert!(
            [&csv, &markdown, &latex].iter().all(|text| text.contains(heading)),
            "{command}: {csv}"
        );

        let tables = csv_shape(&csv);
        assert_eq!(latex.matches("\\begin{tabular}").count(), tables.len(), "{command}");
        let markdown_rows =
            markdown.lines().filter(|line| line.starts_with("| ") && !line.starts_with("| :--"));
        let markdown_cells: Vec<usize> =
            markdown_rows.map(|row| row.matches(" |").count()).collect();
        let latex_rows = latex.lines().filter(|line| line.ends_with("\\\\"));
        let latex_cells: Vec<usize> = latex_rows.map(|row| row.split(" & ").count()).collect();
        assert_eq!(markdown_cells, latex_cells, "{command}");
        assert_eq!(latex_cells.len(), tables.concat().len(), "{command}");
        assert!(latex.is_ascii(), "pdfLaTeX may not know a sign in: {latex}");
    }
}

#[test]
fn a_csv_row_says_whose_part_it_is_and_has_plain_figures() {
    let folder = Folder::new();
    folder.write("two.csv", "submit,runtime,procs,user\n0,100,1,ann\n0,20,1,=bob\n");
    let command = "simulate two.csv --sites 1 --by user --slowdown-bound 1min --tables csv";
    let expected = r#""Strategy","Part","Jobs","Makespan (s)","Utilization (0 to 1)","Mean wait (s)",\
"Longest wait (s)","Mean turnaround (s)","Bounded slowdown (bound 1 min)"
"EASY","",,120,1,50,100,110,1.5
"EASY","'=bob",1,120,0.16666666666666666,100,100,120,2
"EASY","ann",1,120,0.8333333333333334,0,0,100,1
"#;
    assert_eq!(folder.text(command), expected.replace("\\\n", ""));
    assert!(folder.notes(command).starts_with("two.csv: 2 jobs completed\n"));
}

#[test]
fn a_study_gives_every_charted_metric_under_its_caption() {
    let folder = Folder::new();
    folder.write(
        "s.toml",
        "version = 1\nworkload.traces = ['log.swf']\n\
         [[study.sweeps]]\nname = '50% load'\nmetrics = ['mean_wait', 'makespan']\n",
    );
    let latex = folder.text("run s.toml --tables latex");
    let captions: Vec<&str> = latex.lines().filter(|line| line.starts_with('%')).collect();
    assert_eq!(captions, ["% 50\\% load: Mean wait", "% 50\\% load: Makespan"]);
    assert!(folder.notes("run s.toml --tables csv").contains("Table 2: 50% load: Makespan\n"));
}

#[test]
fn tables_do_not_share_standard_output() {
    let folder = Folder::new();
    folder.assert_refused("--json simulate log.swf --tables csv", 2, "either --json or --tables");
    folder.assert_refused("simulate log.swf --tables csv --jobs -", 2, "cannot share");
    folder.assert_refused("simulate log.swf --tables html", 2, "csv, markdown, latex");
    assert!(folder.notes("simulate log.swf --events 2 --tables csv").contains("has no table"));
}
