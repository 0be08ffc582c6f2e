import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, expectSameRuns, gridloom, openTrace, openView, scratchFile, settled, swf, test } from "./fixtures.js";

const DIST = fileURLToPath(new URL("../../dist/", import.meta.url));
const VIEWS = ["Grid", "Optimise", "Federation", "Workflow", "Market", "Studies"];

async function doesTheMainJob(page) {
  await settled(page);
  const log = scratchFile("log.swf", swf(4, [[0, 4, 100, 100], [40, 4, 100, 120]]));
  await openTrace(page, log);
  await expectSameRuns(page, gridloom("simulate", log));
  await openView(page, "Studies");
  await expect(page.getByText("240 runs", { exact: true })).toBeVisible();
}

/** Unpacks the site's archive, and serves it under a sub-path. */
async function servedArchive() {
  const folder = test.info().outputPath("site");
  mkdirSync(folder);
  execFileSync("tar", ["-xzf", `${DIST}gridloom-site.tar.gz`, "-C", folder]);
  const kinds = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".wasm": "application/wasm" };
  const server = createServer((request, response) => {
    const name = request.url.slice("/a/b/".length) || "index.html";
    response.writeHead(200, { "content-type": kinds[extname(name)] ?? "text/plain", connection: "close" });
    response.end(readFileSync(`${folder}/${name}`));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { folder, server, url: `http://127.0.0.1:${server.address().port}/a/b/` };
}

test("the first view needs at most 1 MB gzipped", async ({ browser, baseURL }) => {
  const context = await browser.newContext({ serviceWorkers: "block" });
  const [page, names] = [await context.newPage(), new Set()];
  context.on("request", (request) => names.add(request.url().slice(baseURL.length) || "index.html"));
  await page.goto(baseURL);
  await settled(page);
  expect([...names].filter((name) => name.endsWith(".wasm"))).toHaveLength(2);
  const bytes = [...names].reduce((sum, name) => sum + gzipSync(readFileSync(DIST + name), { level: 9 }).length, 0);
  console.log(`The first view is ${bytes} bytes gzipped.`);
  expect(bytes).toBeLessThanOrEqual(1_000_000);
});

test("the unpacked archive updates cleanly, and then works with its server gone", async ({ browser }) => {
  const [{ folder, server, url }, context] = [await servedArchive(), await browser.newContext()];
  let page = await context.newPage();
  await page.goto(url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  const edit = (name, from, to) => writeFileSync(`${folder}/${name}`, readFileSync(`${folder}/${name}`, "utf8").replace(from, to));
  edit("index.html", "<title>Gridloom", "<title>Newer");
  edit("offline.js", 'BUILD = "', 'BUILD = "newer');
  await page.reload();
  await expect(page).toHaveTitle("Newer");
  await expect.poll(() => page.evaluate(async () => Boolean((await (await navigator.serviceWorker.ready).update()).waiting))).toBe(true);
  await page.close();

  server.closeAllConnections();
  await new Promise((resolve) => server.close(resolve));
  await expect(async () => {
    await page.close();
    page = await context.newPage();
    await page.goto(url);
    expect(await page.evaluate(() => caches.keys())).toEqual([expect.stringContaining("newer")]);
  }).toPass();
  await expect(page).toHaveTitle("Newer");
  await doesTheMainJob(page);
});

test("gridloom.html runs from disk, with nothing beside it", async ({ browser }) => {
  const [page, path, faults] = [await browser.newPage(), test.info().outputPath("gridloom.html"), []];
  cpSync(`${DIST}gridloom.html`, path);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto(pathToFileURL(path).href);
  await doesTheMainJob(page);
  expect(faults).toEqual([]);
});

for (const [colorScheme, width] of [["light", 1440], ["dark", 390]]) {
  test(`every view is accessible and fits, ${colorScheme} and ${width} pixels wide`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await page.getByLabel("Find a job").fill("300");
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Why did it wait?" }).click();
    await page.getByRole("button", { name: "Replay its start" }).click();
    for (const name of VIEWS) {
      await openView(page, name);
      await settled(page);
      await expect(page.locator(".stale:visible")).toHaveCount(0);
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      expect.soft(serious.map(({ id, nodes }) => `${name}, ${id}: ${nodes[0].html.slice(0, 200)}`)).toEqual([]);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), name).toBeLessThanOrEqual(width);
    }
  });
}
