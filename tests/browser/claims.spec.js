import { AxeBuilder } from "@axe-core/playwright";
import { download, expect, gridloom, openView, settled, test } from "./fixtures.js";

async function openYu(page) {
  await openView(page, "Studies");
  await page.getByRole("button", { name: "Yu et al." }).click();
  await expect(verdicts(page)).toHaveText(["Does not hold", "Holds", "Does not hold"]);
  await settled(page);
}

const verdicts = (page) => page.locator(".verdict:visible");

async function type(field, text) {
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(text);
  await field.press("Enter");
}

test("a paper opens with the verdicts and figures of the command line", async ({ page }) => {
  await openYu(page);
  const { claims } = gridloom("run", "yu", "--out", test.info().outputPath("out"));
  await expect(page.locator(".claims .measured")).toHaveText(claims.map(({ measured }) => measured));
  await expect(verdicts(page).first()).toBeInViewport();
  expect(await download(page, "report.html")).toContain(claims[0].measured);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).include(".claims").analyze();
    expect(violations).toEqual([]);
  }
});

test("a claim whose values were edited away has no verdict", async ({ page }) => {
  await openYu(page);
  await type(page.getByLabel("Values").first(), "7000 9000");
  await expect(verdicts(page)).toHaveText(Array(3).fill("Too few runs to tell"));
  await expect(page.locator(".claims .measured").first()).toHaveText("The sweep has no runs at budget 5000.");
});

test("a paper's rankings follow its Rank by fields", async ({ page }) => {
  await openYu(page);
  const field = page.getByLabel("Rank by (Cost)");
  await type(field, "cost, time");
  await expect(page.locator(".rankings .caption")).toHaveText(["Completed", /^Cost, Time/, /^Time/]);
  await type(field, "mean_wait");
  await expect(page.getByText("This study runs market, which has no mean_wait.").first()).toBeVisible();
});

test("a sweep's slips are explained", async ({ page }) => {
  await openView(page, "Studies");
  await type(page.getByLabel("Values"), "0.5 to 0.9");
  await expect(page.getByText("Give the step too, as in 0.5 to 0.9 by 0.1.").first()).toBeVisible();
  await type(page.getByLabel("Values"), "0.5 0.7 0.9");
  await expect(page.getByText("90 runs", { exact: true })).toBeVisible();
  await type(page.getByLabel("Setting", { exact: true }), "market.budget");
  await expect(page.getByText("which does not read market.budget").first()).toBeVisible();
  await type(page.getByLabel("Setting", { exact: true }), "load");
  await expect(page.getByText("Did you mean workload.load?").first()).toBeVisible();
});
