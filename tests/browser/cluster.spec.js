// The Cluster view, on the files of a real Slurm, against the command line.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { AxeBuilder } from "@axe-core/playwright";
import { download, drop, expect, gridloom, openTrace, openView, scratchFile, settled, test, typeIn } from "./fixtures.js";

const recorded = (name) => fileURLToPath(new URL(`../slurm/recordings/everything/${name}`, import.meta.url));
const DUMP = recorded("sacct.txt.gz");
const SETTINGS = ["slurm.conf", "assoc.txt", "qos.txt", "reservations.txt"].map(recorded);

const view = (page) => page.locator(".view:visible");
const card = (page, name) => view(page).getByRole("region", { name, exact: true });
const field = (page, name) => view(page).getByRole("textbox", { name, exact: true });
const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
const siteFiles = (page) => view(page).getByRole("list", { name: "The site's files" }).getByRole("listitem");
const currentTab = (page) => page.locator(".masthead nav [aria-current]");

async function openCluster(page) {
  await openView(page, "Cluster");
  await settled(page);
}

async function startForecast(page) {
  await view(page).getByLabel("Forecast the pending jobs").check();
  await typeIn(field(page, "Futures"), "12");
}

/** Checks that the page comes to show the figures that the command line gives for these arguments, and returns them. */
async function expectSameReplay(page, ...args) {
  const expected = gridloom("cluster", ...args);
  const figures = ({ cluster, forecast, runs }) => ({ cluster, forecast, runs });
  await expect(card(page, "How far to trust it")).toContainText(expected.cluster.trust.sentence);
  await expect(async () => {
    await settled(page);
    expect(figures(JSON.parse(await download(page, "JSON")))).toEqual(figures(expected));
  }).toPass({ timeout: 30_000 });
  return expected;
}

test("the view opens on its example, and begins with how far to trust it", async ({ page }) => {
  await openCluster(page);
  const { cluster } = await expectSameReplay(page);
  await expect(view(page).locator(".card").first()).toHaveAttribute("aria-label", "How far to trust it");
  for (const { name } of cluster.partitions) await expect(view(page).locator(".figure").nth(1)).toContainText(name);
  expect(await download(page, "Save report")).toContain("<svg");

  await view(page).getByText("How to gather them").click();
  const script = await download(page, "Save the script");
  expect(script).toContain("sacct");
  await expect(field(page, "The script")).toHaveValue(script);
});

test("files come in any order, say what they are, survive a reload, and can be removed", async ({ page }) => {
  await drop(page, SETTINGS[0]);
  await expect(currentTab(page)).toHaveText("Cluster");
  await expect(view(page).getByRole("alert")).toContainText("sacct");
  await drop(page, DUMP);
  await expect(siteFiles(page)).toHaveText([/^slurm\.conf/, /^sacct\.txt\.gz.*dump/]);
  await view(page).locator(".drop-zone input").setInputFiles([recorded("run.json"), ...SETTINGS.slice(1)]);
  await expect(page.locator(".toast")).toContainText(/Left out.*run\.json/);
  await expectSameReplay(page, DUMP, ...SETTINGS);

  await page.reload();
  await expect(siteFiles(page)).toHaveCount(5);
  await press(view(page), "Remove reservations.txt");
  await expectSameReplay(page, DUMP, ...SETTINGS.slice(0, -1));
  await page.goBack();
  await expectSameReplay(page, DUMP, ...SETTINGS);
});

test("a wrong line is named, and the mended file takes its place", async ({ page }) => {
  await openCluster(page);
  const lines = readFileSync(SETTINGS[0], "utf8").split("\n");
  const wrong = scratchFile("slurm.conf", lines.toSpliced(5, 0, "PriorityWeightAge=lots").join("\n"));
  await view(page).locator(".drop-zone input").setInputFiles([DUMP, wrong]);
  await expect(view(page).getByRole("main").getByRole("alert")).toContainText("slurm.conf: line 6");
  await expect(siteFiles(page)).toHaveCount(2);
  await drop(page, SETTINGS[0]);
  await expectSameReplay(page, DUMP, SETTINGS[0]);
});

test("an included file is asked for, and is taken even if it holds only a comment", async ({ page }) => {
  await openCluster(page);
  const conf = scratchFile("slurm.conf", `${readFileSync(SETTINGS[0], "utf8")}\nInclude /etc/slurm/local.conf\n`);
  await view(page).locator(".drop-zone input").setInputFiles([DUMP, conf]);
  await expect(view(page).getByRole("main").getByRole("alert")).toContainText("local.conf");
  await drop(page, scratchFile("local.conf", "# Nothing yet.\n"));
  await expectSameReplay(page, DUMP, SETTINGS[0]);
});

test("a log is replayed from its dump alone, and a guess is corrected in place", async ({ page }) => {
  await openTrace(page, DUMP);
  await press(view(page), "Replay it as a Slurm cluster");
  const { cluster } = await expectSameReplay(page, DUMP);
  const guesses = card(page, "Guesses").getByRole("listitem");
  await expect(guesses).toHaveCount(cluster.guesses.length);

  const index = cluster.guesses.findIndex(({ edit }) => /NodeName=.*CPUs=/.test(edit));
  const corrected = cluster.guesses[index].edit.replace(/CPUs=\d+/, "CPUs=96");
  await typeIn(guesses.nth(index).getByRole("textbox"), corrected);
  await expect(field(page, "Correction 1")).toHaveValue(corrected);
  const changed = await expectSameReplay(page, DUMP, "--set", corrected);
  expect(changed.cluster.hardware.cpus).toBeGreaterThan(cluster.hardware.cpus);
  await expect(guesses.nth(index)).toContainText("Corrected");
  await press(guesses.nth(index), "Guess again");
  await expectSameReplay(page, DUMP);
});

