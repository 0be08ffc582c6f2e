import { cpSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { drop, expect, expectSameRuns, gridloom, logCase, openTrace, openView, saveData, scratchFile, settled, swf, test as base, typeIn } from "./fixtures.js";
import { DIST, startHost } from "./host.js";

const test = base.extend({
  maxAge: [0, { option: true }],
  host: async ({ maxAge }, use) => {
    const host = await startHost({ maxAge });
    await use(host);
    await host.stop();
  },
});

/** This needs the light and the full worker, a pool and the manual. */
async function doesTheMainJob(page) {
  await settled(page);
  const log = scratchFile("log.swf", swf(4, [[0, 4, 100, 100], [40, 4, 100, 120]]));
  await openTrace(page, log);
  await expectSameRuns(page, gridloom("simulate", log));
  await openView(page, "Studies");
  await expect(page.locator(".headline:visible").getByText(/^[\d,]+ runs$/)).toBeVisible();
  await page.getByRole("link", { name: "Manual", exact: true }).click();
  await expect(page.getByRole("dialog").getByRole("heading", { name: "The page", exact: true })).toBeVisible();
}

async function readsParquet(page) {
  await page.keyboard.press("Escape");
  await openView(page, "Grid");
  await page.locator(".drop-zone:visible input").setInputFiles(logCase("jobs.parquet"));
  await expect(page.locator(".headline:visible")).toContainText(/jobs\.parquet.*3 jobs/);
}

/** Returns a page whose service worker has kept the site. */
async function firstVisit(context, host) {
  const page = await context.newPage();
  await page.goto(host.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return page;
}

async function newerBuildIsKept(page) {
  const isWaiting = async () => Boolean((await (await navigator.serviceWorker.ready).update()).waiting);
  await expect.poll(() => page.evaluate(isWaiting)).toBe(true);
}

test("the first view needs at most 1.25 MB gzipped", async ({ browser, baseURL }) => {
  const context = await browser.newContext({ serviceWorkers: "block" });
  await saveData(context);
  const page = await context.newPage();
  const names = new Set();
  context.on("request", (request) => names.add(request.url().slice(baseURL.length) || "index.html"));
  await page.goto(baseURL);
  await settled(page);
  expect([...names].filter((name) => name.endsWith(".wasm"))).toHaveLength(1);
  expect([...names].filter((name) => name.endsWith(".html"))).toEqual(["index.html"]);
  const bytes = [...names].reduce((sum, name) => sum + gzipSync(readFileSync(DIST + name), { level: 9 }).length, 0);
  console.log(`The first view is ${bytes} bytes gzipped.`);
  expect(bytes).toBeLessThanOrEqual(1_250_000);
});

test("the unpacked archive updates cleanly, and then works with its server gone", async ({ context, host }) => {
  let page = await firstVisit(context, host);
  host.publishNewerBuild();
  await page.reload();
  await expect(page).toHaveTitle("Newer");
  await newerBuildIsKept(page);
  await host.stop();

  await expect(async () => {
    await page.close();
    page = await context.newPage();
    await page.goto(host.url);
    expect(await page.evaluate(() => caches.keys())).toEqual([expect.stringContaining("newer")]);
  }).toPass();
  await expect(page).toHaveTitle("Newer");
  await doesTheMainJob(page);
});

test("a newer page finds its own files offline, while the older service worker still serves it", async ({ context, host }) => {
  const page = await firstVisit(context, host);
  host.publishNewerBuild();
  await page.reload();
  await newerBuildIsKept(page);
  await host.stop();

  await doesTheMainJob(page);
  await page.reload();
  await expect(page).toHaveTitle("Newer");
  expect(await page.evaluate(() => caches.keys())).toHaveLength(2);
});

for (const [fault, respond] of [
  ["answers 503", (response) => response.writeHead(503).end("Try again later")],
  ["never answers", () => {}],
  ["hangs in mid-answer", (response) => response.writeHead(200, { "content-type": "text/html" }).write("<!doctype html>")],
]) {
  test(`the kept copy opens when the host ${fault}`, async ({ context, host }) => {
    await (await firstVisit(context, host)).close();
    host.failWith(respond);
    const page = await context.newPage();
    await page.goto(host.url);
    await doesTheMainJob(page);
  });
}

test.describe("on a host that lets browsers cache for ten minutes", () => {
  test.use({ maxAge: 600 });

  test("the next visit shows a newer build", async ({ context, host }) => {
    await (await firstVisit(context, host)).close();
    host.publishNewerBuild();
    const page = await context.newPage();
    await page.goto(host.url);
    await expect(page).toHaveTitle("Newer");
    await doesTheMainJob(page);
  });

  // Each context is a private window, whose cache has no room for a worker's code.
  test("a private window's workers all start, from one download of their code", async ({ browser, host }) => {
    const page = await browser.newPage({ serviceWorkers: "block" });
    const downloads = [];
    page.context().on("request", (request) => request.url().endsWith("full_bg.wasm") && downloads.push(request));
    await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 4 }));
    await page.goto(host.url);
    await doesTheMainJob(page);
    expect(downloads).toHaveLength(1);
    await page.close();
  });
});

test("a worker's code that cannot be loaded gets a message, and is loaded for the next file", async ({ browser, baseURL }) => {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await saveData(page);
  await page.route("**/full_bg.wasm", (route) => route.fulfill({ status: 503 }));
  await page.goto(baseURL);
  await settled(page);
  const log = scratchFile("log.swf", swf(4, [[0, 4, 100, 100]]));
  await drop(page, log);
  await expect(page.getByRole("alert")).toContainText("could not start");

  await page.unrouteAll();
  await openTrace(page, log);
  await expectSameRuns(page, gridloom("simulate", log));
  await page.close();
});

test("gridloom.html runs from disk, with nothing beside it", async ({ context }) => {
  const page = await context.newPage();
  const path = test.info().outputPath("gridloom.html");
  const faults = [];
  cpSync(`${DIST}gridloom.html`, path);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto(pathToFileURL(path).href);
  await doesTheMainJob(page);
  await readsParquet(page);
  expect(faults).toEqual([]);
});

test("Parquet is read offline, though the first visit opened none", async ({ context, host }) => {
  const page = await firstVisit(context, host);
  await host.stop();
  await readsParquet(page);
});

test("a host on plain http works, without a service worker or a clipboard", async ({ playwright, launchOptions, host }) => {
  // Browsers trust loopback as they trust https, so the host goes by a name that only this browser knows.
  const args = ["--host-resolver-rules=MAP gridloom.test 127.0.0.1", "--no-proxy-server"];
  const browser = await playwright.chromium.launch({ ...launchOptions, args });
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.goto(host.url.replace("127.0.0.1", "gridloom.test"));
  expect(await page.evaluate(() => ["serviceWorker" in navigator, "clipboard" in navigator])).toEqual([false, false]);

  await settled(page);
  await typeIn(page.getByLabel("Processors of site 0"), "40");
  const report = gridloom("simulate", "--sites=40,32,16");
  await expectSameRuns(page, report);
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.getByRole("alert")).toContainText("would not copy it");
  const colleague = await browser.newPage();
  await colleague.goto(await page.getByLabel("Link", { exact: true }).inputValue());
  await expectSameRuns(colleague, report);

  await doesTheMainJob(page);
  expect(faults).toEqual([]);
  await browser.close();
});
