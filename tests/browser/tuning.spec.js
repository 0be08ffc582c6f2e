import { AxeBuilder } from "@axe-core/playwright";
import {
  download,
  drop,
  expect,
  expectSameRuns,
  gridloom,
  openView,
  scratchFile,
  settled,
  swf,
  test,
  typeIn,
} from "./fixtures.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const card = (page, name) => page.getByRole("region", { name, exact: true });

async function finished(page) {
  await expect(page.locator(".outcome:not(.stale):visible").getByText("Save report")).toBeVisible({ timeout: 120_000 });
  await settled(page);
}

/** Expects the search on screen to be the one that its saved scenario gives on the command line. */
async function expectSameAsCommandLine(page) {
  const saved = scratchFile("search.toml", await download(page, "Save"));
  const report = gridloom("tune", "--scenario", saved, "--out", test.info().outputPath("tuned"));
  expect(JSON.parse(await download(page, "JSON"))).toEqual(report);
  return report;
}

test("a grid is tuned as on the command line, and its winner can be taken away", async ({ page, context }) => {
  test.slow();
  await button(page, "Tune").click();
  await typeIn(page.getByLabel("Evaluations"), "200");
  await finished(page);
  const report = await expectSameAsCommandLine(page);
  expect(await download(page, "Save report")).toContain("were held out");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  const last = report.choices.at(-1);
  await card(page, "Choices").getByRole("radio").last().check();
  await expect(page.getByRole("textbox", { name: "In a scenario" })).toHaveValue(last.lines.join("\n"));
  const tuned = gridloom("simulate", "--scenario", scratchFile("tuned.toml", await download(page, "Save scenario")));

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await card(page, "Take it away").getByRole("button", { name: "Copy link" }).click();
  await expect(button(page, "Copied")).toBeVisible();
  const visitor = await context.newPage();
  await visitor.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expectSameRuns(visitor, tuned);
  await visitor.close();

  await button(page, "Run it").click();
  await expectSameRuns(page, tuned);
  await page.goBack();
  await finished(page);
});

test("a search shows its best so far, and can be cancelled, continued and tested early", async ({ page }) => {
  test.slow();
  await button(page, "Tune").click();
  await typeIn(page.getByLabel("Evaluations"), "10000");
  await expect(page.getByRole("status").filter({ hasText: "of 10,000 evaluations" })).toBeVisible({ timeout: 60_000 });
  await expect(card(page, "Verdict")).toContainText("The best so far", { timeout: 60_000 });
  await button(page, "Cancel").click();
  await expect(page.getByText(/Cancelled, with [\d,]+ runs done and kept/)).toBeVisible();
  await button(page, "Continue").click();
  await button(page, "Test it now").click();
  await finished(page);
  await expect(page.getByLabel("Evaluations")).not.toHaveValue("10000");
  await expectSameAsCommandLine(page);
});

test("a slip in a limit and a log that is too short are each told", async ({ page }) => {
  await button(page, "Tune").click();
  await typeIn(page.getByRole("textbox", { name: "Limits" }), "max_wiat<=2x");
  await expect(page.getByText("Did you mean max_wait?")).toBeVisible();
  await typeIn(page.getByRole("textbox", { name: "Limits" }), "max_wait <= 2x");
  await drop(page, scratchFile("short.swf", swf(4, [[0, 2, 10, 10], [5, 4, 10, 10]])));
  await expect(page.getByRole("alert")).toContainText("too short to tell");
  await button(page, "Leave tuning").click();
  await settled(page);
  await expect(page.getByRole("heading", { name: "short.swf" })).toBeVisible();
});

test("a cluster is tuned as on the command line, and gives lines for slurm.conf", async ({ page }) => {
  test.slow();
  const view = await openView(page, "Cluster");
  await button(view, "Tune").click();
  await typeIn(view.getByLabel("Evaluations"), "100");
  await finished(page);
  const report = await expectSameAsCommandLine(page);
  await card(page, "Choices").getByRole("radio").nth(1).check();
  await expect(page.getByRole("textbox", { name: "In slurm.conf" })).toHaveValue(report.choices[1].lines.join("\n"));
});
