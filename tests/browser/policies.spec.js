import { download, expect, expectSameRuns, gridloom, openTrace, scratchFile, settled, test, typeIn } from "./fixtures.js";

const field = (page, name) => page.getByRole("textbox", { name, exact: true });
const row = (page, strategy) => page.locator(`tr[data-strategy="${strategy}"]:visible`);

async function startFrom(page, preset) {
  await page.getByLabel("New policy").selectOption(preset);
  await settled(page);
}

async function expectSameAsCommandLine(page) {
  await settled(page);
  const scenario = await download(page, "Save");
  await expectSameRuns(page, gridloom("simulate", "--scenario", scratchFile("saved.toml", scenario)));
  return scenario;
}

test("a preset is edited, renamed and shared, and gives what the command line does", async ({ page, context }) => {
  await startFrom(page, "WFP3");
  await expect(field(page, "Order")).toHaveValue("-(wait / max(estimate, 1))^3 * width");
  await typeIn(field(page, "Order"), "if(wait > 3600, 0, estimate ** 2) + user_usage");
  await typeIn(page.getByLabel("Reservations"), "3");
  await page.getByLabel("Prediction", { exact: true }).selectOption("last-two");
  await typeIn(field(page, "Name"), "fair");
  await expect(row(page, "Min_LB-fair").or(row(page, "fair"))).toBeVisible();
  const scenario = await expectSameAsCommandLine(page);
  expect(scenario).toContain("[policies.fair]");
  expect(scenario).toContain("reservations = 3");

  const visitor = await (await context.browser().newContext()).newPage();
  await visitor.goto(page.url());
  await expect(field(visitor, "Order")).toHaveValue("if(wait > 3600, 0, estimate ** 2) + user_usage");
  await visitor.context().close();
});

test("a slip in a formula is marked at its place, and Back undoes it", async ({ page }) => {
  await startFrom(page, "SAF");
  await typeIn(field(page, "Order"), "estimate * widht + 1");
  await expect(page.locator(".formula mark")).toHaveText("widht");
  await expect(page.locator(".policy .mistake")).toContainText("Did you mean width?");
  await expect(page.locator(".outcome.stale:visible")).toBeVisible();
  await page.goBack();
  await expect(field(page, "Order")).toHaveValue("estimate * width");
  await settled(page);
});

test("a built-in name is refused, and removing a policy can be undone", async ({ page }) => {
  await startFrom(page, "SAF");
  await typeIn(field(page, "Name"), "easy");
  await expect(field(page, "Name")).toHaveAttribute("aria-invalid", "true");
  await typeIn(field(page, "Name"), "small");
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await expect(page.getByText("Removed small, and took it out of the strategies.")).toBeVisible();
  await page.getByRole("button", { name: "Undo" }).click();
  expect(await expectSameAsCommandLine(page)).toContain("[policies.small]");
});

const LEARNED = `id,submit,runtime,estimate,procs,user,Model (s)
A,0,100,4000,4,ann,90
B,0,200,4000,4,ann,150
C,500,1000,4000,4,ann,900
`;

test("a log's own column can be the prediction", async ({ page }) => {
  await openTrace(page, scratchFile("learned.csv", LEARNED));
  await startFrom(page, "EASY++");
  await page.getByLabel("Prediction", { exact: true }).selectOption("model_s");
  await expect.poll(() => download(page, "Save")).toContain('predict = "model_s"');
  await settled(page);
});

test("playback shows a belief being corrected", async ({ page }) => {
  await openTrace(page, scratchFile("learned.csv", LEARNED));
  await page.getByLabel("Local policy of strategy 1").selectOption("EASY++");
  await expect(row(page, "EASY++")).toBeVisible();
  await settled(page);
  await page.getByRole("button", { name: "Playback" }).click();
  const belief = page.getByRole("group", { name: "The prediction for job C" });
  await expect(async () => {
    await page.getByRole("button", { name: "Step", exact: true }).click();
    await expect(belief).toBeVisible({ timeout: 300 });
  }).toPass({ intervals: [0] });
  // The mean of 100 s and 200 s runs out, and the first step adds a minute.
  await expect(belief).toContainText("Was predicted: 2 min 30 s");
  await expect(belief).toContainText("Now predicted: 3 min 30 s");
});
