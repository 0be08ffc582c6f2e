import { AxeBuilder } from "@axe-core/playwright";
import { expect, openView, settled, test } from "./fixtures.js";

const tooltip = (page) => page.getByRole("tooltip");

test("a name explains itself on hover, until Escape", async ({ page }) => {
  await page.getByRole("rowheader", { name: "Min_LB-FCFS" }).locator(".term").hover();
  await expect(tooltip(page)).toContainText(/least remaining work.*First come, first served/s);
  const { x, y, height } = await tooltip(page).boundingBox();
  await page.mouse.move(x + 250, y + height - 4);
  await expect(tooltip(page)).toContainText("least remaining work");
  await page.keyboard.press("Escape");
  await expect(tooltip(page)).toBeHidden();
});

test("the keyboard reaches every name of a table, in two Tab stops", async ({ page }) => {
  await page.getByRole("region", { name: "Metrics" }).getByRole("button", { name: "CSV" }).focus();
  await page.keyboard.press("Tab");
  await expect(tooltip(page)).toContainText("Broker+Planner-Local");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(":focus")).toHaveAccessibleDescription(/from the first submit to the last finish/);
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => ["serious", "critical"].includes(impact))).toEqual([]);
  await page.keyboard.press("Tab");
  await expect(tooltip(page)).toContainText("start this job soonest");
  await page.keyboard.press("ArrowDown");
  await expect(tooltip(page)).toContainText("at random");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("region", { name: "Metrics" }).locator(":focus")).toHaveCount(0);
});

test("a strategy's menus explain what is chosen", async ({ page }) => {
  await page.getByLabel("Broker of strategy 1").focus();
  await page.keyboard.press("Tab");
  await expect(tooltip(page)).toContainText("Backfilling");
  await page.keyboard.press("ArrowDown");
  await expect(tooltip(page)).toContainText("backfills the shortest estimates first");
});

test("a tooltip stays whole on a phone, in a table that scrolls", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 700 });
  await page.getByRole("button", { name: "Bounded slowdown" }).hover();
  await expect(tooltip(page)).toContainText("turnaround over time run");
  await expect(tooltip(page)).toBeInViewport({ ratio: 1 });
});

test("every view explains its strategies and metrics", async ({ page }) => {
  for (const [view, name, meaning] of [
    ["Optimise", "OWA", "weighted mean of makespan"],
    ["Federation", "job-random", "nearest schedulers"],
    ["Workflow", "ftsa", "nodes that finish first"],
    ["Market", "Completion rate", "share of all tasks"],
    ["Studies", "SJBF · load 0.4", "shortest estimates first"],
  ]) {
    await openView(page, view);
    await settled(page);
    await page.locator("table:visible").getByText(name, { exact: true }).hover();
    await expect(tooltip(page)).toContainText(meaning);
  }
});
