import { expect, expectSameRuns, gridloom, settled, test } from "./fixtures.js";

async function typedExample(page) {
  await page.goto("./#/lesson/backfill");
  await expect(page.getByRole("heading", { name: "Typed jobs" })).toBeVisible();
  await settled(page);
}

test("a job is found by its id, and its wait is explained", async ({ page }) => {
  await page.getByRole("radio", { name: "Min_LB-EASY" }).check();
  await page.getByLabel("Find a job").fill("300");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Why did it wait?" }).click();
  const why = gridloom("simulate", "--explain=300");
  await expect(page.locator(".why li")).toHaveText(why.sentences);
  await expect(page.locator(".why td")).toHaveText(why.scores.map((score) => score.text));
  await page.getByRole("button", { name: "Replay its start" }).click();
  await expect(page.locator(".sentence")).toHaveText(why.sentences.at(-1));
  await page.getByLabel("Find a job").fill("nobody");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("No job");
});

test("of two jobs with one id, the page asks which", async ({ page }) => {
  await typedExample(page);
  await page.getByLabel("Table of jobs").fill("id,submit,runtime,procs\nA,0,60,2\nA,10,30,3\n");
  await expect(page.getByText("2 jobs completed")).toBeVisible();
  await settled(page);
  await page.getByLabel("Find a job").fill("A");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("A#1 (line 2), A#2 (line 3)");
  await page.getByLabel("Find a job").fill("A#2");
  await page.keyboard.press("Enter");
  await expect(page.locator(".chart-footer")).toContainText(/Processors\s*3/);
});

test("run times are cut to their estimates on request", async ({ page }) => {
  await typedExample(page);
  await page.getByLabel("Table of jobs").fill("submit,runtime,procs,estimate\n0,100,2,40\n");
  const makespan = page.locator('td[data-metric="makespan"]').first();
  await expect(makespan).toHaveAttribute("data-value", "100");
  await expect(page.getByText("Run times pass the estimates")).toBeVisible();
  await page.getByLabel("Cut run times to limits").check();
  await expect(makespan).toHaveAttribute("data-value", "40");
  await expect(page.getByText("Run times pass the estimates")).toBeHidden();
});

test("playback steps, steps back, scrubs and plays", async ({ page }) => {
  await typedExample(page);
  const [events, sentence] = [gridloom("simulate", "--example=typed", "--events=15"), page.locator(".sentence")];
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  await press("Playback");
  await press("Step");
  await expect(sentence).toHaveText(events[1]);
  await page.getByLabel("Event", { exact: true }).fill("3");
  await press("Step back");
  await expect(sentence).toHaveText(events[2]);
  await expect(page.getByText("Job B has its reservation at 40 min, with 2 extra processors.")).toBeVisible();
  await press("Play");
  await expect(sentence).toHaveText(events[4]);
});

test("two runs share one time axis, with the jobs that lost most", async ({ page }) => {
  await typedExample(page);
  await page.getByLabel("Second run").selectOption("Beside FCFS");
  await expect(page.getByRole("region", { name: "Lost most" }).locator("tbody th").first()).toHaveText("Job C");
  await page.locator("canvas").last().press("w");
  const spans = await page.locator("canvas").evaluateAll((all) => all.map(({ dataset }) => [dataset.from, dataset.to]));
  expect(spans[0]).toEqual(spans[1]);
  expect(Number(spans[0][0])).toBeGreaterThan(0);
  await page.locator(".minimap").click({ position: { x: 2, y: 10 } });
  await expect(page.locator("canvas").first()).toHaveAttribute("data-from", "0");
});

test("a selection has figures and a table", async ({ page }) => {
  await typedExample(page);
  await page.locator("canvas").press("m");
  const selection = page.getByRole("region", { name: "Selection" });
  await expect(selection).toContainText(/Jobs started\s*5\s*Of those, backfilled\s*3/);
  await expect(selection.locator("tbody th")).toHaveText(["A", "C", "D", "E", "B"]);
});

test("a formula runs as on the command line, and its mistakes are flagged beside it", async ({ page }) => {
  await page.getByText("Your own formulas").click();
  await page.getByRole("button", { name: "Try this order" }).click();
  const field = page.getByLabel("Order of the queue");
  await field.fill("ln(estimat)");
  await expect(page.getByRole("alert")).toContainText("Did you mean estimate?");
  await field.fill("ln(estimate) - wait^0.3");
  const named = "--strategy=Min_LB-EASY,Min_LB-FCFS,Min_ST+EASY-EASY,Random-EASY";
  await expectSameRuns(page, gridloom("simulate", named, "--order=ln(estimate) - wait^0.3"));
});

test("each lesson opens on its own result", async ({ page }) => {
  for (let index = 0; index < 6; index++) {
    await page.getByText("Lessons", { exact: true }).click();
    const link = page.locator(".lessons a").nth(index);
    await link.click();
    await expect(page.locator(".lesson h2")).toHaveText(await link.textContent());
    await settled(page);
  }
});
