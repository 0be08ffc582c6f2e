import {
  download, drop, expect, expectSameRuns, gridloom, logCase, openTrace, openView, realData, scratchFile, settled, test, typeIn,
} from "./fixtures.js";

// On Monday 2 March, ann's first job fills both nodes. Bob waits an hour for it, and times out. Ann's second waits 30 min.
const DUMP = `JobID|User|Account|Partition|Submit|Start|End|AllocCPUS|NNodes|NodeList|Timelimit|State
1|ann|physics|batch|2026-03-02T08:00:00|2026-03-02T08:00:00|2026-03-02T09:00:00|8|2|n[1-2]|02:00:00|COMPLETED
2|<b>bob</b>|biology|batch|2026-03-02T08:00:00|2026-03-02T09:00:00|2026-03-02T10:00:00|4|1|n1|01:00:00|TIMEOUT
3|ann|physics|short|2026-03-02T09:00:00|2026-03-02T09:30:00|2026-03-02T09:40:00|4|1|n2|00:20:00|COMPLETED
`;

const view = (page) => page.locator(".view:visible");
const card = (page, name) => view(page).getByRole("region", { name, exact: true });
const currentTab = (page) => page.locator(".masthead nav [aria-current]");
const report = async (page) => JSON.parse(await download(page, "JSON"));

async function openDump(page) {
  const path = scratchFile("dump.txt", DUMP);
  await openTrace(page, path);
  return path;
}

test("a log with starts opens as it ran, with the command line's findings and figures", async ({ page }) => {
  const path = await openDump(page);
  await expect(currentTab(page)).toHaveText("Log");
  const { analysis, runs } = gridloom("analyse", path);
  expect(analysis.lost_work).toBe(4 * 3600);
  await expect(card(page, "Findings").getByRole("listitem")).toHaveText(analysis.findings.map(({ text }) => text));
  await expect(card(page, "Metrics").locator("[data-metric=mean_wait]")).toHaveAttribute("data-value", "1800");
  expect(await report(page)).toMatchObject({ analysis, runs });

  await view(page).getByLabel("Find a job").pressSequentially("2\n");
  const details = view(page).locator(".chart-footer");
  for (const text of ["2026-03-02 09:00", "n1", "biology", "<b>bob</b>"]) await expect(details).toContainText(text);

  await page.reload();
  await expect(page.getByRole("heading", { name: "dump.txt" })).toBeVisible();
  await expect(currentTab(page)).toHaveText("Log");
});

test("a click on a group filters the rest, until its chip is removed", async ({ page }) => {
  await openDump(page);
  const meanWait = card(page, "Metrics").locator("[data-metric=mean_wait]");
  const groups = card(page, "Waits by group");
  await groups.getByRole("button", { name: "user", exact: true }).click();
  await groups.getByRole("button", { name: "ann", exact: true }).click();
  await expect(meanWait).toHaveAttribute("data-value", "900");
  await groups.getByRole("button", { name: "partition", exact: true }).click();
  await groups.getByRole("button", { name: "batch", exact: true }).press("Enter");
  await expect(meanWait).toHaveAttribute("data-value", "0");

  const chips = page.getByRole("group", { name: "Filters in force" }).getByRole("button");
  await expect(chips).toHaveText(["User: ann ✕", "Partition: batch ✕"]);
  await expect(chips.first()).toBeInViewport();
  await chips.last().click();
  await expect(meanWait).toHaveAttribute("data-value", "900");
  await chips.click();
  await expect(meanWait).toHaveAttribute("data-value", "1800");
});

test("every group of a real dump can be clicked, and leaves as many jobs as it counted", async ({ page }) => {
  await openView(page, "Log");
  await settled(page);
  const groups = card(page, "Waits by group");
  for (const { by, groups: all } of (await report(page)).analysis.breakdowns) {
    const group = all.findLast(({ jobs, key }) => jobs > 0 && key !== "failed");
    await groups.getByRole("button", { name: by, exact: true }).click();
    await groups.locator("tbody").getByRole("button", { name: group.name, exact: true }).click();
    const chip = page.getByRole("group", { name: "Filters in force" }).getByRole("button");
    await expect(chip).toBeVisible();
    await settled(page);
    expect((await report(page)).workload.counts.usable, `${by} ${group.name}`).toBe(group.jobs);
    await chip.click();
    await expect(chip).toBeHidden();
    await settled(page);
  }

  // The filter for failures keeps time-outs too, and says so.
  await groups.getByRole("button", { name: "status", exact: true }).click();
  await groups.getByRole("button", { name: "failed", exact: true }).click();
  await expect(page.getByRole("group", { name: "Filters in force" })).toContainText("failed in any way");
  await expect(groups.getByRole("rowheader")).toHaveText(["timeout", "failed"]);
});

