import { readFileSync } from "node:fs";
import {
  download, drop, expect, expectSameRuns, gridloom, openTrace, realData, scratchFile, settled, shownRuns, swf, test,
} from "./fixtures.js";

const JOBS = [[0, 3, 10, 10], [0, 4, 10, 10], [0, 1, 6, 5], [3, 2, 8, 20]];

test("opens on a finished example, with the command line's figures", async ({ page }) => {
  await expectSameRuns(page, gridloom("simulate"));
  await expect(page.getByText("Nothing is uploaded")).toBeVisible();
  await expect(page.locator("canvas")).toHaveAttribute("data-content", "jobs");
});

test("every setting gives what its flag gives, and so do the files", async ({ page }) => {
  const log = scratchFile("log.swf", swf(4, JOBS));
  await page.locator(".drop-zone input").setInputFiles(log);
  await expectSameRuns(page, gridloom("simulate", log));

  await page.getByRole("button", { name: "Add a site" }).click();
  await page.getByLabel("Processors of site 1").fill("3");
  await page.getByLabel("Broker of strategy 1").selectOption("Min_CT");
  await page.getByLabel("Planner of strategy 1").selectOption("FCFS");
  await page.getByLabel("Local policy of strategy 1").selectOption("SJF");
  await page.getByLabel("Offline").check();
  await page.getByLabel("Estimates").selectOption("exact");
  await page.getByLabel("Overrun").selectOption("kill");
  await page.getByLabel("Run times fluctuate").check();
  await page.getByLabel("Range").fill("0.7");
  await page.getByLabel("Seed").fill("5");
  await page.getByText("Use only a window").click();
  await page.getByLabel("First (jobs)").fill("3");

  const [csv, svg] = [scratchFile("jobs.csv", ""), scratchFile("gantt.svg", "")];
  const flags = "--sites 4,3 --strategy Min_CT+FCFS-SJF --offline --estimates exact --overrun kill --fluctuation 0.8:0.7";
  const report = gridloom("simulate", log, ...flags.split(" "), "--seed=5", "--first=3", "--jobs", csv, "--gantt", svg);
  await expectSameRuns(page, report);
  expect(await download(page, "Jobs CSV")).toBe(readFileSync(csv, "utf8"));
  expect(await download(page, "SVG")).toBe(readFileSync(svg, "utf8"));
  expect(JSON.parse(await download(page, "JSON")).runs).toEqual(report.runs);
  const saved = scratchFile("saved.toml", await download(page, "Save"));
  expect(gridloom("simulate", "--scenario", saved).runs).toEqual(report.runs);
});

test("a scenario from the command line asks for its trace, and then runs", async ({ page }) => {
  const [log, saved] = [scratchFile("log.swf", swf(4, JOBS)), scratchFile("run.toml", "")];
  const report = gridloom("simulate", log, "--sites=4,2", "--strategy=Random-LSF", "--save-scenario", saved);
  await drop(page, saved);
  await expect(page.getByText("This scenario runs on log.swf")).toBeVisible();
  await drop(page, log);
  await expectSameRuns(page, report);
});

test("presets, examples and generators run", async ({ page }) => {
  await page.getByRole("button", { name: "Grid 2" }).click();
  await expect(page.getByText("6 sites, 2,004 processors")).toBeVisible();
  await page.getByLabel("Example").selectOption({ index: 2 });
  await page.getByText("Generated jobs", { exact: true }).click();
  await page.getByLabel("Run time", { exact: true }).selectOption("fixed");
  await expectSameRuns(page, gridloom("simulate", "--example=one-cluster", "--run-time=fixed:300"));
});

test("a heading sorts the table, best first", async ({ page }) => {
  const waits = async () => (await shownRuns(page)).map((run) => run.metrics.mean_wait);
  const ascending = (await waits()).toSorted((a, b) => a - b);
  expect(await waits()).not.toEqual(ascending);
  await page.getByRole("button", { name: "Mean wait" }).click();
  expect(await waits()).toEqual(ascending);
  await page.getByRole("button", { name: "Mean wait" }).click();
  expect(await waits()).toEqual(ascending.toReversed());
});

test("users' text stays text", async ({ page }) => {
  await openTrace(page, scratchFile("<i>log.swf", swf(4, JOBS, "<b>x</b>")));
  await expect(page.getByText("User <b>x</b> submitted")).toBeVisible();
  await expect(page.locator("main b, main i")).toHaveCount(0);
});

test("nothing spills sideways at phone width", async ({ page }) => {
  await page.setViewportSize({ width: 380, height: 800 });
  await settled(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(380);
});

test("SDSC-BLUE, dropped in, gives a chart and the command line's metrics", async ({ page }) => {
  const log = realData("swf/SDSC-BLUE-2000-4.2-cln.swf.gz");
  const chart = page.locator("canvas:visible");
  await openTrace(page, log);
  await expect(chart).toHaveAttribute("data-content", "occupancy");
  await page.getByRole("button", { name: "Simulate it" }).click();
  await expectSameRuns(page, gridloom("simulate", log, "--strategy=Recorded,EASY"));
  await page.locator("tr[data-strategy=EASY]").click();
  await expect(page.locator(".view:visible").getByText("232,540 jobs completed")).toBeVisible();
  await expect(chart).toHaveAttribute("data-content", "occupancy");
  for (let step = 0; step < 12; step++) await chart.press("w");
  await expect(chart).toHaveAttribute("data-content", "jobs");
});
