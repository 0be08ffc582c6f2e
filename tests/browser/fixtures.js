import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";

export { expect };

const isOwn = (url, baseURL) => url.startsWith(baseURL) || /^(blob|data):/.test(url);

/** The page then does not warm up while it is idle, which would cost each test seconds of a core. */
export function saveData(pageOrContext) {
  return pageOrContext.addInitScript(() => Object.defineProperty(navigator, "connection", { value: { saveData: true } }));
}

/** Opens the page, and fails a test that logs an error or reaches another origin. */
export const test = base.extend({
  warmsUp: [false, { option: true }],
  page: async ({ page, baseURL, warmsUp }, use) => {
    const faults = [];
    if (!warmsUp) await saveData(page);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => isOwn(request.url(), baseURL) || faults.push(request.url()));
    await page.goto("./");
    await settled(page);
    await use(page);
    expect(faults).toEqual([]);
  },
});

export async function settled(page) {
  await expect(page.locator("main:visible")).toHaveAttribute("aria-busy", "false");
  await expect(page.locator(".outcome:not(.stale):visible")).toBeVisible();
  await expect(page.locator("canvas[data-content]:visible, .figure:visible").first()).toBeVisible();
  await expect(page.locator("canvas:visible:not([data-content])")).toHaveCount(0);
}

export async function openView(page, name) {
  await page.getByRole("link", { name, exact: true }).click();
  await expect(page.getByRole("link", { name, exact: true })).toHaveAttribute("aria-current", "page");
  await expect(page.locator(".outcome:visible")).toBeVisible();
  return page.locator(".view:visible");
}

export function gridloom(...args) {
  return JSON.parse(execFileSync(process.env.GRIDLOOM_BIN, [...args, "--json"], { stdio: "pipe", maxBuffer: 1 << 28 }));
}

/** A path in the folder of real logs. Skips the test if there is none. */
export function realData(path) {
  test.skip(!process.env.GRIDLOOM_DATA, "needs GRIDLOOM_DATA");
  return `${process.env.GRIDLOOM_DATA}/${path}`;
}

/** The path of one of the small logs that stand for a kind of fault. */
export function logCase(name) {
  const crate = /\.(parquet|xlsx)$/.test(name) ? "sheets" : "formats";
  return fileURLToPath(new URL(`../../crates/${crate}/tests/cases/${name}`, import.meta.url));
}

export function scratchFile(name, content) {
  const path = test.info().outputPath(name);
  writeFileSync(path, content);
  return path;
}

/** An SWF log from `[submit, width, run, estimate]`. */
export function swf(size, jobs, user = "-1") {
  const line = ([submit, width, run, estimate], index) =>
    `${index + 1} ${submit} -1 ${run} ${width} -1 -1 ${width} ${estimate} -1 1 ${user} -1 -1 -1 -1 -1 -1\n`;
  return `; MaxProcs: ${size}\n${jobs.map(line).join("")}`;
}

/** Drags a file in from outside the browser, as a person does. */
export async function drop(page, path) {
  const devtools = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    if (type === "drop") await expect(page.locator(".drop-veil")).toBeVisible();
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    await devtools.send("Input.dispatchDragEvent", { type, x: 800, y: 300, data });
  }
}

export async function openTrace(page, path) {
  await drop(page, path);
  await expect(page.getByRole("heading", { name: basename(path) })).toBeVisible();
  await settled(page);
}

/** Chromium drops each download after the tenth within a second, and a test can click faster than that. */
const MILLISECONDS_BETWEEN_DOWNLOADS = 120;

/** Clicks a button, and gives the download that it starts. */
export async function downloadFrom(button) {
  await button.page().waitForTimeout(MILLISECONDS_BETWEEN_DOWNLOADS);
  const started = button.page().waitForEvent("download");
  await button.click();
  return started;
}

export async function download(page, label) {
  const file = await downloadFrom(page.getByRole("button", { name: label, exact: true }).first());
  return readFileSync(await file.path(), "utf8");
}

/** The comparison table, in the form of the command line's `runs`. */
export function shownRuns(page) {
  return page.locator("tr[data-strategy]:visible").evaluateAll((rows) =>
    rows.map((row) => {
      const cells = [...row.querySelectorAll("[data-metric]")].map(({ dataset }) => [
        dataset.metric,
        dataset.value === "" ? null : Number(dataset.value),
      ]);
      return { strategy: row.dataset.strategy, metrics: Object.fromEntries(cells) };
    }),
  );
}

export async function expectSameRuns(page, report) {
  // Where any run has an agreement with its log, the table has those columns too.
  const hasAgreement = report.runs.some((run) => run.agreement);
  const blanks = hasAgreement ? { mean_wait_error: null, mean_start_error: null, correlation: null } : {};
  const row = ({ strategy, metrics, agreement }) => ({ strategy, metrics: { ...metrics, ...blanks, ...agreement } });
  await expect.poll(() => shownRuns(page)).toEqual(report.runs.map(row));
}

/** Types over a field's text with real key presses, and presses Enter. */
export async function typeIn(field, text) {
  await field.press("ControlOrMeta+a");
  await field.press("Delete");
  await field.pressSequentially(text);
  await field.press("Enter");
}
