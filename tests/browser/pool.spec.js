// A study runs on a pool of workers, one for each core.
import { readFileSync } from "node:fs";
import { download, drop, expect, gridloom, scratchFile, settled, test } from "./fixtures.js";

function commandLineResults(study) {
  const out = test.info().outputPath("out");
  gridloom("run", study, "--out", out);
  return readFileSync(`${out}/results.csv`, "utf8");
}

async function openWithCores(page, url, cores) {
  await page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);
  await page.goto(url);
  await settled(page);
}

test("four workers give the results.csv that the command line gives", async ({ context, baseURL }) => {
  const page = await context.newPage();
  // This notes each worker that returns one of the study's runs.
  await page.addInitScript(() => {
    window.contributors = new Set();
    window.Worker = class extends Worker {
      constructor(...settings) {
        super(...settings);
        this.addEventListener("message", ({ data }) => data?.[2]?.Part && window.contributors.add(this));
      }
    };
  });
  await openWithCores(page, baseURL, 4);
  // The runs differ in length, so they end in another order than they start in.
  const study = scratchFile("study.toml", `version = 1
strategies = ["FCFS", "EASY"]
workload.generator.lublin = { processors = 32 }
study.sweeps = [{ repeats = 5, vary = [{ key = "workload.generator.lublin.jobs", values = [3000, 30, 300] }] }]`);
  await drop(page, study);
  await expect(page.getByText("30 runs", { exact: true })).toBeVisible();
  await settled(page);
  expect(await page.evaluate(() => window.contributors.size)).toBe(4);
  expect(await download(page, "results.csv")).toBe(commandLineResults(study));
});

test("a run whose worker runs out of memory fails alone, and the study goes on", async ({ playwright, launchOptions, baseURL }) => {
  // Each worker may have 128 MiB, in pages of 64 KiB, which five million jobs do not fit in.
  const browser = await playwright.chromium.launch({ ...launchOptions, args: ["--js-flags=--wasm-max-mem-pages=2048"] });
  const page = await browser.newPage();
  // With one core, the last run must go to a worker that replaces the dead one.
  await openWithCores(page, baseURL, 1);
  const studyOf = (jobs) => scratchFile("study.toml", `version = 1
workload.generator.simple = {}
study.sweeps = [{ vary = [{ key = "workload.generator.simple.jobs", values = [${jobs}] }] }]`);
  await drop(page, studyOf([100, 5_000_000, 200]));
  await expect(page.getByText("3 runs, of which 1 failed")).toBeVisible();
  await settled(page);
  await expect(page.getByText(/jobs 5,?000,?000 failed/)).toContainText("lack of memory");

  // The second run is the one that fails. The other rows must be as in a study whose second run is small.
  const rows = (await download(page, "results.csv")).split("\n");
  const healthyRows = commandLineResults(studyOf([100, 150, 200])).split("\n");
  expect(rows[2]).toContain("lack of memory");
  expect(rows.toSpliced(2, 1)).toEqual(healthyRows.toSpliced(2, 1));
  await browser.close();
});
