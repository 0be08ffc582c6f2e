// What matters most, in Firefox and in WebKit. `cargo xtask test other-browsers` runs this.
import { cpSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { test as base } from "@playwright/test";
import { expect, gridloom, scratchFile, swf } from "./fixtures.js";
import { DIST, startHost } from "./host.js";
import { BROWSERS, withBrowser } from "./webdriver.js";

// WebDriver spells the keys that have no letter as these characters.
const END = "\uE010";
const BACKSPACE = "\uE003";
const ENTER = "\uE007";
const ESCAPE = "\uE00C";

const test = base.extend({
  browserToDrive: ["", { option: true }],
  driven: async ({ browserToDrive }, use) => {
    await withBrowser(browserToDrive, async (browser) => {
      await use(browser);
      writeFileSync(test.info().outputPath("last-screen.png"), await browser.screenshot());
    });
  },
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  host: async ({}, use) => {
    const host = await startHost();
    await use(host);
    await host.stop();
  },
});

/** Each figure on screen must be the command line's, to the bit. */
async function expectSameRuns(browser, report) {
  const shownFigures = () =>
    [...document.querySelectorAll("tr[data-strategy] [data-metric]")].map((cell) => ({
      strategy: cell.closest("tr").dataset.strategy,
      metric: cell.dataset.metric,
      text: cell.dataset.value,
    }));
  await expect(async () => {
    const figures = await browser.evaluate(shownFigures);
    expect([...new Set(figures.map(({ strategy }) => strategy))]).toEqual(report.runs.map(({ strategy }) => strategy));
    for (const { strategy, metric, text } of figures) {
      const { metrics } = report.runs.find((run) => run.strategy === strategy);
      expect(text === "" ? null : Number(text), `${metric} of ${strategy}`).toBe(metrics[metric]);
    }
  }).toPass({ timeout: 60_000 });
  await browser.find("canvas[data-content=jobs]");
}

/** Runs a log, reads the manual, and runs a study on a pool of workers. */
async function doesTheMainJob(browser) {
  await browser.find("canvas[data-content=jobs]");
  const jobs = Array.from({ length: 200 }, (_, n) => [n * 90, 1 + ((n * 7) % 16), 50 + ((n * 13) % 900), 1000]);
  const log = scratchFile("log.swf", swf(16, jobs));
  await browser.type(".drop-zone input[type=file]", log);
  await expectSameRuns(browser, gridloom("simulate", log));

  await browser.click("[aria-label=Metrics] .help");
  await browser.type(".manual[open] article:not([hidden]) h2:focus", ESCAPE);
  await browser.find("[aria-label=Metrics] .help:focus");

  await browser.click("nav a[href^='#/studies']");
  await browser.find(".view:not([hidden]) main[aria-busy=false] .outcome:not(.stale) .figure svg");
}

for (const name of BROWSERS) {
  test.describe(name, () => {
    test.use({ browserToDrive: name });

    test("does the main job", async ({ driven, host }) => {
      await driven.open(host.url);
      await doesTheMainJob(driven);
    });

    test("opens a link with the figures of its sender", async ({ driven, host }) => {
      await driven.open(host.url);
      await driven.find("canvas[data-content=jobs]");
      await driven.type(".row.site .field:nth-child(2) input", `${END}${BACKSPACE}${BACKSPACE}40${ENTER}`);
      const report = gridloom("simulate", "--sites=40,32,16");
      await expectSameRuns(driven, report);

      // The same host under another name is another origin, so nothing that the browser has stored can help.
      const link = await driven.evaluate(() => location.href);
      await driven.open(link.replace("127.0.0.1", "localhost"));
      await expectSameRuns(driven, report);
    });

    test("does the main job with the host gone", async ({ driven, host }) => {
      await driven.open(host.url);
      await expect.poll(() => driven.evaluate(() => Boolean(navigator.serviceWorker.controller))).toBe(true);
      await host.stop();
      await driven.open(host.url);
      await doesTheMainJob(driven);
    });

    test("does the main job in gridloom.html, from disk", async ({ driven }) => {
      const path = test.info().outputPath("gridloom.html");
      cpSync(`${DIST}gridloom.html`, path);
      await driven.open(pathToFileURL(path).href);
      await doesTheMainJob(driven);
    });
  });
}
