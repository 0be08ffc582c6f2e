import { gzipSync } from "node:zlib";
import { drop, expect, expectSameRuns, gridloom, openTrace, scratchFile, settled, shownRuns, swf, test } from "./fixtures.js";

const manyJobs = (count) => Array.from({ length: count }, (_, n) => [n, 1 + (n * 7) % 16, 50 + (n * 13) % 900, 1000 + n % 77]);

async function expectChartStillWorks(page) {
  await page.getByRole("button", { name: "Zoom in" }).click();
  await expect(page.locator("canvas")).toHaveAttribute("data-content");
}

for (const [name, content, cause] of [
  ["empty.swf", "", "empty.swf: the file is empty"],
  ["picture.swf", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]), "binary data"],
  ["cut.swf.gz", gzipSync(swf(16, manyJobs(500))).subarray(0, 900), "cut off"],
  ["broken.toml", 'version = 1\nstrategies = ["ESAY"]', "Line 2 of the scenario"],
]) {
  test(`${name} gets its cause, and loses neither settings nor result`, async ({ page }) => {
    await page.getByLabel("Processors of site 0").fill("40");
    const report = gridloom("simulate", "--sites=40,32,16");
    await expectSameRuns(page, report);

    await drop(page, scratchFile(name, content));
    await expect(page.getByRole("alert")).toContainText(cause);
    await settled(page);
    await expect(page.getByLabel("Processors of site 0")).toHaveValue("40");
    await expectSameRuns(page, report);
    await expectChartStillWorks(page);
  });
}

test("a wrong value is flagged beside it, and the last result stays", async ({ page }) => {
  const before = await shownRuns(page);
  await page.getByLabel("Processors of site 1").fill("0");
  await expect(page.locator(".row.site .mistake")).toHaveText("East has 0 processors. A site needs at least 1.");
  await page.getByText("Names and ranking").click();
  await page.getByLabel("Strategies by name").fill("Min_LB-ESAY");
  await expect(page.getByText("Did you mean EASY?")).toBeVisible();
  expect(await shownRuns(page)).toEqual(before);

  await page.getByLabel("Processors of site 1").fill("32");
  await page.getByLabel("Strategies by name").fill("lsf");
  await expectSameRuns(page, gridloom("simulate", "--strategy=LSF"));
});

/** Offline, Conservative spends minutes on this log, with single passes that cannot pause. */
async function startEndlessRun(page) {
  await openTrace(page, scratchFile("deep.swf", swf(16, manyJobs(150_000))));
  await page.getByLabel("Offline").check();
  await expect(page.getByText("processors, offline")).toBeVisible();
  const before = await shownRuns(page);
  await page.getByLabel("Local policy of strategy 1").selectOption("Conservative");
  await expect(page.getByRole("status")).toContainText("Simulating Conservative");
  return before;
}

test("a long run shows progress and can be cancelled, even in mid-pass", async ({ page }) => {
  const before = await startEndlessRun(page);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("button", { name: "Run again" })).toBeVisible();
  await expectChartStillWorks(page);
  expect(await shownRuns(page)).toEqual(before);
});

test("newer settings take over from a run under way", async ({ page }) => {
  await startEndlessRun(page);
  await page.getByLabel("Local policy of strategy 1").selectOption("LSF");
  await expect(page.locator("tr[data-strategy]")).toHaveAttribute("data-strategy", "LSF");
});

test("a worker that dies is replaced", async ({ page }) => {
  const [worker] = page.workers();
  const ended = worker.waitForEvent("close");
  await worker.evaluate(() => void setTimeout(() => self.reportError("out of memory")));
  await ended;
  await expectChartStillWorks(page);
});

test("a drag goes on when the element under it changes", async ({ page }) => {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [scratchFile("moved.swf", swf(16, manyJobs(5)))], dragOperationsMask: 1 };
  for (const [type, x] of [["dragEnter", 100], ["dragOver", 100], ["dragOver", 800], ["drop", 800]]) {
    await devtools.send("Input.dispatchDragEvent", { type, x, y: 300, data });
  }
  await expect(page.getByRole("heading", { name: "moved.swf" })).toBeVisible();
  await expect(page.locator(".drop-veil")).toHaveCount(0);
});
