// What the page does to make long runs shorter, and says when it cannot.
import { download, drop, expect, gridloom, scratchFile, settled, test } from "./fixtures.js";

/** Notes the kind of each reply from any worker, from the next load on. */
async function hearWorkers(page) {
  await page.addInitScript(() => {
    window.heard = [];
    window.Worker = class extends Worker {
      constructor(...settings) {
        super(...settings);
        this.addEventListener("message", ({ data }) => data?.[2] && window.heard.push(data[2]));
      }
    };
  });
  await page.reload();
  await settled(page);
}

test("a long run says so, names the cheaper ways, and can be cancelled", async ({ page }) => {
  await drop(page, scratchFile("deep.toml", `version = 1
strategies = ["Conservative"]
workload.generator.lublin = { jobs = 50000, arrival_rate = 9 }`));
  await expect(page.locator(".long-run")).toContainText(/a window of the jobs.*fewer reservations/);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText("The run was cancelled.")).toBeVisible();
  await expect(page.locator(".long-run")).toHaveCount(0);
});

test("other workers help a search, which gives the command line's result", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
  await hearWorkers(page);
  const scenario = scratchFile("search.toml", `version = 1
command = "optimize"
workload.generator.simple = { jobs = 600 }
grid.sites = [{ processors = 32 }, { processors = 32 }, { processors = 16 }, { processors = 16 }]
optimize = { evaluations = 5000, chains = 4 }`);
  await drop(page, scenario);
  await expect(page.getByText(/^After 5,000 evaluations/)).toBeVisible({ timeout: 90_000 });
  await settled(page);
  expect(await page.evaluate(() => window.heard.some((reply) => reply.Outcome))).toBe(true);
  const { optimization } = JSON.parse(await download(page, "JSON"));
  expect(optimization).toEqual(gridloom("optimize", "--scenario", scenario).optimization);
});

test.describe("while it is idle", () => {
  test.use({ warmsUp: true });

  test("the page replays a made-up log, and shows nothing of it", async ({ page }) => {
    await hearWorkers(page);
    const shown = await page.locator(".outcome:visible").textContent();
    await page.waitForFunction(() => window.heard.some((reply) => JSON.stringify(reply).includes("log.swf.gz")));
    await expect(page.locator(".outcome:visible")).toHaveText(shown);
    await expect.poll(() => page.workers().length).toBe(1);
  });
});
