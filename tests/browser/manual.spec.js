import { readdirSync, readFileSync } from "node:fs";
import { expect, openView, settled, test } from "./fixtures.js";

const DOCS = new URL("../../docs/", import.meta.url);

async function openManual(page) {
  await page.getByRole("link", { name: "Manual", exact: true }).click();
  const manual = page.getByRole("dialog", { name: "Manual" });
  await expect(manual.getByRole("article")).toBeVisible();
  return manual;
}

test("a panel's link opens its part, and Escape returns to the link, with the address unchanged", async ({ page }) => {
  const place = () => page.evaluate(() => [location.href, history.length]);
  const before = await place();
  const link = page.getByRole("region", { name: "Metrics" }).getByRole("link", { name: "Help" });
  const manual = page.getByRole("dialog", { name: "Manual" });
  const heading = manual.getByRole("heading", { name: "Metrics", exact: true });
  // The first time loads the manual, and the second finds it scrolled elsewhere.
  for (const open of [() => link.click(), () => link.press("Enter")]) {
    await open();
    await expect(heading).toBeFocused();
    await expect(heading).toBeInViewport();
    await manual.getByRole("article").evaluate((article) => article.scrollTo(0, 0));
    await page.keyboard.press("Escape");
    await expect(manual).toBeHidden();
    await expect(link).toBeFocused();
  }
  expect(await place()).toEqual(before);
});

test("the contents open every page of the docs but Development", async ({ page }) => {
  const manual = await openManual(page);
  const contents = manual.getByRole("navigation", { name: "Contents" });
  for (const name of readdirSync(DOCS).filter((name) => name.endsWith(".md") && name !== "development.md")) {
    const title = readFileSync(new URL(name, DOCS), "utf8").match(/^# (.*)/)[1];
    await contents.locator("> ul > li > a").getByText(title, { exact: true }).click();
    await expect(manual.getByRole("heading", { level: 1 })).toHaveText(title);
  }
  await expect(manual.getByText("Development", { exact: true })).toHaveCount(0);
  await manual.getByRole("button", { name: "Close the manual" }).click();
  await expect(manual).toBeHidden();
});

test("the manual has its picture, code and tables, and links between its pages", async ({ page }) => {
  const manual = await openManual(page);
  const address = page.url();
  const article = manual.getByRole("article");
  await manual.getByRole("navigation").getByRole("link", { name: "Gridloom", exact: true }).click();
  await expect.poll(() => article.getByRole("img").evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await expect(article.locator("pre").first()).toContainText("cargo xtask serve");
  await article.getByRole("table").getByRole("link", { name: "Optimising an allocation" }).click();
  await article.getByRole("link", { name: "brokers" }).first().click();
  await expect(article.getByRole("heading", { name: "Brokers" })).toBeInViewport();
  expect(page.url()).toBe(address);

  await page.mouse.click(50, 400);
  await expect(manual).toBeHidden();
});

test("every panel of every view links to a part that the manual has", async ({ page }) => {
  await openManual(page);
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Measure", exact: true }).click();
  await page.getByLabel("Second run").selectOption({ index: 1 });
  await expect(page.getByRole("region", { name: "Selection" })).toBeVisible();
  await expect(page.getByRole("region", { name: "Gained most" })).toBeVisible();

  const views = await page.getByRole("navigation", { name: "Views" }).getByRole("link").allTextContents();
  for (const name of views) {
    if (name !== "Grid") await openView(page, name);
    await settled(page);
    const panels = await page.locator(".view:visible :is(.card, .section)").evaluateAll((panels) =>
      panels.map((panel) => {
        const address = panel.querySelector(":scope > .help, :scope > header > .help")?.getAttribute("href");
        const leadsSomewhere = Boolean(address && document.getElementById(address.slice(1)));
        return { title: panel.querySelector("h2, h3").textContent, address, leadsSomewhere };
      }),
    );
    expect(panels.length, name).toBeGreaterThan(4);
    expect(panels.filter(({ leadsSomewhere }) => !leadsSomewhere), name).toEqual([]);
  }
});

test("a manual that cannot be loaded says so, and loads when it is next opened", async ({ browser, baseURL }) => {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.route("**/manual-*.html", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.goto(baseURL);
  await page.getByRole("link", { name: "Manual", exact: true }).click();
  await expect(page.getByRole("alert")).toContainText("The manual could not be loaded");
  await page.keyboard.press("Escape");
  await openManual(page);
  await page.close();
});
