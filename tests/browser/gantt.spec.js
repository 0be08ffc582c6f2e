import { expect, openTrace, scratchFile, settled, swf, test } from "./fixtures.js";

const span = (canvas) => canvas.evaluate(({ dataset }) => [Number(dataset.from), Number(dataset.to)]);

/** Job 1 fills the site over 0-100, and job 2, submitted at 40, over 100-200. */
async function twoJobs(page) {
  await openTrace(page, scratchFile("two.swf", swf(4, [[0, 4, 100, 100], [40, 4, 100, 120]])));
  const canvas = page.locator("canvas");
  const box = await canvas.boundingBox();
  return { canvas, x: box.x + box.width * 0.8, y: box.y + 150 };
}

test("jobs are painted in the colour of their wait", async ({ page }) => {
  const { canvas } = await twoJobs(page);
  const colourAt = (share) =>
    canvas.evaluate((el, share) => [...el.getContext("2d").getImageData(el.width * share, 80, 1, 1).data], share);
  await expect.poll(() => colourAt(0.3)).toEqual([0xa5, 0xdc, 0xd3, 255]);
  expect(await colourAt(0.8)).toEqual([0x63, 0xb9, 0xcb, 255]);
});

test("the wheel zooms, a drag pans, and a double click fits", async ({ page }) => {
  const { canvas, x, y } = await twoJobs(page);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -400);
  await expect.poll(async () => (await span(canvas))[0]).toBeGreaterThan(100);
  const [from, to] = await span(canvas);

  await page.mouse.down();
  await page.mouse.move(x + 150, y, { steps: 3 });
  await page.mouse.up();
  const [pannedFrom, pannedTo] = await span(canvas);
  expect(pannedFrom).toBeLessThan(from - 5);
  expect(pannedTo - pannedFrom).toBeCloseTo(to - from);

  await canvas.dblclick();
  expect(await span(canvas)).toEqual([0, 200]);
});

test("pointing at a job and clicking it give its details", async ({ page }) => {
  const { canvas, x, y } = await twoJobs(page);
  await page.mouse.move(x, y);
  await expect(page.locator(".tooltip")).toContainText("Job 2 · 4 processors");
  await page.mouse.click(x, y);
  await expect(page.locator(".chart-footer")).toContainText(/Waited\s*1 min\s*Ran\s*1 min 40 s\s*Estimate\s*2 min/);
  await canvas.press("w");
  await canvas.press("f");
  expect(await span(canvas)).toEqual([0, 200]);
});

test("another strategy is charted at the same spot", async ({ page }) => {
  const canvas = page.locator("canvas");
  await page.getByRole("button", { name: "Zoom in" }).click();
  const zoomed = await span(canvas);
  await page.getByRole("radio", { name: "Min_LB-FCFS" }).check();
  await settled(page);
  await expect(canvas).toHaveAccessibleName(/Min_LB-FCFS/);
  (await span(canvas)).forEach((edge, index) => expect(edge).toBeCloseTo(zoomed[index]));
});
