// How a newcomer, or someone without a pointer, gets around.
import { expect, expectSameRuns, gridloom, openView, scratchFile, settled, swf, test } from "./fixtures.js";

test("the welcome says what this is, until it is dismissed for good", async ({ page }) => {
  const welcome = page.getByRole("region", { name: "Welcome" });
  await page.reload();
  await expect(welcome).toContainText("Gridloom simulates how jobs are scheduled");
  await welcome.getByRole("button", { name: "Hide this welcome" }).click();
  await expect(welcome).toBeHidden();
  await page.reload();
  await settled(page);
  await expect(welcome).toBeHidden();
});

test("the welcome leads to one's own log, a paper and a lesson", async ({ page }) => {
  const welcome = page.getByRole("region", { name: "Welcome" });
  const log = scratchFile("mine.swf", swf(4, [[0, 4, 100, 100], [40, 4, 100, 120]]));
  const chooser = page.waitForEvent("filechooser");
  await welcome.getByText("Use your own log").click();
  await (await chooser).setFiles(log);
  await expectSameRuns(page, gridloom("simulate", log));

  await welcome.getByRole("button", { name: "Test a paper" }).click();
  await expect(page.locator(".headline:visible")).toContainText("Ramírez");

  await welcome.getByRole("link", { name: "Take a lesson" }).click();
  await expect(page.locator(".lesson h2")).toHaveText("Why backfill?");
});

test("the Lessons menu closes on Escape, on a click outside, and when Tab leaves it", async ({ page }) => {
  const title = page.getByText("Lessons", { exact: true });
  const list = page.locator(".lessons ol");
  const lastLesson = list.getByRole("link").last();
  for (const leave of [() => page.locator(".headline h2").click(), () => lastLesson.press("Tab"), () => lastLesson.press("Escape")]) {
    await title.click();
    await expect(list).toBeVisible();
    await leave();
    await expect(list).toBeHidden();
  }
  await expect(title).toBeFocused();
});

for (const [tabs, target] of [[1, "main"], [2, ".card[aria-label=Schedule]"], [3, "button:text-is('Playback')"]]) {
  test(`in the first lesson, Tab × ${tabs} and Enter reach ${target}`, async ({ context, baseURL }) => {
    const page = await context.newPage();
    await page.goto(`${baseURL}#/lesson/backfill`);
    await settled(page);
    const address = page.url();
    for (let count = 0; count < tabs; count++) await page.keyboard.press("Tab");
    await expect(page.locator(":focus")).toContainText("Skip to");
    expect((await page.locator(":focus").boundingBox()).width).toBeGreaterThan(100);
    await page.keyboard.press("Enter");
    await expect(page.locator(target)).toBeFocused();
    await expect(page.locator(target)).toBeInViewport();
    expect(page.url()).toBe(address);
  });
}

test("a view's settings begin with links past them, to what that view has", async ({ page }) => {
  const view = await openView(page, "Market");
  await settled(page);
  await page.getByRole("button", { name: "Hide this welcome" }).press("Tab");
  await expect(view.getByRole("link", { name: "Skip to" })).toHaveText(["Skip to the results", "Skip to the schedule"]);
  await page.keyboard.press("Enter");
  await expect(view.getByRole("main")).toBeFocused();
});
