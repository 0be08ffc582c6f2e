// Each test performs a lesson's steps, and builds its sentences from what is then on screen.
import { download, expect, settled, test, typeIn } from "./fixtures.js";

const view = (page) => page.locator(".view:visible");
const press = (page, name) => view(page).getByRole("button", { name, exact: true }).click();
const cell = (page, strategy, metric) => view(page).locator(`[data-strategy="${strategy}"] [data-metric=${metric}]`);
const shown = (...place) => cell(...place).textContent();
const value = async (...place) => Number(await cell(...place).getAttribute("data-value"));
const percent = (share) => `${Math.round(100 * share)}%`;

/** Opens a lesson. Its `says` checks a phrase of the explanation, and `isCovered` that no figure is left unchecked. */
async function openLesson(page, slug, headline) {
  await page.goto(`./#/lesson/${slug}`);
  await expect(view(page).locator(".headline")).toContainText(headline);
  await settled(page);
  const lesson = page.getByRole("region", { name: "Lesson", exact: true });
  await lesson.getByText("Show the explanation").press("Enter");
  const steps = await lesson.getByRole("listitem").allTextContents();
  let unchecked = await lesson.locator("details").textContent();
  return {
    /** Checks that the step of this number tells the student to use these names and values. */
    step: (number, ...words) => words.forEach((word) => expect(steps[number - 1]).toContain(word)),
    says: (phrase) => {
      expect(unchecked).toContain(phrase);
      unchecked = unchecked.replace(phrase, "");
    },
    isCovered: () => expect(unchecked).not.toMatch(/\d/),
  };
}

/** Performs an action that starts a run, and waits for that run's result. */
async function rerun(page, action) {
  const results = view(page).locator(".outcome");
  const before = await results.locator(".headline, table").allTextContents();
  await action();
  await expect.poll(() => results.locator(".headline, table").allTextContents()).not.toEqual(before);
  await settled(page);
}

const type = (page, label, text) => typeIn(view(page).getByRole("textbox", { name: label, exact: true }), text);
const set = (page, label, text) => rerun(page, () => type(page, label, text));

async function pick(page, name) {
  await view(page).getByRole("radio", { name, exact: true }).check();
  await expect(view(page).getByRole("region", { name: "Schedule" }).locator("header")).toContainText(name);
  await settled(page);
}

/** Steps through playback from its first event until a job starts. Returns all that it said. */
async function stepUntilStart(page, job) {
  const sentence = page.locator(".sentence");
  await expect(page.getByText(/^Event 1 of/)).toBeVisible();
  const sentences = [await sentence.textContent()];
  while (!sentences.at(-1).includes(`job ${job} starts`)) {
    await press(page, "Step");
    await expect(sentence).not.toHaveText(sentences.at(-1));
    sentences.push(await sentence.textContent());
  }
  return { story: sentences.join("\n"), start: sentences.at(-1).match(/^At (.*?),/)[1] };
}

test("why backfill", async ({ page }) => {
  const lesson = await openLesson(page, "backfill", "Typed jobs");
  lesson.step(1, "EASY", "Playback", "Step");
  await pick(page, "EASY");
  await press(page, "Playback");
  const easy = await stepUntilStart(page, "B");
  for (const job of "CE") expect(easy.story).toMatch(new RegExp(`job ${job} starts.*backfilled, as it should end`));
  expect(easy.story).toMatch(/job D starts.*backfilled, as job B will leave 2 extra/);

  lesson.step(2, "FCFS");
  await pick(page, "FCFS");
  const fcfs = await stepUntilStart(page, "B");
  expect(fcfs.start).toBe(easy.start);
  lesson.says(`B starts at ${easy.start} either way`);
  lesson.says(`falls from ${await shown(page, "FCFS", "mean_wait")} to ${await shown(page, "EASY", "mean_wait")}`);

  lesson.step(3, "25min", "35min");
  await rerun(page, async () => {
    const jobs = page.getByLabel("Table of jobs");
    await jobs.evaluate((area) => {
      const start = area.value.indexOf("25min");
      area.focus();
      area.setSelectionRange(start, start + 1);
    });
    await page.keyboard.type("3");
    await page.keyboard.press("Tab");
  });
  await pick(page, "EASY");
  lesson.says(`it waits until ${(await stepUntilStart(page, "C")).start},`);
  lesson.isCovered();
});

