import { download, drop, expect, expectSameRuns, gridloom, openView, scratchFile, settled, shownRuns, test } from "./fixtures.js";

async function expectSameMarket(page, report) {
  const shown = async () => (await shownRuns(page)).map(({ strategy, metrics }) => [strategy, metrics.completed, metrics.cost]);
  await expect.poll(shown).toEqual(report.runs.map((run) => [run.strategy, run.completed, run.cost]));
}

test("the market follows its heat map and its slider, and flags a negative price", async ({ page }) => {
  const view = await openView(page, "Market");
  await expectSameMarket(page, gridloom("market"));
  await view.getByRole("button", { name: /^Deadline 1 min 40 s, budget 7,000/ }).click();
  const report = gridloom("market", "--deadline=100", "--budget=7000");
  await expectSameMarket(page, report);
  expect(JSON.parse(await download(page, "JSON"))).toEqual(report);
  await view.getByLabel("Slide the deadline").press("End");
  const deadline = await view.getByLabel("Deadline", { exact: true }).inputValue();
  await expectSameMarket(page, gridloom("market", `--deadline=${deadline}`, "--budget=7000"));
  await view.getByLabel("Price of resource 2").fill("-1");
  await expect(view.getByRole("alert")).toHaveText("The price of R2 cannot be negative.");
});

test("100,000 tasks on 100 resources run from dropped tables", async ({ page }) => {
  const rows = (count, row) => Array.from({ length: count }, (_, index) => row(index)).join("\n");
  const tasks = scratchFile("tasks.csv", `length\n${rows(100_000, (index) => 100 + ((index * 37) % 900))}`);
  const resources = scratchFile("resources.csv", `pes;mips;price\n${rows(100, (index) => `8;${300 + index};0,${1 + (index % 7)}`)}`);
  const view = await openView(page, "Market");
  await drop(page, resources);
  await expect(view.getByLabel("Speed of resource 99")).toHaveValue("399");
  await drop(page, tasks);
  await expectSameMarket(page, gridloom("market", tasks, "--resources", resources, "--example=testbed"));
  await settled(page);
});

test("a federation gives the command line's figures, and flags a stray link", async ({ page }) => {
  const view = await openView(page, "Federation");
  await expectSameRuns(page, gridloom("federate"));
  await view.getByRole("combobox", { name: "Topology" }).selectOption("links");
  await view.getByRole("button", { name: "Add a link" }).click();
  await expectSameRuns(page, gridloom("federate", "--links=0-1"));
  await expect(view.getByRole("region", { name: "Topology" })).toContainText("East → North");
  await view.getByLabel("The other end of link 0").fill("6");
  await expect(view.getByRole("alert")).toContainText("There is no scheduler 6");
});

test("outages give the command line's figures", async ({ page }) => {
  await page.getByLabel("Time to failure").fill("12h");
  await page.getByLabel("Checkpoint every").fill("30min");
  await expectSameRuns(page, gridloom("simulate", "--mtbf=12h", "--checkpoint-interval=30min"));
  await page.getByLabel("Time to failure").fill("0");
  await expect(page.getByRole("alert")).toContainText("must be above 0");
});
