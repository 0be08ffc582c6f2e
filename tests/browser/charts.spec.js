import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { download, drop, expect, gridloom, openTrace, openView, scratchFile, settled, swf, test } from "./fixtures.js";

const LIGHT_NO_WAIT = [0xa5, 0xdc, 0xd3];
const DARK_NO_WAIT = [0x2c, 0x5c, 0x4b];
const LIGHT_ALARM = [0xe8, 0x49, 0x1d];

/** How many of a canvas's pixels have this colour. */
function pixelsOf(canvas, colour) {
  return canvas.evaluate((element, [red, green, blue]) => {
    const { data } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      if (data[at] === red && data[at + 1] === green && data[at + 2] === blue) count++;
    }
    return count;
  }, colour);
}

/** Runs the command line, and opens the scenario that it saves, with its log if it has one. */
async function openScenario(page, command, log) {
  const saved = scratchFile("saved.toml", "");
  const report = gridloom(...command.split(" "), ...(log ? [log] : []), "--save-scenario", saved);
  await drop(page, saved);
  if (log) {
    await expect(page.locator(".view:visible")).toContainText("log.swf");
    await openTrace(page, log);
  }
  return report;
}

async function openTypedJobs(page) {
  await openScenario(page, "simulate --example=typed");
  await expect(page.getByRole("heading", { name: "Typed jobs" })).toBeVisible();
  await settled(page);
}

async function findJob(page, id) {
  await page.getByLabel("Find a job").pressSequentially(id);
  await page.keyboard.press("Enter");
}

async function expectNoSeriousFinding(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
}

test("a found job is marked in both runs, and the downloads hold all that is shown", async ({ page }) => {
  await openTypedJobs(page);
  await page.getByLabel("Second run").selectOption("Beside FCFS");
  await findJob(page, "C");
  await expect(page.locator(".chart-footer")).toContainText(/Wait under FCFS\s*1 h/);
  for (const canvas of await page.locator("canvas:visible").all()) {
    await expect.poll(() => pixelsOf(canvas, LIGHT_ALARM)).toBeGreaterThan(100);
  }
  // Under FCFS, C runs from 70 to 90 min.
  expect(Number(await page.locator("canvas").first().getAttribute("data-to"))).toBeGreaterThanOrEqual(5400);

  await page.getByRole("button", { name: "Measure" }).click();
  const svg = await download(page, "SVG");
  expect(svg).toContain(">EASY on Typed jobs");
  expect(svg).toContain(">FCFS on Typed jobs");
  expect(svg).toContain("Job C is outlined. Under EASY it waited 0 s.");
  expect(svg).toContain("Job C is outlined. Under FCFS it waited 1 h.");
  expect(svg.match(/fill="none" stroke="#e8491d" stroke-width="2"/g)).toHaveLength(2);
  expect(svg.match(/fill="#e69f0030"/g)).toHaveLength(2);

  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: "PNG", exact: true }).first().click();
  const heightOfPng = readFileSync(await (await started).path()).readUInt32BE(20);
  expect(heightOfPng).toBe(2 * Number(svg.match(/height="(\d+)"/)[1]));
});

test("Find a job brings one processor of thousands into view", async ({ page }) => {
  await openTrace(page, scratchFile("log.swf", swf(4000, [[0, 3999, 100, 100], [0, 1, 100, 100]])));
  const canvas = page.locator("canvas");
  for (let press = 0; press < 4; press++) await canvas.press("Shift+W");
  await findJob(page, "2");
  await expect.poll(() => pixelsOf(canvas, LIGHT_ALARM)).toBeGreaterThan(500);
});

test("playback shows a site as down, and Measure counts a restarted job once", async ({ page }) => {
  // Job 1 is cut short at 20 s, and waits 30 s. Job 2 comes at 30 s, and waits 20 s.
  const log = scratchFile("log.swf", swf(6, [[0, 2, 40, 40], [30, 2, 10, 10]]));
  await openScenario(page, "simulate --down=0:20:50", log);
  await page.getByRole("button", { name: "Measure" }).click();
  const selection = page.getByRole("region", { name: "Selection" });
  await expect(selection).toContainText(/Jobs started\s*2/);
  await expect(selection).toContainText(/Their mean wait\s*25 s/);

  await page.getByRole("button", { name: "Playback" }).click();
  const step = async (sentence) => {
    await page.getByRole("button", { name: "Step", exact: true }).click();
    await expect(page.locator(".sentence")).toContainText(sentence);
  };
  for (const sentence of ["job 1 starts", "Site 0 fails", "is cut short", "job 1", "job 2 asks"]) await step(sentence);
  await expect(page.locator(".stations")).toContainText("Site 0 · down");
  await step("At 50 s, Site 0 is repaired.");
  await expect(page.locator(".stations")).toContainText("6 of 6 processors free");
});

test("charts follow the system's theme and the page's, and downloads stay light", async ({ page }) => {
  const canvas = page.locator("canvas");
  const setTheme = (theme) => page.locator("html").evaluate((root, theme) => (root.dataset.theme = theme), theme);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => pixelsOf(canvas, DARK_NO_WAIT)).toBeGreaterThan(1000);
  await expect(canvas).toHaveCSS("filter", "none");
  expect(await download(page, "SVG")).toContain('fill="#ffffff"');
  await setTheme("light");
  await expect.poll(() => pixelsOf(canvas, LIGHT_NO_WAIT)).toBeGreaterThan(1000);

  const view = await openView(page, "Market");
  const card = view.getByRole("region", { name: "Money spent" });
  const paper = card.locator(".figure svg > rect").first();
  await expect(paper).toHaveAttribute("fill", "#ffffff");
  await setTheme("dark");
  await expect(paper).toHaveAttribute("fill", "#161616");
  const started = page.waitForEvent("download");
  await card.getByRole("button", { name: "SVG" }).click();
  expect(readFileSync(await (await started).path(), "utf8")).toContain('fill="#ffffff"');
});

