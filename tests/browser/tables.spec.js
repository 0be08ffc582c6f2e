import { readFileSync } from "node:fs";
import { downloadFrom, expect, gridloom, openTrace, openView, scratchFile, settled, test } from "./fixtures.js";

/** These columns of a table's CSV hold words. So may its first column, and no other. */
const WORDS = ["Column", "Unit", "Knew", "Site", "Meets R", "Score, in words"];
/** The headings of these columns must end in the unit beside them, if a cell on screen matches. */
const UNITS = [[/\d (s|min|h|d)$/, /\(s\)$/], [/\d%$/, /\((%|0 to 1)\)$/]];

const card = (page, name) => page.getByRole("region", { name, exact: true });
const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
const charted = (page) => page.locator("tr.chosen:visible");

function parseCsv(text) {
  const fields = (line) => [...`${line},`.matchAll(/("(?:[^"]|"")*"|[^,]*),/g)].map(([, field]) => field);
  const unquoted = (field) => field.replace(/^"(.*)"$/, "$1").replaceAll('""', '"');
  const [headings, ...rows] = text.trimEnd().split("\n").map((line) => fields(line).map(unquoted));
  return { headings, rows };
}

async function downloadCsv(button) {
  const file = await downloadFrom(button);
  return { name: file.suggestedFilename(), ...parseCsv(readFileSync(await file.path(), "utf8")) };
}

/** Runs in the page. Returns what the table that belongs to a CSV button shows. */
function tableOf(button) {
  const caption = button.closest(".table-caption");
  const table = (caption?.nextElementSibling ?? button.closest(".card")).querySelector("table");
  const texts = (row) => [...row.cells].map((cell) => cell.textContent);
  const note = button.closest(".card").querySelector(".table-note")?.textContent.match(/ of ([\d,]+)\./);
  const rows = [...table.tBodies[0].rows].map(texts);
  return { headings: texts(table.rows[0]), rows, count: note ? Number(note[1].replaceAll(",", "")) : rows.length };
}

function expectPlainNumbers(csv, shown) {
  expect(csv.rows, csv.name).toHaveLength(shown.count);
  expect(csv.rows.map((row) => row.length), csv.name).toEqual(csv.rows.map(() => csv.headings.length));
  for (const [column, heading] of csv.headings.entries()) {
    if (column === 0 || WORDS.includes(heading)) continue;
    const strays = csv.rows.map((row) => row[column]).filter((field) => !/^(-?\d+(\.\d+)?)?$/.test(field));
    expect(strays, `${csv.name}: ${heading}`).toEqual([]);
  }
  for (const [column, label] of shown.headings.entries()) {
    const saved = csv.headings.find((heading) => heading.toLowerCase().includes(label.toLowerCase()));
    if (column === 0 || !saved || WORDS.includes(saved)) continue;
    for (const [text, unit] of UNITS) {
      if (shown.rows.some((row) => text.test(row[column]))) expect(saved, csv.name).toMatch(unit);
    }
  }
}

/** Downloads and checks the CSV of every table in the view. Returns them by the names of their files. */
async function everyTable(page) {
  const view = page.locator(".view:visible");
  await expect(view.locator(".side-run[data-current=false]")).toHaveCount(0);
  const buttons = view.getByRole("button", { name: "CSV", exact: true });
  await expect(buttons).toHaveCount(await view.locator("main table").count());
  const files = {};
  for (const button of await buttons.all()) {
    const csv = await downloadCsv(button);
    expectPlainNumbers(csv, await button.evaluate(tableOf));
    files[csv.name] = csv;
  }
  return files;
}

/** Checks a file that the command line writes too, in which these columns are figures. */
async function expectFile(page, label, count, figures) {
  const { headings, rows } = await downloadCsv(page.getByRole("button", { name: label, exact: true }));
  expect(rows, label).toHaveLength(count);
  for (const heading of figures) {
    const column = headings.indexOf(heading);
    expect(rows.filter((row) => Number.isNaN(Number(row[column]))), `${label}: ${heading}`).toEqual([]);
  }
}

const column = (csv, heading) => csv.rows.map((row) => Number(row[csv.headings.indexOf(heading)]));

test("the Grid view's tables are saved whole, as numbers", async ({ page }) => {
  await page.getByLabel("Find a job").pressSequentially("300");
  await page.keyboard.press("Enter");
  await press(page, "Why did it wait?");
  await page.getByLabel("Second run").selectOption("Beside Min_LB-FCFS");
  await page.locator("canvas").first().press("0");
  await page.locator("canvas").first().press("m");
  await press(page, "Distributions");
  for (const name of ["Selection", "Lost most", "Wait", "Schedule"]) {
    await expect(card(page, name).locator("table")).toHaveCount(1);
  }
  const files = await everyTable(page);

  const { runs } = gridloom("simulate");
  expect(column(files["metrics.csv"], "Median wait (s)")).toEqual(runs.map((run) => run.metrics.median_wait));
  const best = runs.find((run) => run.mean_irms === 0);
  expect(column(files["by-site.csv"], "Mean wait (s)")).toEqual(best.sites.map((site) => site.metrics.mean_wait));
  const waits = column(files["selection.csv"], "Waited (s)");
  expect(waits).toHaveLength(500);
  expect(waits.reduce((sum, wait) => sum + wait) / 500).toBeCloseTo(best.metrics.mean_wait, 3);
  await expectFile(page, "Jobs CSV", 500, ["submission_time", "starting_time", "waiting_time"]);
  await expectFile(page, "As csv", 500, ["submit", "runtime"]);
});

test("By group saves every user, though it shows forty", async ({ page }) => {
  const jobs = Array.from({ length: 214 }, (_, job) => `${job},600,2,user${job}\n`);
  const log = scratchFile("users.csv", `submit,runtime,procs,user\n${jobs.join("")}`);
  await openTrace(page, log);
  await press(card(page, "By group"), "user");
  await expect(card(page, "By group")).toContainText("the first 40 of 214");
  const csv = (await everyTable(page))["by-group.csv"];
  const { groups } = gridloom("simulate", log, "--by=user").runs[0];
  expect(column(csv, "Mean wait, EASY (s)")).toEqual(groups.map((group) => group.metrics.mean_wait));
});

test("the tables of the other views are saved whole, as numbers", async ({ page }) => {
  const visit = async (name) => {
    await openView(page, name);
    await settled(page);
    return Object.keys(await everyTable(page));
  };
  expect(await visit("Federation")).toEqual(expect.arrayContaining(["topology.csv", "by-scheduler.csv"]));
  await page.locator(".view:visible").getByLabel("Example").selectOption({ index: 2 });
  await expect(card(page, "By priority")).toBeVisible();
  await everyTable(page);
  expect(await visit("Workflow")).toHaveLength(2);
  expect(await visit("Market")).toEqual(["strategies.csv", "money-spent.csv", "deadline-by-budget.csv"]);
  await expectFile(page, "Tasks CSV", gridloom("market").runs[0].completed, ["start", "finish"]);
  expect(await visit("Studies")).toEqual(expect.arrayContaining(["means.csv", "ranking.csv"]));
  // The study has three strategies, eight loads and ten repeats.
  await expectFile(page, "results.csv", 240, ["mean_wait", "makespan"]);
  await expectFile(page, "timings.csv", 240, ["seconds"]);
  const metrics = await page.getByLabel("Metric", { exact: true }).locator("option").count();
  // Generated jobs have no users, so the two metrics of fairness have no rows.
  await expectFile(page, "summary.csv", 24 * (metrics - 2), ["mean", "margin"]);
  expect(await visit("Optimise")).toEqual(["against-the-heuristics.csv"]);
});

test("a calibration names its tables, defines IRMS, and saves each to a file", async ({ page }) => {
  const view = await openView(page, "Optimise");
  await view.getByLabel("Example").selectOption("Forty jobs on three sites, with run times known");
  await expect(view.getByText("40 jobs completed")).toBeVisible();
  await press(view, "Calibrate the GA");
  await view.getByLabel("Repeats").selectText();
  await page.keyboard.type("2\n");
  await expect(view.getByText("36 runs of the genetic algorithm")).toBeVisible();
  await expect(card(page, "Makespan")).toContainText(/IRMS is a run's distance.*Read the ANOVA/);
  const files = await everyTable(page);
  expect(Object.keys(files)).toHaveLength(6);
  const [analysis] = gridloom("calibrate", "--example=small-batch", "--repeats=2").analyses;
  const anova = files["makespan-anova-of-all-runs.csv"];
  expect(column(anova, "Sum of squares (%²)")).toEqual(analysis.anova_of_runs.map((row) => row.sum_of_squares));
});

test("the table opens with a few metrics, and with the best strategy charted", async ({ page }) => {
  const best = gridloom("simulate").runs.find((run) => run.mean_irms === 0);
  await expect(charted(page)).toHaveAttribute("data-strategy", best.strategy);
  const figures = charted(page).locator("[data-metric]:visible");
  await expect(figures).toHaveCount(5);
  await press(card(page, "Metrics"), "All metrics");
  await expect(figures).toHaveCount(Object.keys(best.metrics).length);
});

test("taking a strategy away does not move the charted row", async ({ page }) => {
  const untick = (name) => () => page.getByRole("checkbox", { name, exact: true }).uncheck();
  for (const [view, strategy, removeFirst] of [
    ["Grid", "Min_LB-FCFS", () => press(page, "Remove strategy 1")],
    ["Federation", "none", untick("job-random")],
    ["Workflow", "ftsa", untick("assured")],
    ["Market", "time", untick("most-done")],
  ]) {
    if (view !== "Grid") await openView(page, view);
    await page.getByRole("radio", { name: strategy, exact: true }).check();
    const rows = page.locator("tr[data-strategy]:visible");
    const before = await rows.count();
    await removeFirst();
    await expect(rows).toHaveCount(before - 1);
    await expect(charted(page)).toHaveAttribute("data-strategy", strategy);
  }
});

test("a what-if's headline gives its own processors and load", async ({ page }) => {
  await page.getByLabel("Example").selectOption("An operator's what-if: more processors, another policy, a cap");
  const headline = page.locator(".headline");
  const loadOn = async (name, processors) => {
    await page.getByRole("radio", { name, exact: true }).check();
    await expect(headline).toContainText(`${processors} processors`);
    return Number((await headline.textContent()).match(/offered load ([\d.]+)%/)[1]);
  };
  const usual = await loadOn("EASY", 64);
  expect(await loadOn("processors=+25%", 80)).toBeCloseTo(usual / 1.25, 0);
});
