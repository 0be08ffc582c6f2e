import { readFileSync } from "node:fs";
import { drop, expect, expectSameRuns, gridloom, openTrace, scratchFile, settled, swf, test } from "./fixtures.js";

const firstSite = (page) => page.getByLabel("Processors of site 0");
const stored = (name) => readFileSync(new URL(`stored/${name}`, import.meta.url), "utf8").trim();

async function addressAfter(page, change) {
  await expect(page).toHaveURL(/#\/\w+\/1\./);
  const before = page.url();
  await change();
  await expect(page).not.toHaveURL(before);
  return page.url();
}

async function elsewhere(browser, link) {
  const page = await browser.newPage();
  await page.goto(link);
  return page;
}

test("a link carries typed jobs to another browser", async ({ page, browser }) => {
  const table = "id,submit,runtime,procs\nÅ,0,5,1\n";
  await page.getByRole("button", { name: "Type jobs" }).click();
  const link = await addressAfter(page, () => page.getByLabel("Table of jobs").fill(table));
  await expect((await elsewhere(browser, link)).getByLabel("Table of jobs")).toHaveValue(table);
});

test("a link asks for a file by its name", async ({ page, browser }) => {
  const log = scratchFile("mine.swf", swf(4, [[0, 4, 100, 100]]));
  const other = await elsewhere(browser, await addressAfter(page, () => openTrace(page, log)));
  await expect(other.getByRole("status")).toContainText("This scenario runs on mine.swf");
  await drop(other, log);
  await expectSameRuns(other, gridloom("simulate", log));
});

test("back and forward walk through the settings", async ({ page }) => {
  await addressAfter(page, () => firstSite(page).fill("40"));
  await firstSite(page).blur();
  await page.goBack();
  await expect(firstSite(page)).toHaveValue("48");
  await page.goForward();
  await expectSameRuns(page, gridloom("simulate", "--sites=40,32,16"));
});

test("work survives a reload, and a fresh visit", async ({ page }) => {
  await addressAfter(page, () => firstSite(page).fill("41"));
  await page.reload();
  await expect(firstSite(page)).toHaveValue("41");
  await page.goto("./");
  await expect(firstSite(page)).toHaveValue("41");
});

test("a damaged link gets a message and loses nothing", async ({ page }) => {
  const link = await addressAfter(page, () => firstSite(page).fill("42"));
  await page.goto("about:blank");
  await page.goto(link.slice(0, -9));
  await expect(page.getByRole("alert")).toContainText("damaged or cut short");
  await expect(firstSite(page)).toHaveValue("42");
});

test("full storage gets a message and loses nothing", async ({ page }) => {
  await page.evaluate(() => {
    localStorage.clear();
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await addressAfter(page, () => firstSite(page).fill("43"));
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await page.reload();
  await expect(firstSite(page)).toHaveValue("43");
});

test("version 1 of links and of storage opens whole", async ({ page, browser, baseURL }) => {
  const token = stored("token-v1.txt");
  await page.evaluate((token) => localStorage.setItem("gridloom.grid", token), token);
  await page.goto("./");
  for (const opened of [page, await elsewhere(browser, `${baseURL}#/grid/${token}`)]) {
    await settled(opened);
    await expectSameRuns(opened, gridloom("simulate", "--generate=lublin", "--count=50", "--sites=128,64", "--seed=7", "--strategy=SJBF"));
  }
});