test("what wrong estimates cost", async ({ page }) => {
  const lesson = await openLesson(page, "estimates", "240 runs");
  const mean = async (name) => {
    const row = view(page).getByRole("row").filter({ has: page.getByText(name, { exact: true }) });
    return Number(await row.locator("[data-metric=mean_wait]").getAttribute("data-value"));
  };
  const change = async (policy) => (await mean(`${policy} · inflation 20`)) / (await mean(`${policy} · inflation 1`)) - 1;
  lesson.step(2, "SJF · inflation 1", "SJF · inflation 20");
  lesson.says(`its mean wait rises by ${percent(await change("SJF"))}`);

  lesson.step(3, "EASY", "SJBF", "FCFS");
  expect(await change("FCFS")).toBe(0);
  const changes = [await change("EASY"), await change("SJBF")];
  expect(Math.max(...changes)).toBeLessThan(0);
  lesson.says(`both move by less than ${Math.ceil(-100 * Math.min(...changes))}%`);
  expect(await mean("SJF · inflation 20")).toBeLessThan((await mean("FCFS · inflation 20")) / 2);
  lesson.isCovered();
});

test("choosing a broker", async ({ page }) => {
  const lesson = await openLesson(page, "brokers", "500 jobs");
  const wait = (broker) => value(page, `${broker}-EASY`, "mean_wait");
  lesson.step(1, "All brokers", "Mean wait");
  await rerun(page, () => press(page, "All brokers"));
  await press(page, "Mean wait");
  const describe = async (row) => {
    const broker = (await row.getAttribute("data-strategy")).replace("-EASY", "");
    return `${await row.locator("[data-metric=mean_wait]").textContent()} under ${broker}`;
  };
  const rows = view(page).locator("tr[data-strategy]");
  lesson.says(`runs from ${await describe(rows.first())} to ${await describe(rows.last())}`);
  expect(await wait("Min_LB")).toBeGreaterThan(await wait("Random"));

  lesson.step(2, "Min_LB-EASY", "188", "Find a job", "Why did it wait?");
  const waited = page.locator(".chart-footer dt", { hasText: "Waited" }).locator("+ dd");
  await pick(page, "Min_LB-EASY");
  await type(page, "Find a job", "188");
  await press(page, "Why did it wait?");
  await expect(page.locator(".why tbody tr")).toHaveCount(3);
  lesson.says(`Job 188 waits ${(await waited.textContent()).replace(/ [\d.]+ s$/, "")} under Min_LB`);

  lesson.step(3, "Min_ST-EASY");
  await pick(page, "Min_ST-EASY");
  await type(page, "Find a job", "188");
  await expect(waited).toHaveText("0 s");

  lesson.step(4, "Seed to 2");
  await set(page, "Seed", "2");
  expect(await wait("Min_LB")).toBeLessThan(await wait("Random"));
  lesson.isCovered();
});

test("how a genetic algorithm searches", async ({ page }) => {
  const lesson = await openLesson(page, "genetic", "40 jobs");
  const owa = view(page).locator("[data-metric=owa]");
  const evaluations = async () => (await view(page).getByText(/^After .* evaluations/).textContent()).split(" ")[1];
  const values = await owa.evaluateAll((cells) => cells.map(({ dataset }) => Number(dataset.value)));
  expect(values[0]).toBeLessThan(Math.min(...values.slice(1)));
  lesson.says(`an OWA of ${await owa.first().textContent()},`);
  const usualEvaluations = await evaluations();
  const worseWith = async (label, text) => {
    await set(page, label, text);
    expect(Number(await owa.first().getAttribute("data-value"))).toBeGreaterThan(values[0]);
    return owa.first().textContent();
  };

  lesson.step(2, "Genetic algorithm", "Tournament to 1");
  await expect(view(page).getByLabel("Patience")).toHaveValue("10");
  lesson.says(`Without that, it ends at ${await worseWith("Tournament", "1")}.`);

  lesson.step(3, "Calib_GA", "Crossover rate to 0");
  await rerun(page, () => press(page, "Calib_GA"));
  lesson.says(`and ends at ${await worseWith("Crossover rate", "0")} too`);

  lesson.step(4, "Population to 10");
  await rerun(page, () => press(page, "Calib_GA"));
  const ofTen = await worseWith("Population", "10");
  lesson.says(`after ${await evaluations()} evaluations in place of ${usualEvaluations}, at ${ofTen}.`);
  lesson.isCovered();
});

