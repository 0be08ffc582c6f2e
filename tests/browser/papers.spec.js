import { readFileSync } from "node:fs";
import {
  download, downloadFrom, drop, expect, expectSameRuns, gridloom, openTrace, openView, realData, scratchFile, settled,
  shownRuns, test, typeIn,
} from "./fixtures.js";

const card = (page, name) => page.getByRole("region", { name, exact: true });
const field = (page, label) => page.locator(".view:visible").getByLabel(label);
const unfold = (page, title) => page.locator(".view:visible summary").filter({ hasText: title }).click();

async function saved(scope, label) {
  const file = await downloadFrom(scope.getByRole("button", { name: label, exact: true }));
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

/** On one processor, these end at 100 and 120 s. The second user's name is markup in Markdown and in LaTeX. */
const twoUsers = () => scratchFile("two.csv", "submit,runtime,procs,user\n0,100,1,ann\n0,20,1,b|o_b&\\x\n");

/** Job n runs for n seconds, and none waits. */
function spacedJobs() {
  const rows = Array.from({ length: 200 }, (_, index) => `${1000 * (index + 1)},${index + 1},1\n`);
  return scratchFile("spaced.csv", `submit,runtime,procs\n${rows.join("")}`);
}

test("the slowdown and the fairness follow the bound", async ({ page }) => {
  await openTrace(page, twoUsers());
  const metrics = async () => (await shownRuns(page))[0].metrics;
  expect(await metrics()).toMatchObject({ mean_bounded_slowdown: 3.5, user_fairness: 49 / 74, worst_user_slowdown: 6 });
  await typeIn(field(page, "Slowdown bound"), "1min");
  await expect.poll(metrics).toMatchObject({ mean_bounded_slowdown: 1.5, user_fairness: 0.9, worst_user_slowdown: 2 });
  expect((await saved(card(page, "Metrics"), "CSV")).text).toContain('"Bounded slowdown (bound 1 min)"');
  await typeIn(field(page, "Slowdown bound"), "0");
  await expect(page.getByText("The slowdown bound must be at least").first()).toBeVisible();
});

test("a table is saved as Markdown and LaTeX with the columns on screen, and names stay text", async ({ page }) => {
  await openTrace(page, twoUsers());
  const metrics = card(page, "Metrics");
  const folded = await saved(metrics, "LaTeX");
  expect(folded.name).toBe("metrics.tex");
  expect(folded.text).toContain("\nEASY & 2 min & 100.0\\% & 50 s & 1 min 40 s & 3.50 \\\\\n");
  await metrics.getByRole("button", { name: "All metrics" }).click();
  expect((await saved(metrics, "Markdown")).text).toContain("| Fairness | Worst user's slowdown |");

  const groups = card(page, "By group");
  await groups.getByRole("button", { name: "user", exact: true }).click();
  await expect(groups.locator("table")).toBeVisible();
  expect((await saved(groups, "Markdown")).text).toContain("| b\\|o\\_b\\&\\\\x | 1 | 1 min 40 s |");
  expect((await saved(groups, "LaTeX")).text).toContain("b\\textbar{}o\\_b\\&\\textbackslash{}x & 1 & 1 min 40 s");
});

test("random windows are a study's repeats, and its charts are the command line's files", async ({ page }) => {
  const log = spacedJobs();
  await openTrace(page, log);
  await unfold(page, "Warm-up and repeats");
  await typeIn(field(page, "Random window"), "500");
  await expect(page.getByText("and the workload has 200").first()).toBeVisible();
  await typeIn(field(page, "Random window"), "11");
  await expectSameRuns(page, gridloom("simulate", log, "--random-window", "11"));

  await page.getByRole("button", { name: "Sweep these settings" }).click();
  await expect(page.getByText("20 runs", { exact: true })).toBeVisible();
  await settled(page);
  const out = test.info().outputPath("out");
  gridloom("run", scratchFile("study.toml", await download(page, "Save")), "--out", out, "--charts", out);
  expect(await download(page, "results.csv")).toBe(readFileSync(`${out}/results.csv`, "utf8"));
  const chart = card(page, "Chart");
  await chart.getByLabel("Metric").selectOption("Makespan");
  const files = { Lines: "makespan-lines", Bars: "makespan-bars", "Heat map": "makespan-heat-map" };
  for (const [kind, file] of Object.entries(files)) {
    await chart.getByRole("button", { name: kind, exact: true }).click();
    expect((await saved(chart, "SVG")).text, kind).toBe(readFileSync(`${out}/${file}.svg`, "utf8"));
  }
});

test("Gaussier et al.'s claims get their verdicts once the logs are there", async ({ page }) => {
  await openView(page, "Studies");
  await page.getByRole("button", { name: "Gaussier" }).click();
  await expect(page.getByText("20 runs", { exact: true })).toBeVisible();
  await expect(card(page, "Claims")).toContainText("Too few runs to tell: 25");

  const folder = realData("swf");
  const report = gridloom("run", "gaussier", "--logs", folder, "--out", test.info().outputPath("out"));
  for (const name of Object.keys(report.inputs)) await drop(page, `${folder}/${name}`);
  const measured = card(page, "Claims").locator(".measured");
  await expect(measured).toHaveText(report.claims.map((claim) => claim.measured), { timeout: 90_000 });
});