test("a chart that was resized while hidden comes back at its true width", async ({ page }) => {
  await openView(page, "Market");
  await settled(page);
  for (const [name, width] of [["Grid", 1000], ["Market", 1500]]) {
    await page.setViewportSize({ width, height: 900 });
    const canvas = (await openView(page, name)).locator("canvas");
    await expect.poll(() => canvas.evaluate((element) => element.width - element.clientWidth)).toBe(0);
  }
});

test("every point of a front can be charted, under its own name and exact figures", async ({ page }) => {
  const report = await openScenario(page, "optimize --example=small-batch --method=calib-ga");
  const view = page.locator(".view:visible");
  const card = view.getByRole("region", { name: "Pareto front" });
  const { front } = report.optimization;
  await expect(card.locator("option")).toHaveCount(front.length);
  await settled(page);
  await card.getByLabel("Charted point").selectOption("Point 0");
  const captions = new Set();
  for (const [index, { run }] of front.entries()) {
    if (index > 0) await card.getByRole("button", { name: "Next point" }).press("Enter");
    await expect(view.getByRole("region", { name: "Schedule" })).toContainText(`Calib_GA, point ${index}`);
    await expect(view.locator("canvas")).toHaveAttribute("data-to", String(run.metrics.makespan));
    captions.add((await card.locator(".caption").textContent()).split(":")[1]);
  }
  expect(captions.size).toBe(front.length);

  await card.locator("circle").first().click({ force: true });
  await expect(card.locator(".caption")).toContainText("Point 0,");
});

test("the heat map marks the present cell, and its axes follow one's own tasks", async ({ page }) => {
  const view = await openView(page, "Market");
  const card = view.getByRole("region", { name: "Deadline by budget" });
  await card.getByRole("button", { name: /^Deadline 10 min, budget 9,000/ }).click();
  await expect(card.locator("svg")).toContainText("this run");
  const outline = card.locator('svg > rect[fill="none"]').last();
  const cell = card.getByRole("button", { pressed: true });
  await expect.poll(async () => Math.abs((await outline.boundingBox()).y - (await cell.boundingBox()).y)).toBeLessThan(3);

  await view.getByRole("textbox", { name: "Tasks", exact: true }).selectText();
  await page.keyboard.type("4");
  await page.keyboard.press("Enter");
  await card.getByRole("button", { name: "Fit the axes" }).click();
  const { budgets } = gridloom("heatmap", "--tasks=4");
  await expect(card.getByRole("button", { name: new RegExp(`budget ${budgets.at(-1)}:`) }).first()).toBeVisible();
  await expect(card.locator("svg")).toContainText("nearest to this run");
});

test("typing tasks in starts the heat map's axes afresh", async ({ page }) => {
  const view = await openView(page, "Market");
  const exampleCell = view.getByRole("button", { name: /budget 19,000/ });
  await expect(exampleCell.first()).toBeVisible();
  await view.getByRole("button", { name: "Type them in" }).click();
  await expect(exampleCell).toHaveCount(0);
  await expect(view.getByRole("button", { name: /^Deadline .*, budget/ }).first()).toBeVisible();
});

async function scheduleOfOneTask(page) {
  const flow = { tasks: [{ id: "only", work: 100 }], nodes: [{ speed: 1 }] };
  await openTrace(page, scratchFile("flow.json", JSON.stringify(flow)));
  return page.locator(".view:visible").getByRole("region", { name: "Schedule" });
}

test("a task is followed and a node is killed by keys alone", async ({ page }) => {
  const card = await scheduleOfOneTask(page);
  const canvas = card.locator("canvas");
  await canvas.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(card.locator(".chart-announcement")).toContainText("Task only on node 0");
  await page.keyboard.press("Enter");
  await expect.poll(() => pixelsOf(canvas, [0xad, 0x5d, 0x09])).toBeGreaterThan(1000);
  await expectNoSeriousFinding(page);

  await card.getByRole("button", { name: "Click to kill" }).press("Enter");
  await canvas.press("ArrowDown");
  await expect(card.locator(".tooltip")).toContainText("Enter clicks at 0 s");
  await page.keyboard.press("Enter");
  await expect(card.getByLabel("Faults")).toHaveValue(/^node:0(@0)?$/);
  await expect(card).toContainText("The workflow fails");
});

test("a double click counts once", async ({ page }) => {
  const card = await scheduleOfOneTask(page);
  const canvas = card.locator("canvas");
  await canvas.dblclick({ position: { x: 400, y: 55 }, delay: 100 });
  await expect.poll(() => pixelsOf(canvas, [0xad, 0x5d, 0x09])).toBeGreaterThan(1000);
  await card.getByRole("button", { name: "Click to kill" }).click();
  await canvas.dblclick({ position: { x: 400, y: 55 }, delay: 100 });
  await expect(card).toContainText("1 fault cost 1 replica");
});
