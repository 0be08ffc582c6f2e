// Typing, history and kept work, with real key presses.
import { download, drop, expect, expectSameRuns, gridloom, openTrace, openView, scratchFile, settled, shownRuns, swf, test, typeIn } from "./fixtures.js";

const firstSite = (page) => page.getByLabel("Processors of site 0");
const notice = (page) => page.getByRole("region", { name: "Notice" });
const log = (name, count = 3) => scratchFile(name, swf(4, Array.from({ length: count }, (_, n) => [n, 1 + (n % 4), 100, 120])));

/** Types over a field's text, and lets each key's text commit if it can. */
async function typeSlowly(page, field, text) {
  await field.press("ControlOrMeta+a");
  for (const key of text) {
    await field.press(key);
    await expect(page.locator("main:visible")).toHaveAttribute("aria-busy", "false");
  }
}

for (const [view, label, text] of [
  ["Grid", "Processors of site 0", "1,024"],
  ["Grid", "Time to failure", "1 month"],
  ["Market", "Budget", "9,000"],
]) {
  test(`${text} is flagged, dims the result, and changes no setting`, async ({ page }) => {
    const field = (await openView(page, view)).getByRole("textbox", { name: label, exact: true });
    await settled(page);
    const [value, runs] = [await field.inputValue(), await shownRuns(page)];
    await typeSlowly(page, field, text);
    await expect(field).toHaveAttribute("aria-invalid", "true");
    await expect(page.locator(".outcome.stale:visible")).toBeVisible();
    await expect(page.getByRole("status")).toContainText("from earlier settings");
    await page.reload();
    await settled(page);
    await expect(field).toHaveValue(value);
    expect(await shownRuns(page)).toEqual(runs);
  });
}

test("a list with separators of thousands is refused, with both readings", async ({ page }) => {
  const view = await openView(page, "Market");
  await view.getByText("Axes of the heat map").click();
  await typeIn(view.getByLabel("Budgets"), "5,500, 7,500");
  await expect(view.locator(".mistake")).toContainText("Write 5500 or 5, 500.");
});

test("slow typing is one step, and Back reaches the field under the cursor", async ({ page }) => {
  await typeSlowly(page, firstSite(page), "120");
  await page.goBack();
  await expect(firstSite(page)).toBeFocused();
  await expect(firstSite(page)).toHaveValue("48");
  await page.goForward();
  await expectSameRuns(page, gridloom("simulate", "--sites=120,32,16"));
});

test("a wrong value stays in sight while it blocks the run", async ({ page }) => {
  await typeIn(page.getByLabel("Time to failure"), "1d");
  await typeIn(page.getByLabel("Time to repair"), "99999d");
  await typeIn(page.getByLabel("Time to failure"), "");
  await expect(page.getByLabel("Time to repair")).toHaveAttribute("aria-invalid", "true");
  await typeIn(page.getByLabel("Time to repair"), "1h");
  await settled(page);
});

test("the present view's tab keeps the address, and a mistyped lesson gets a message that goes", async ({ page }) => {
  await typeIn(firstSite(page), "40");
  const link = page.url();
  await openView(page, "Grid");
  await expect(page).toHaveURL(link);
  await page.goto("./#/lesson/bakfill");
  await expect(page.getByRole("alert")).toContainText('There is no lesson "bakfill". The lessons are backfill,');
  await typeIn(firstSite(page), "41");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a lesson stays with its jobs through Back, a reload and a link", async ({ page, browser }) => {
  const title = (tab) => tab.getByRole("region", { name: "Lesson" }).getByRole("heading").first();
  await page.goto("./#/lesson/backfill");
  await expect(page).toHaveURL(/lesson=backfill/);
  const first = await title(page).textContent();
  await page.goto("./#/lesson/brokers");
  await expect(page).toHaveURL(/lesson=brokers/);
  await page.goBack();
  await expect(title(page)).toHaveText(first);
  await page.reload();
  await expect(title(page)).toHaveText(first);
  const other = await browser.newPage();
  await other.goto(page.url());
  await expect(title(other)).toHaveText(first);
});

test("typed jobs outlive a lesson that is edited in another tab", async ({ page, context }) => {
  await page.getByRole("button", { name: "Type jobs" }).click();
  await page.getByLabel("Table of jobs").press("ControlOrMeta+End");
  await page.getByLabel("Table of jobs").pressSequentially("77, 77, 1");
  await expect(page.getByText("4 jobs completed")).toBeVisible();
  const other = await context.newPage();
  await other.goto("./#/lesson/brokers");
  await typeIn(firstSite(other), "40");
  await page.close();
  await other.goto("about:blank");
  await other.goto("./");
  await other.getByRole("list", { name: "Earlier work" }).getByRole("button", { name: /^Typed jobs/ }).click();
  await expect(other.getByLabel("Table of jobs")).toHaveValue(/77, 77, 1$/);
});

test("files survive Back, Forward and a reload, until they are forgotten", async ({ page }) => {
  const [a, b] = [log("a.swf", 3), log("b.swf", 5)];
  await openTrace(page, a);
  await openTrace(page, b);
  await expect(page.getByRole("list", { name: "Kept files" }).getByRole("listitem")).toHaveCount(2);
  await page.reload();
  await expectSameRuns(page, gridloom("simulate", b));
  await page.goBack();
  await expectSameRuns(page, gridloom("simulate", a));
  await page.getByRole("button", { name: "Forget the files" }).click();
  await expect(page.getByRole("list", { name: "Kept files" })).toHaveCount(0);
  await page.reload();
  await expect(page.getByRole("status")).toContainText("This scenario runs on a.swf");
});