test("the report is one HTML file, in which a user's name stays text", async ({ page }) => {
  await openDump(page);
  const findings = await card(page, "Findings").getByRole("listitem").allTextContents();
  const saved = await page.context().newPage();
  await saved.setContent(await download(page, "Save report"));
  for (const text of [...findings, "<b>bob</b>"]) await expect(saved.locator("body")).toContainText(text);
  await expect(saved.locator("svg").first()).toBeVisible();
});

test("the log goes to the Grid view, where EASY stands beside Recorded, and comes back", async ({ page }) => {
  const path = await openDump(page);
  await page.getByRole("button", { name: "Simulate it" }).click();
  await expect(currentTab(page)).toHaveText("Grid");
  await expectSameRuns(page, gridloom("simulate", path, "--strategy=Recorded,EASY"));
  // EASY starts the third job at once, so its mean wait is 20 min where the log has 30.
  await expect(page.locator("[data-strategy=EASY] [data-metric=mean_wait_error]")).toHaveText("-33.3%");

  await page.getByRole("button", { name: "Remove strategy 1" }).click();
  await expectSameRuns(page, gridloom("simulate", path));
  await page.getByRole("button", { name: "Add Recorded" }).click();
  await expect(view(page).locator("tr[data-strategy]")).toHaveCount(2);
  await page.getByRole("button", { name: "Show it as it ran" }).click();
  await expect(currentTab(page)).toHaveText("Log");
});

test("a time zone settles runs through a change of the clocks", async ({ page }) => {
  await openTrace(page, logCase("sacct-dst-start-end.txt"));
  await view(page).getByText("How it is read").click();
  await typeIn(view(page).getByLabel("Time zone"), "Europe/Berlin");
  await settled(page);
  // Two jobs of 4 processors ran for 20 and 10 min.
  expect((await report(page)).workload.work).toBe(4 * 30 * 60);
});

test("the page says which column gave each field, and one can be changed", async ({ page }) => {
  await openTrace(page, logCase("limit-minutes.csv"));
  await expect(currentTab(page)).toHaveText("Grid");
  const estimate = card(page, "Jobs read").getByRole("row", { name: /time_limit/ });
  await expect(view(page).getByRole("list", { name: "Warnings" })).toContainText("min");
  await expect(estimate).not.toContainText("min");
  await view(page).getByText("How it is read").click();
  await typeIn(view(page).getByLabel("Columns and units"), "estimate=time_limit:min");
  await expect(estimate).toContainText("min");
});

test("two dumps of one cluster are one log", async ({ page }) => {
  await page.locator(".drop-zone input").setInputFiles(["overlap-day1.txt", "overlap-day2.txt"].map(logCase));
  await expect(currentTab(page)).toHaveText("Log");
  await settled(page);
  expect((await report(page)).workload).toMatchObject({ counts: { usable: 3 }, work: 57_600 });
});

test("the reader of Parquet is loaded only for such a file, and again after a reload", async ({ browser, baseURL }) => {
  const context = await browser.newContext({ serviceWorkers: "block", baseURL });
  const page = await context.newPage();
  const addresses = [];
  context.on("request", (request) => addresses.push(request.url()));
  await page.goto("./");
  await settled(page);
  await openDump(page);
  expect(addresses.filter((address) => address.includes("sheets"))).toEqual([]);

  await drop(page, logCase("jobs.parquet"));
  for (const step of [() => {}, () => page.reload()]) {
    await step();
    await expect(page.getByRole("heading", { name: "jobs.parquet" })).toBeVisible();
    await settled(page);
    expect((await report(page)).workload).toMatchObject({ counts: { usable: 3 }, work: 1300 });
  }
  await context.close();
});

test("a workbook is read as on the command line", async ({ page }) => {
  const path = logCase("jobs.xlsx");
  await openTrace(page, path);
  const { counts, work } = gridloom("simulate", path).workload;
  expect((await report(page)).workload).toMatchObject({ counts, work });
});

for (const file of ["slurm-recordings/gpus/sacct.json.gz", "tables/eagle-sample.csv", "tables/surf-tasks.parquet"]) {
  test(`${file} is read as on the command line`, async ({ page }) => {
    const path = realData(file);
    await openTrace(page, path);
    const { counts, work } = gridloom("simulate", path).workload;
    expect((await report(page)).workload).toMatchObject({ counts, work });
  });
}
