import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { download, drop, expect, gridloom, logCase, openTrace, realData, settled, test, typeIn } from "./fixtures.js";

const report = async (page) => JSON.parse(await download(page, "JSON"));

/** The page must give the command line's jobs and work, or refuse the file as it does. */
async function expectReadAsOnCommandLine(page, path) {
  let expected;
  try {
    expected = gridloom("simulate", path).workload;
  } catch (refusal) {
    expect(refusal.status).toBe(1);
    await drop(page, path);
    await expect(page.getByRole("alert").filter({ hasText: basename(path) })).toBeVisible();
    return;
  }
  await openTrace(page, path);
  const { counts, work, recorded_mean_wait } = expected;
  expect((await report(page)).workload).toMatchObject({ counts, work, recorded_mean_wait });
}

const isWorkflow = (name) => /\.dot$|^dax|^wf/.test(name);
const logs = readdirSync(logCase("")).filter((name) => !isWorkflow(name) && !name.endsWith(".md"));

for (const name of logs) {
  test(`the case ${name} is read as on the command line`, async ({ page }) => {
    await expectReadAsOnCommandLine(page, logCase(name));
  });
}

for (const file of [
  "tables/graham-2021-05-02.csv.gz",
  "tables/alibaba-gpu-2023-pods.csv.gz",
  "other-schedulers/torque-iu-mason-20171120.gz",
  "slurm-json/sarc-25_05.json",
]) {
  test(`the real log ${file} is read as on the command line`, async ({ page }) => {
    await expectReadAsOnCommandLine(page, realData(file));
  });
}

test("a log's arrivals and its machine can be changed", async ({ page }) => {
  await openTrace(page, logCase("eligible.txt"));
  const view = page.locator(".view:visible");
  const metrics = view.getByRole("region", { name: "Metrics", exact: true });
  const metric = (key) => metrics.locator(`[data-metric=${key}]`);
  await expect(metric("mean_wait")).toHaveAttribute("data-value", "0");

  // The three jobs were submitted together, and ran one after another for an hour each, on 4 processors.
  await view.getByText("How it is read").click();
  await view.getByLabel(/^Arrival/).selectOption({ index: 1 });
  await expect(metric("mean_wait")).toHaveAttribute("data-value", "3600");
  await typeIn(view.getByLabel(/^Machine/), "8");
  await settled(page);
  await expect(metric("utilization")).toHaveAttribute("data-value", "0.5");
});