test("a what-if shows its effect and its lines, and a typo is flagged at its field", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openCluster(page);
  await typeIn(field(page, "New what-if"), "PriorityWieghtAge=50000");
  await expect(view(page).locator(".settings").getByRole("alert")).toContainText("PriorityWeightAge");
  await typeIn(field(page, "What-if 1"), "PriorityWeightAge=50000");
  const { cluster } = await expectSameReplay(page, "--what-if", "PriorityWeightAge=50000");
  const effect = card(page, "What-if 1");
  await expect(effect).toContainText(cluster.what_ifs[0].sentence);
  await expect(effect.getByRole("heading", { name: "What-if 1" })).toBeInViewport();
  await press(effect.getByRole("group", { name: "In slurm.conf" }), "Copy");
  await expect(effect.getByRole("button", { name: "Copied" })).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("PriorityWeightAge=50000");
});

test("a what-if that is typed with a pause in it stays one line", async ({ page }) => {
  await openCluster(page);
  await field(page, "New what-if").pressSequentially("bf_window=6");
  await expect(card(page, "What-if 1")).toBeVisible();
  await page.keyboard.type("0\n");
  await expect(field(page, "What-if 1")).toHaveValue("bf_window=60");
  await expect(field(page, "New what-if")).toHaveValue("");
  await page.goBack();
  await expect(field(page, "What-if 1")).toHaveCount(0);
});

test("every starter runs", async ({ page }) => {
  await openCluster(page);
  const { starters } = gridloom("cluster").cluster;
  expect(starters.length).toBeGreaterThanOrEqual(7);
  for (const { label } of starters) await press(view(page), label);
  await expectSameReplay(page, ...starters.flatMap(({ edits }) => ["--what-if", edits]));
});

test("a wait is explained in Slurm's reasons, and played back", async ({ page }) => {
  await openCluster(page);
  const [headings, ...rows] = (await download(page, "Jobs CSV")).trim().split("\n").map((line) => line.split(","));
  const waited = (row) => Number(row[headings.indexOf("waiting_time")]);
  const longest = rows.reduce((one, other) => (waited(other) > waited(one) ? other : one));
  await typeIn(field(page, "Find a job"), longest[headings.indexOf("job_id")]);
  await press(view(page), "Why did it wait?");
  await expect(card(page, "Reasons over time")).toContainText(/Priority|Resources|Dependency|Limit/);
  await expect(card(page, "Parts of its priority")).toContainText("Fair share");
  await press(view(page), "Replay its start");
  await expect(view(page).locator(".sentence")).toContainText(`${longest[headings.indexOf("job_id")]} starts`);

  for (const colouring of ["account", "QOS", "GPUs"]) {
    await view(page).getByLabel("Colour", { exact: true }).selectOption(`Colour by ${colouring}`);
    await settled(page);
  }
});

test("the example is forecast from its longest queue, for one user", async ({ page }) => {
  await openCluster(page);
  await startForecast(page);
  const at = await field(page, "Look ahead from").inputValue();
  const all = await expectSameReplay(page, "--forecast", "--samples=12", "--at", at);
  const { user } = all.forecast[0];
  await typeIn(field(page, "Only users"), user);
  const own = await expectSameReplay(page, "--forecast", "--samples=12", "--at", at, "--user", user);
  expect(own.forecast.length).toBeLessThan(all.forecast.length);
  await expect(card(page, "Forecast").locator("tbody th")).toHaveText(own.forecast.map((job) => job.job_id));
});

test("a sweep of a key in Slurm's words gives the command line's results", async ({ page }) => {
  await openCluster(page);
  await press(view(page), "Sweep these settings");
  await expect(field(page, "Setting")).toHaveValue("PriorityWeightFairshare");
  await expect(view(page).locator(".headline").getByText(/^\d+ runs$/)).toBeVisible();
  await settled(page);
  const out = test.info().outputPath("out");
  gridloom("run", scratchFile("study.toml", await download(page, "Save")), "--out", out);
  expect(await download(page, "results.csv")).toBe(readFileSync(`${out}/results.csv`, "utf8"));
});

for (const [colorScheme, width] of [["light", 1440], ["dark", 390]]) {
  test(`guesses, a what-if, a forecast and a reason are accessible, ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await openCluster(page);
    await drop(page, DUMP);
    await typeIn(field(page, "New what-if"), "bf_window=60");
    await expect(card(page, "What-if 1")).toBeVisible();
    await startForecast(page);
    await typeIn(field(page, "Find a job"), await card(page, "Forecast").locator("tbody th").last().textContent());
    await press(view(page), "Why did it wait?");
    await expect(card(page, "Reasons over time")).toBeVisible();
    await page.setViewportSize({ width, height: 900 });
    await settled(page);
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    const { violations } = await new AxeBuilder({ page }).analyze();
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`)).toEqual([]);
  });
}
