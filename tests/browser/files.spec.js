import { readFileSync } from "node:fs";
import { download, drop, expect, expectSameRuns, gridloom, scratchFile, settled, swf, test } from "./fixtures.js";

test("typed jobs run as they are typed, and their names stay text", async ({ page }) => {
  const table = "ID\tSubmit\tRuntime\tProcs\tUser\n=1+1\t0\t1,5\t2\t<b>x</b>\n";
  await page.getByRole("button", { name: "Type jobs" }).click();
  await page.getByLabel("Table of jobs").fill(table);
  await page.getByLabel("Strategies by name").evaluate((field) => (field.closest("details").open = true));
  await page.getByLabel("Strategies by name").fill("EASY");
  const path = scratchFile("jobs.tsv", table);
  await expectSameRuns(page, gridloom("simulate", path));
  const groups = page.getByRole("region", { name: "By group" });
  await groups.getByRole("button", { name: "user" }).click();
  await expect(groups.getByRole("rowheader")).toHaveText("<b>x</b>");
  const converted = scratchFile("out.csv", "");
  gridloom("convert", path, converted);
  expect(await download(page, "As csv")).toBe(readFileSync(converted, "utf8"));
});

test("a table with no header gets a column picker", async ({ page }) => {
  const path = scratchFile("bare.txt", "a|0|50|2\nb|3|20|2\n");
  await drop(page, path);
  await page.getByLabel("Column 2").selectOption("Submit");
  await page.getByLabel("Column 3").selectOption("Run time (seconds)");
  await page.getByLabel("Column 4").selectOption("Processors");
  await page.getByRole("button", { name: "Read the table" }).click();
  await expectSameRuns(page, gridloom("simulate", path, "--columns=,submit,runtime,procs"));
});

test("several logs are mixed, with a site each, a what-if and distributions", async ({ page }) => {
  const logs = [scratchFile("b.swf", swf(4, [[0, 4, 9, 9], [1, 4, 9, 9]])), scratchFile("a.swf", swf(2, [[5, 2, 7, 7]]))];
  await page.locator(".drop-zone input").setInputFiles(logs);
  await expect(page.getByLabel("Name of site 1")).toHaveValue("b.swf");
  await page.getByRole("button", { name: "More processors" }).click();
  await page.getByLabel("Change 0", { exact: true }).fill("processors=12");
  await expectSameRuns(page, gridloom("simulate", ...logs, "--what-if=processors=12"));
  await page.locator("tr[data-strategy]").last().click();
  await settled(page);
  await page.getByRole("button", { name: "Distributions" }).click();
  await expect(page.getByRole("img", { name: "Processors", exact: true })).toBeVisible();
});

test("five million jobs run and are drawn", async ({ page }) => {
  await drop(page, scratchFile("large.toml", "version = 1\n[workload.generator.simple]\njobs = 5000000\nmean_gap = 900"));
  await expect(page.getByText("5,000,000 jobs completed")).toBeVisible({ timeout: 90_000 });
  await settled(page);
});
