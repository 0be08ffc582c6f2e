import { AxeBuilder } from "@axe-core/playwright";
import { expect, openView, settled, test } from "./fixtures.js";

const VIEWS = ["Log", "Grid", "Optimise", "Federation", "Cluster", "Workflow", "Market", "Studies"];
// These are common screens, and both sides of each width at which the layout changes.
const WIDTHS = [320, 390, 599, 600, 759, 760, 950, 1024, 1279, 1280, 1440, 1600, 1920];

/** Lists what sticks out of the screen or its card, or is cut off. Wide tables, charts and code may scroll. */
function clipped(page) {
  return page.evaluate(() => {
    const faults = [];
    const screenWidth = document.documentElement.clientWidth;
    if (document.documentElement.scrollWidth > screenWidth) faults.push("the page scrolls sideways");
    for (const element of document.body.querySelectorAll("*")) {
      const isExempt = element.parentElement.closest(".table-frame, .figure-frame, pre, svg, select, .minimap");
      if (isExempt || element.closest(".hidden-label, .skip-links") || !element.checkVisibility()) continue;
      const box = element.getBoundingClientRect();
      const holder = element.parentElement.closest(".card, .section, .masthead nav, .manual article");
      const bounds = holder?.getBoundingClientRect() ?? { left: 0, right: screenWidth };
      const sticksOut = box.left < Math.max(bounds.left, 0) - 1 || box.right > Math.min(bounds.right, screenWidth) + 1;
      const isCut = element.matches("a, button, h1, h2, h3, p, nav") && element.scrollWidth > element.clientWidth + 1;
      if (box.width > 0 && (sticksOut || isCut)) faults.push(element.outerHTML.slice(0, 120));
    }
    return faults;
  });
}

async function expectNothingClipped(page) {
  for (const width of WIDTHS) {
    await page.setViewportSize({ width, height: 800 });
    const handle = page.locator(".sheet-handle[aria-expanded=false]:visible");
    if ((await handle.count()) > 0 && !(await page.getByRole("dialog").isVisible())) await handle.dispatchEvent("click");
    // Charts are drawn again a moment after their size changes.
    await expect.soft.poll(() => clipped(page), { message: `at ${width} px`, timeout: 10_000 }).toEqual([]);
  }
}

async function openPlayback(page) {
  await page.getByLabel("Find a job").pressSequentially("300\n");
  await page.getByRole("button", { name: "Why did it wait?" }).click();
  await page.getByRole("button", { name: "Replay its start" }).click();
}

for (const name of VIEWS) {
  test(`nothing in ${name} is clipped from 320 to 1,920 px`, async ({ page }) => {
    if (name === "Grid") await openPlayback(page);
    else await openView(page, name);
    await settled(page);
    await page.locator(".view:visible details").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
    await expectNothingClipped(page);
  });
}

test("a lesson, the Lessons menu and the manual fit every width", async ({ page }) => {
  await page.getByRole("link", { name: "Take a lesson" }).click();
  await expect(page.locator(".lesson")).toBeVisible();
  await settled(page);
  await page.getByText("Lessons", { exact: true }).click();
  await expectNothingClipped(page);
  await expect(page.locator(".lessons ol")).toBeVisible();
  await page.getByRole("link", { name: "Manual", exact: true }).click();
  await page.getByRole("dialog").getByRole("link", { name: "Scheduling on a grid" }).click();
  await expectNothingClipped(page);
});

test("the navigation has room for two more views", async ({ page }) => {
  const views = page.getByRole("navigation", { name: "Views" });
  await views.evaluate((nav) => nav.insertAdjacentHTML("beforeend", '<a href="#">Data centre</a><a href="#">Forecasting</a>'));
  await expectNothingClipped(page);
  for (const width of WIDTHS) {
    await page.setViewportSize({ width, height: 800 });
    await page.evaluate(() => scrollTo(0, 0));
    await expect(views.getByRole("link")).toHaveCount(VIEWS.length + 2);
    for (const tab of await views.getByRole("link").all()) await expect(tab).toBeInViewport({ ratio: 0.99 });
    // Where the masthead stays on screen, the settings must begin exactly below it.
    const overlap = await page.evaluate(() => {
      const masthead = document.querySelector(".masthead");
      const settingsTop = parseFloat(getComputedStyle(document.querySelector(".settings")).top);
      return getComputedStyle(masthead).position === "sticky" ? masthead.offsetHeight - settingsTop : 0;
    });
    expect(overlap, `at ${width} px`).toBe(0);
  }
});

test("on a phone, a slider and the figures that it moves are on screen together", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto("./#/lesson/market");
  const slider = page.getByLabel("Slide the deadline");
  const row = page.locator(".view:visible [aria-label=Strategies] tbody tr").first();
  await expect(page.locator(".lesson")).toBeVisible();
  await settled(page);
  await page.getByRole("button", { name: "Settings", exact: true }).click();
  const before = await row.textContent();
  await slider.press("Home");
  await expect(row).not.toHaveText(before);

  await expect(slider).toBeInViewport({ ratio: 1 });
  const rowBox = await row.boundingBox();
  const sheetBox = await page.getByRole("complementary", { name: "Settings" }).boundingBox();
  expect(rowBox.y).toBeGreaterThanOrEqual(0);
  expect(rowBox.y + rowBox.height).toBeLessThanOrEqual(sheetBox.y);
});

for (const [colorScheme, width] of [["light", 1440], ["dark", 390]]) {
  test(`every view and the manual are accessible, ${colorScheme} and ${width} pixels wide`, async ({ page }) => {
    test.slow();
    async function expectNoSeriousFinding(place) {
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      expect.soft(serious.map(({ id, nodes }) => `${place}, ${id}: ${nodes[0].html.slice(0, 200)}`)).toEqual([]);
    }
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await openPlayback(page);
    for (const name of VIEWS) {
      await openView(page, name);
      await settled(page);
      await expect(page.locator(".stale:visible")).toHaveCount(0);
      if (width < 760) await page.getByRole("button", { name: "Settings", exact: true }).click();
      await expectNoSeriousFinding(name);
    }
    await page.getByRole("link", { name: "Manual", exact: true }).click();
    await expect(page.getByRole("article")).toBeVisible();
    await expectNoSeriousFinding("The manual");
  });
}