/** Moves the pointer over a workflow's schedule until it is on a task, and clicks there. */
async function clickATask(page) {
  const schedule = view(page).getByRole("region", { name: "Schedule" });
  const canvas = schedule.locator("canvas");
  const { width, height } = await canvas.boundingBox();
  for (let y = 20; y < height; y += 8) {
    const position = { x: width * 0.4, y };
    await canvas.hover({ position });
    const [label] = await schedule.locator(".tooltip").allTextContents();
    if (/^Task \S+ on node/.test(label)) return canvas.click({ position });
  }
  throw new Error("The schedule shows no task.");
}

test("what replicas buy", async ({ page }) => {
  const lesson = await openLesson(page, "replicas", "10 tasks");
  const overHeft = async (metric) => (await value(page, "assured", metric)) / (await value(page, "heft", metric));
  const excess = async (name) => (await value(page, name, "formula")) - (await value(page, name, "simulated"));
  const reached = () => value(page, "assured", "simulated");
  lesson.step(1, "heft", "assured");
  lesson.says(`succeeds in ${percent(await value(page, "heft", "simulated"))} of the trials`);
  expect(await reached()).toBeGreaterThan(0.9);
  lesson.says(`To reach 0.9, assured uses ${(await overHeft("compute_use")).toFixed(1)} times as much`);

  lesson.step(2, "heft", "Click to kill");
  await pick(page, "heft");
  await press(page, "Click to kill");
  await clickATask(page);
  await expect(view(page)).toContainText("The workflow fails: 1 fault");

  lesson.step(3, "Repair all", "ftsa");
  await press(page, "Repair all");
  await pick(page, "ftsa");
  await clickATask(page);
  await expect(view(page)).toContainText("The workflow survives: 1 fault");

  lesson.step(4, "Target R to 0.99");
  await set(page, "Target R", "0.99");
  await expect.poll(reached).toBeGreaterThan(0.99);
  lesson.says(`To reach 0.99 it uses ${(await overHeft("compute_use")).toFixed(1)} times as much`);
  lesson.says(`takes ${percent((await overHeft("makespan")) - 1)} longer`);
  expect(await excess("heft")).toBeLessThan(-0.1);
  expect(await excess("ramd")).toBeGreaterThan(0.02);
  lesson.isCovered();
});

test("deadline against budget", async ({ page }) => {
  const lesson = await openLesson(page, "market", "budget of 17,000");
  const [done, cost] = ["completed", "cost"].map((metric) => () => shown(page, "most-done", metric));
  const headline = view(page).locator(".headline");
  const setLimit = async (label, text, summary) => {
    await set(page, label, text);
    await expect(headline).toContainText(summary);
  };
  await expect(headline).toContainText("200 tasks");
  lesson.says(`with ${await done()} of the 200 tasks done`);
  lesson.step(1, "Budget, to 34000");
  await setLimit("Budget", "34000", "34,000");
  expect(await done()).toBe("200");
  lesson.says(`gets them all done, for ${await cost()}.`);

  lesson.step(2, "Deadline to 1min");
  await setLimit("Deadline", "1min", "within 1 min and");
  const outOfTime = `Only ${await done()} are done, for ${await cost()},`;
  lesson.says(outOfTime);

  lesson.step(3, "Budget to 100000");
  await setLimit("Budget", "100000", "100,000");
  expect(`Only ${await done()} are done, for ${await cost()},`).toBe(outOfTime);
  await expect(headline).toContainText(`At most ${await done()} can be done`);

  lesson.step(4, "Deadline to 1h");
  await setLimit("Deadline", "1h", "within 1 h");
  expect(await done()).toBe("200");
  lesson.says(`for only ${await cost()}.`);
  lesson.isCovered();
});