test("a second log says what it kept and reset, and Undo returns to the first", async ({ page }) => {
  const a = log("a.swf", 9);
  await openTrace(page, a);
  await page.getByText("Use only a window of it").click();
  await typeIn(page.getByLabel("First (jobs)"), "5");
  await typeIn(firstSite(page), "8");
  await openTrace(page, log("b.swf", 7));
  await expect(notice(page)).toContainText("Opened b.swf. Kept from before: sites. Reset: window.");
  await expect(page.getByText("7 jobs completed")).toBeVisible();
  await notice(page).getByRole("button", { name: "Undo" }).click();
  await expectSameRuns(page, gridloom("simulate", a, "--first=5", "--sites=8"));
});

test("Cancel, and a window with no job, keep the log and the changes", async ({ page }) => {
  const view = await openView(page, "Optimise");
  await view.getByRole("button", { name: "Calibrate the GA" }).click();
  await drop(page, log("mine.swf", 2000));
  await expect(view.locator(".drop-zone")).toContainText("mine.swf");
  await typeIn(view.getByLabel("Repeats"), "900");
  await view.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("status")).toContainText(/cancelled/i);
  await view.getByText("Use only a window of it").click();
  await typeIn(view.getByLabel("From", { exact: true }), "9d");
  await expect(page.getByRole("alert")).toContainText("The window holds no job");
  await expect(view.locator(".drop-zone")).toContainText("mine.swf");
  await expect(view.getByLabel("Repeats")).toHaveValue("900");
  await typeIn(view.getByLabel("From", { exact: true }), "");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a message and the column picker come into sight from far down the page", async ({ page }) => {
  await page.setViewportSize({ width: 1200, height: 500 });
  const scrollDown = () => page.getByRole("region", { name: "Jobs read" }).scrollIntoViewIfNeeded();
  await scrollDown();
  await drop(page, scratchFile("empty.swf", ""));
  await expect(page.getByRole("alert")).toBeInViewport();
  await drop(page, scratchFile("bare.txt", "a|0|50|2\nb|3|20|2\n"));
  await expect(page.getByLabel("Column 2")).toBeInViewport();
});

test("the column picker survives a wrong pick, knows minutes, and goes back", async ({ page }) => {
  const path = scratchFile("bare.txt", "a|0|50|2|3\nb|3|20|2|4\n");
  const pick = (column, label) => page.getByLabel(`Column ${column}`).selectOption(label);
  const read = () => page.getByRole("button", { name: "Read the table" }).click();
  await drop(page, path);
  await pick(2, "Submit");
  await pick(3, "Run time (minutes)");
  await pick(1, "Processors");
  await pick(5, "Estimate (hours)");
  await read();
  await expect(page.getByRole("alert")).toContainText("no record is usable");
  await pick(1, "Job id");
  await pick(4, "Processors");
  await read();
  const named = scratchFile("named.csv", "id,submit,runtime,procs,estimate\na,0,3000,2,10800\nb,3,1200,2,14400\n");
  await expectSameRuns(page, gridloom("simulate", named));
  expect(await download(page, "As csv")).toContain("14400");
  await page.getByRole("button", { name: "Pick the columns again" }).click();
  await expect(page.getByLabel("Column 4")).toHaveValue("Processors");
  await page.getByRole("button", { name: "Go back" }).click();
  await settled(page);
});

test("kills are in the link and the JSON, and go with their platform", async ({ page }) => {
  const view = await openView(page, "Workflow");
  await typeIn(view.getByLabel("Tasks"), "8");
  await settled(page);
  await view.locator("tr[data-strategy]").last().click();
  const strategy = await view.locator("tr[data-strategy]").last().getAttribute("data-strategy");
  await typeIn(view.getByLabel("Faults", { exact: true }), "node:5@1");
  await page.reload();
  await expect(view.getByLabel("Faults", { exact: true })).toHaveValue("node:5@1");
  await expect(view.locator("tr.chosen")).toHaveAttribute("data-strategy", strategy);
  const saved = scratchFile("workflow.toml", await download(page, "Save"));
  expect(JSON.parse(await download(page, "JSON")).runs).toEqual(gridloom("workflow", "--scenario", saved, "--kill=node:5@1").runs);
  await typeIn(view.getByLabel("Nodes"), "4");
  await expect(notice(page)).toContainText("The faults were repaired");
  await expect(view.getByLabel("Faults", { exact: true })).toHaveValue("");
});

test("Copy link says Copied only when it has copied", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());
  await typeIn(firstSite(page), "40");
  await page.evaluate(() => void (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(page.url());
  await expect(page.getByRole("button", { name: "Copied" })).toHaveCount(0);
});

test("a study keeps its sweep while its settings are changed, and its shake when another log comes", async ({ page }) => {
  await openTrace(page, log("a.swf"));
  await page.getByRole("button", { name: "Sweep these settings" }).click();
  const view = page.locator(".view:visible");
  await typeIn(view.getByLabel("Repeats"), "3");
  await typeIn(view.getByLabel("Shake"), "10s");
  await view.getByRole("button", { name: "Open its settings in Grid" }).click();
  await typeIn(view.getByLabel("Processors of site 0"), "6");
  await view.getByRole("button", { name: "Sweep these settings" }).click();
  await expect(view.getByLabel("Repeats")).toHaveValue("3");
  await drop(page, log("b.swf"));
  await expect(view.locator(".drop-zone")).toContainText("b.swf");
  expect(await download(page, "Save")).toMatch(/shake = .*processors = 6/s);
});
