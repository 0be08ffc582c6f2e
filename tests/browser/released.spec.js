// The links and the browser storage that a release wrote must open with that release's figures.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { download, drop, expect, settled, test } from "./fixtures.js";

const path = (name) => fileURLToPath(new URL(`../released/0c2a3d8/${name}`, import.meta.url));
const read = (name) => readFileSync(path(name), "utf8");
const stored = JSON.parse(read("page/stored.json"));

const ways = {
  link: async (page, { link }) => {
    await page.goto("about:blank");
    await page.goto(`./${link}`);
  },
  storage: async (page, { link, storage }) => {
    await page.evaluate((items) => Object.assign(localStorage, items), storage);
    await page.goto("about:blank");
    const [, view] = link.split("/");
    await page.goto(`./#/${view}`);
  },
};

// The stored command line's output for the same scenario has this name.
const outputs = {
  grid: "grid",
  outages: "outages",
  optimize: "search",
  federation: "federation",
  workflow: "workflow",
  market: "market",
};

for (const [way, open] of Object.entries(ways)) {
  for (const [name, output] of Object.entries(outputs)) {
    test(`a released ${way} gives its figures: ${name}`, async ({ page }) => {
      const { runs } = JSON.parse(read(`outputs/${output}/stdout.json`));
      // A replay under faults is asked for apart from the scenario.
      runs.forEach((run) => delete run.replay);
      await open(page, stored[name]);
      await settled(page);
      expect(JSON.parse(await download(page, "JSON")).runs).toMatchObject(runs);
    });
  }

  test(`a released ${way} gives its figures: study`, async ({ page }) => {
    await open(page, stored.study);
    await expect(page.getByRole("status")).toContainText("This scenario runs on log.swf");
    await drop(page, path("inputs/log.swf"));
    await settled(page);
    const [headings, ...rows] = read("journal/summary.csv").trim().split("\n");
    const today = (await download(page, "summary.csv")).trim().split("\n");
    expect(today).toEqual(expect.arrayContaining([headings, ...rows]));
  });
}
