import { readFileSync } from "node:fs";
import { download, drop, expect, gridloom, openTrace, openView, scratchFile, settled, shownRuns, swf, test, typeIn } from "./fixtures.js";

function resultsOf(scenario) {
  const out = test.info().outputPath("out");
  return { report: gridloom("run", scenario, "--out", out), csv: readFileSync(`${out}/results.csv`, "utf8") };
}

test("a study saved in the page gives the same results on the command line", async ({ page }) => {
  await openView(page, "Studies");
  await page.getByLabel("Values").fill("0.5 to 0.9 by 0.2");
  await expect(page.getByText("90 runs", { exact: true })).toBeVisible();
  await settled(page);
  const { csv } = resultsOf(scratchFile("study.toml", await download(page, "Save")));
  expect(await download(page, "results.csv")).toBe(csv);
  expect(await download(page, "report.html")).toContain("<svg");
  expect(await download(page, "PNG")).toContain("PNG");
  expect(await download(page, "CSV")).toContain('"FCFS · load 0.5",');
});

test("any view's settings become a sweep, and a row opens as a full run", async ({ page }) => {
  const log = scratchFile("log.swf", swf(4, [[0, 4, 100, 100], [40, 4, 100, 120]]));
  await openTrace(page, log);
  await page.getByRole("button", { name: "Sweep these settings" }).click();
  await expect(page.getByText("4 runs", { exact: true })).toBeVisible();
  await settled(page);
  const { inputs } = resultsOf(scratchFile("study.toml", await download(page, "Save"))).report;
  expect(await download(page, "report.html")).toContain(inputs["log.swf"]);
  await page.getByRole("button", { name: "Open EASY · load 0.5" }).click();
  await expect.poll(async () => (await shownRuns(page))[0]?.metrics.mean_wait).toBe(10);
});

test("results appear as they come, and a cancelled study keeps them", async ({ page }) => {
  await openView(page, "Studies");
  await page.getByLabel("Repeats").fill("4000");
  await expect(page.locator(".headline:visible")).toContainText(/\d\d of 96,000 runs/);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("button", { name: "Continue" })).toBeVisible();
  expect((await download(page, "results.csv")).split("\n").length).toBeGreaterThan(10);
  await expect.poll(() => page.workers().length).toBe(1);
});

test("after Cancel, Continue does only the runs that are left", async ({ page }) => {
  await openView(page, "Studies");
  await typeIn(page.getByLabel("Repeats"), "60");
  await expect(page.locator(".headline:visible")).toContainText(/\d of 1,440 runs/);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("status")).toContainText(/Cancelled, with [\d,]+ runs? done and kept/);
  // A run that was done again would have another time.
  const timesBefore = (await download(page, "timings.csv")).trim().split("\n");
  await page.getByRole("button", { name: "Continue" }).click();
  await expect(page.getByText("1,440 runs", { exact: true })).toBeVisible({ timeout: 90_000 });
  await settled(page);
  expect((await download(page, "timings.csv")).split("\n")).toEqual(expect.arrayContaining(timesBefore));
  expect(await download(page, "results.csv")).toBe(resultsOf(scratchFile("study.toml", await download(page, "Save"))).csv);
});

test("a paper's settings open in their own view, and go back into its sweeps", async ({ page }) => {
  await openView(page, "Studies");
  await page.getByRole("button", { name: "Ramírez" }).click();
  await expect(page.getByRole("region", { name: "Claims" })).toBeVisible();
  const paper = await download(page, "Save");
  await page.getByRole("button", { name: "Open its settings" }).click();
  await typeIn(page.locator(".view:visible").getByLabel("Seed"), "7");
  await page.getByRole("button", { name: "Sweep these settings" }).click();
  await expect(page.getByText("116 runs, at the quick size", { exact: true })).toBeVisible({ timeout: 90_000 });
  const withoutSeed = (scenario) => scenario.replace(/^seed = .*\n/m, "");
  const changed = await download(page, "Save");
  expect(changed).toContain("seed = 7");
  expect(withoutSeed(changed)).toBe(withoutSeed(paper));
});

test("a run that fails is reported in its row", async ({ page }) => {
  const study = 'version = 1\nworkload.generator.simple = {}\nstudy.sweeps = [{ vary = [{ key = "grid.sites", values = [0, 32] }] }]';
  await drop(page, scratchFile("study.toml", study));
  await expect(page.getByText("2 runs, of which 1 failed")).toBeVisible();
  await expect(page.getByText("EASY · sites 0 failed")).toContainText("0 processors");
});

test("a paper's study runs with one click", async ({ page }) => {
  await openView(page, "Studies");
  await page.getByRole("button", { name: "Lisitskaya" }).click();
  await expect(page.getByText("21 runs, at the quick size", { exact: true })).toBeVisible();
  await settled(page);
  expect(await download(page, "results.csv")).toBe(resultsOf("lisitskaya").csv);
});
