import { download, drop, expect, gridloom, openView, scratchFile, settled, shownRuns, swf, test, typeIn } from "./fixtures.js";

async function expectSameOwa(page, report) {
  const owa = (runs) => runs.map((run) => [run.strategy, run.metrics.owa]);
  await expect.poll(async () => owa(await shownRuns(page))).toEqual(owa(report.runs));
}

async function smallBatch(page) {
  const view = await openView(page, "Optimise");
  await view.getByLabel("Example").selectOption({ index: 2 });
  await expect(view.locator(".headline")).toContainText("40 jobs");
  await expect(view.getByLabel("Knows")).toHaveValue("actual");
  return view;
}

test("a search shows its best so far, and stop keeps what the command line repeats", async ({ page }) => {
  const view = await smallBatch(page);
  await view.getByText("When to stop").click();
  await view.getByLabel("Time limit").fill("600");
  await expect(view.locator(".outcome:not(.stale)")).toContainText("40 jobs completed");
  await expect(view.getByRole("region", { name: "Convergence" })).toContainText(/Lower bound.*Min_LB/s);
  const before = await view.locator(".caption").first().textContent();
  await expect(view.locator(".caption").first()).not.toHaveText(before);
  await view.getByRole("button", { name: "Stop and keep" }).click();
  await settled(page);
  const { evaluations } = JSON.parse(await download(page, "JSON")).optimization;
  await expectSameOwa(page, gridloom("optimize", "--example=small-batch", `--evaluations=${evaluations}`));
  await expect(page.getByText("Stopped early.")).toBeVisible();
  await expectSameOwa(page, gridloom("optimize", "--scenario", scratchFile("stopped.toml", await download(page, "Save"))));
  await page.reload();
  await settled(page);
  expect(JSON.parse(await download(page, "JSON")).optimization.evaluations).toBe(evaluations);
});

test("a point of the front is charted", async ({ page }) => {
  const view = await smallBatch(page);
  await view.getByLabel("Method").selectOption("calib-ga");
  const report = gridloom("optimize", "--example=small-batch", "--method=calib-ga");
  await expectSameOwa(page, report);
  await settled(page);
  await view.getByLabel("Charted point").selectOption({ index: report.optimization.front.length - 1 });
  const { makespan } = report.optimization.front.at(-1).run.metrics;
  await expect(view.locator("canvas")).toHaveAttribute("data-to", String(makespan));
});

test("a pool of workers calibrates as the command line does, and then ends", async ({ page }) => {
  const view = await smallBatch(page);
  await view.getByRole("button", { name: "Calibrate the GA" }).click();
  await view.getByLabel("Repeats").fill("2");
  await expect(view.getByText("36 runs of the genetic algorithm")).toBeVisible();
  expect(JSON.parse(await download(page, "JSON"))).toEqual(gridloom("calibrate", "--example=small-batch", "--repeats=2"));
  await expect.poll(() => page.workers().length).toBe(1);
});

test("a cancelled calibration keeps its runs, and goes on from them", async ({ page }) => {
  const view = await smallBatch(page);
  await view.getByRole("button", { name: "Calibrate the GA" }).click();
  await typeIn(view.getByLabel("Repeats"), "60");
  await expect.poll(() => view.getByLabel("Progress").evaluate((bar) => bar.value)).toBeGreaterThan(0.02);
  await view.getByRole("button", { name: "Cancel" }).click();
  await expect(view.getByRole("status")).toContainText(/Cancelled, with \d+ runs done and kept/);
  await view.getByRole("button", { name: "Continue" }).click();
  await expect(view.getByText("1,080 runs of the genetic algorithm")).toBeVisible({ timeout: 90_000 });
  expect(JSON.parse(await download(page, "JSON"))).toEqual(gridloom("calibrate", "--example=small-batch", "--repeats=60"));
});

test("a trace that is too large gets the offer of a window", async ({ page }) => {
  const view = await smallBatch(page);
  await drop(page, scratchFile("large.swf", swf(4, Array.from({ length: 5001 }, (_, n) => [n, 1, 10, 20]))));
  await view.getByRole("button", { name: "Use the first 1,000 jobs" }).click();
  await expect(view.getByText("1,000 jobs completed")).toBeVisible();
});

test("an operator is pictured, and a scenario opens in its own view", async ({ page }) => {
  const saved = scratchFile("batch.toml", "");
  const report = gridloom("optimize", "--example=small-batch", "--evaluations=300", "--save-scenario", saved);
  await drop(page, saved);
  await expectSameOwa(page, report);
  await expect(page).toHaveURL(/#\/optimize\//);
  await page.getByRole("button", { name: "Queue_Swap" }).click();
  const jobs = gridloom("operator", "swap").panels[1].queues.flat().map(([job]) => new RegExp(`^${job}\\d$`));
  await expect(page.getByRole("figure", { name: "After" }).locator(".gene")).toHaveText(jobs);
  await page.goBack();
  await expect(page.getByRole("radio", { name: "Min_LB-FCFS" })).toBeVisible();
});
