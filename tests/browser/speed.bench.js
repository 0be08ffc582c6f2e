// `cargo xtask bench page`. Each figure is a ratio of two things measured in this run.
import { execFileSync } from "node:child_process";
import { drop, expect, gridloom, openTrace, realData, settled, test } from "./fixtures.js";

const ROUNDS = 3;
/** For the browser to finish drawing and compiling. */
const QUIET_MILLIS = 1_500;
/** The page warms up while it is idle, and is given this long before a log is dropped. */
const IDLE_MILLIS = 2_000;
const BLUE = "swf/SDSC-BLUE-2000-4.2-cln.swf.gz";
const CTC = "swf/CTC-SP2-1996-3.1-cln.swf.gz";
const ROWS = [
  ["SDSC-BLUE under EASY", BLUE, "simulate"],
  ["SDSC-BLUE offline under EASY", BLUE, "simulate --offline"],
  ["SDSC-BLUE at twice its load under LSF", BLUE, "simulate --load=2 --strategy=LSF"],
  ["CTC-SP2 under Conservative", CTC, "simulate --strategy=Conservative"],
  ["Min_CT+EASY on 20,000 jobs", CTC, "simulate --offline --sites=grid1 --first=20000 --strategy=Min_CT-EASY"],
  ["Min_CT+FCFS on 70,000 jobs", CTC, "simulate --offline --sites=grid1 --first=70000 --strategy=Min_CT-FCFS"],
  ["The genetic algorithm", "days/day1.swf", "optimize --sites=ten-sites --method=ga --patience=1000 --evaluations=10000"],
  ["Fault-injection trials", null, "workflow --strategy=ftsa --trials=5000000"],
  ["A million generated jobs", null, "simulate --generate=lublin --count=1000000 --arrival-rate=0.5"],
];

function report(what, ratio, limit, basis) {
  console.log(`${ratio <= limit ? "met   " : "MISSED"} ${what}: ${ratio.toFixed(2)} (at most ${limit}). ${basis}`);
  expect.soft(ratio, what).toBeLessThanOrEqual(limit);
}

/** Notes how long a worker takes from a run's start to its report. */
function timeRuns() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    if (message instanceof WebAssembly.Module) window.latestModule = message;
    const [began, [, id, body]] = [performance.now(), Array.from(message)];
    if (body?.Start && !window.took) {
      this.addEventListener("message", ({ data }) => {
        if (data?.[1] === id && data[2].Report && !window.took) [window.took, window.request] = [performance.now() - began, message];
      });
    }
    post.call(this, message);
  };
}

/** A new worker has no data, but shares the machine code that the browser compiled during the first run. */
function repeatInNewWorker() {
  const worker = new Worker(document.querySelector("meta[name=gridloom-worker]").content);
  worker.postMessage(window.latestModule);
  return new Promise((resolve) => {
    let began;
    worker.addEventListener("message", ({ data }) => {
      if (data[2]?.Report) resolve(performance.now() - began);
      // A worker says that it is ready with a boolean, and every reply is an array.
      if (Array.isArray(data)) return;
      began = performance.now();
      worker.postMessage(window.request);
    });
  });
}

for (const [what, file, line] of ROWS) {
  test(what, async ({ browser }) => {
    const [args, scenario] = [[...line.split(" "), ...(file ? [realData(file)] : [])], test.info().outputPath("row.toml")];
    const rounds = [];
    gridloom(...args, "--save-scenario", scenario);
    for (let round = 0; round < ROUNDS; round++) {
      // Each round is a first visit, with no kept files and no compiled code.
      const page = await browser.newPage();
      await page.addInitScript(timeRuns);
      await page.waitForTimeout(QUIET_MILLIS);
      const began = performance.now();
      execFileSync(process.env.GRIDLOOM_BIN, [...args, "--threads=1"], { stdio: "ignore" });
      const native = performance.now() - began;
      await page.goto("./");
      await settled(page);
      await page.waitForTimeout(IDLE_MILLIS);
      await page.evaluate(() => delete window.took);
      await drop(page, scenario);
      if (file) {
        await expect(page.getByText("Drop that file on the page")).toBeVisible();
        await drop(page, realData(file));
      }
      const first = await (await page.waitForFunction(() => window.took, null, { polling: 200, timeout: 0 })).jsonValue();
      await settled(page);
      await expect(page.locator("progress:visible")).toHaveCount(0, { timeout: 120_000 });
      await page.waitForTimeout(QUIET_MILLIS);
      rounds.push([first, await page.evaluate(repeatInNewWorker), native]);
      await page.close();
    }
    const [first, later, native] = [0, 1, 2].map((side) => Math.min(...rounds.map((round) => round[side])));
    for (const [when, inPage, limit] of [["the page's first run", first, 2], ["a later run", later, 1.5]]) {
      report(`${what}, ${when} against native`, inPage / native, limit, `${inPage.toFixed(0)} ms against ${native.toFixed(0)} ms`);
    }
  });
}

/** Zooms in to single jobs and out again, panning all the way, and gives the time that 95% of frames keep to. */
function frameTime(canvas) {
  const keys = [...("wdwa".repeat(12) + "d".repeat(60) + "sdsa".repeat(12)).repeat(2)];
  return canvas.evaluate(async (element, keys) => {
    const [frames, next] = [[], () => new Promise(requestAnimationFrame)];
    let last = await next();
    for (const key of keys) {
      element.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      frames.push(-last + (last = await next()));
    }
    return frames.sort((a, b) => a - b)[Math.floor(0.95 * frames.length)];
  }, keys);
}

test("a million jobs", async ({ page }) => {
  await page.evaluate(() => {
    window.longest = 0;
    new PerformanceObserver((list) => list.getEntries().forEach(({ duration }) => (window.longest = Math.max(window.longest, duration)))).observe({ type: "longtask" });
  });
  const frames = [];
  for (const count of [1_000, 1_000_000]) {
    const log = test.info().outputPath(`${count}.swf`);
    gridloom("convert", "--generate=lublin", "--arrival-rate=0.5", `--count=${count}`, log);
    await openTrace(page, log);
    report(`The longest task on the page's thread up to ${count} jobs, in ms`, await page.evaluate(() => window.longest), 100, "Those under 50 ms count as 0.");
    await page.locator("canvas").scrollIntoViewIfNeeded();
    frames.push(await frameTime(page.locator("canvas")));
  }
  report("95% of frames with a million jobs, against a thousand", frames[1] / frames[0], 2, `${frames[1].toFixed(1)} ms against ${frames[0].toFixed(1)} ms`);
});