test("what fair share does", async ({ page }) => {
  const lesson = await openLesson(page, "fair-share", "fair-share");
  const analysis = async () => JSON.parse(await download(page, "JSON")).cluster;
  const byAccount = (breakdowns) => breakdowns.find(({ by }) => by === "account").groups;
  const ranked = (groups, wait) => groups.toSorted((one, other) => wait(one) - wait(other)).map(({ name }) => name);

  // The question says that a3, which owns a tenth, uses over twice that.
  const [headings, ...jobs] = (await download(page, "Jobs CSV")).trim().split("\n").map((line) => line.split(","));
  const of = (job, heading) => job[headings.indexOf(heading)];
  const use = { a1: 0, a2: 0, a3: 0 };
  const ACCOUNTS = { u1: "a1", u2: "a1", u3: "a2", u4: "a2", u5: "a3", u6: "a3" };
  for (const job of jobs) use[ACCOUNTS[of(job, "user")]] += of(job, "requested_number_of_resources") * of(job, "execution_time");
  expect(use.a3 / (use.a1 + use.a2 + use.a3)).toBeGreaterThan(0.2);

  lesson.step(1, "How far to trust it", "account");
  const trust = view(page).getByRole("region", { name: "How far to trust it" });
  await expect(trust.getByRole("table", { name: "Mean wait by account" })).toContainText("a3");
  const accounts = byAccount((await analysis()).waits);
  expect(ranked(accounts, ({ waits }) => waits.simulated.mean).at(-1)).toBe("a3");
  expect(ranked(accounts, ({ waits }) => waits.recorded).at(-1)).toBe("a3");
  lesson.says("the jobs of a3 go to the back of the queue, and wait longest");

  lesson.step(2, "What-if 1 turns fair share off");
  const off = view(page).getByRole("region", { name: "What-if 1" });
  await expect(off).toContainText("PriorityWeightFairshare=0");
  await expect(off.getByText("Who gains, by account")).toContainText("a3");
  await expect(off.getByText("Who loses, by account")).toContainText(/a[12] \(.*?\), a[12]/);
  lesson.says("a3 gains, and both other accounts lose");
  await expect(off).toContainText("The mean wait rises");
  await expect(off.getByRole("row", { name: /^Longest wait/ }).getByRole("cell").last()).toHaveText(/^−.* to −/);
  lesson.says("The mean wait rises, but the longest wait falls");

  lesson.step(3, "Account=a3 Fairshare=1000");
  await set(page, "New what-if", "Account=a3 Fairshare=1000");
  const larger = byAccount((await analysis()).what_ifs[1].groups);
  expect(ranked(larger, ({ mean_wait }) => mean_wait.changed)[0]).toBe("a3");
  lesson.says("a3 waits least of all");
  lesson.isCovered();
});

test("the cost of cleaner power", async ({ page }) => {
  const lesson = await openLesson(page, "carbon", "240 jobs");
  const [fastest, cleanest, patient] = ["Min_ST-EASY", "Min_CO2-EASY", "Min_CO2-patient"];
  const jobsAtCoal = async () => JSON.parse(await download(page, "JSON")).runs.map(({ sites }) => sites[0].jobs);
  const atCoal = await jobsAtCoal();
  lesson.step(1, fastest, cleanest);
  expect(atCoal[0]).toBeGreaterThan(200);
  lesson.says(`most jobs to Coal, and the grid emits ${await shown(page, fastest, "carbon_kg")}. Min_CO2`);
  lesson.says(`It emits ${await shown(page, cleanest, "carbon_kg")},`);
  expect(await value(page, cleanest, "energy_kwh")).toBeGreaterThan(await value(page, fastest, "energy_kwh"));
  lesson.says(`from ${await shown(page, fastest, "mean_turnaround")} to ${await shown(page, cleanest, "mean_turnaround")}.`);

  lesson.step(2, patient, "Carbon", "Power");
  await pick(page, patient);
  lesson.says(`down to ${await shown(page, patient, "carbon_kg")}, for a mean turnaround of ${await shown(page, patient, "mean_turnaround")}.`);

  lesson.step(3, "18h", "Hold up to");
  const makespan = await value(page, patient, "makespan");
  await set(page, "Hold up to", "18h");
  lesson.says(`rises again, to ${await shown(page, patient, "carbon_kg")}.`);
  expect((await jobsAtCoal())[2]).toBeGreaterThan(atCoal[2]);
  expect(await value(page, patient, "makespan")).toBeGreaterThan(makespan);
  lesson.isCovered();
});
