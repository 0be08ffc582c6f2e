import { download, drop, expect, gridloom, openTrace, openView, realData, scratchFile, settled, shownRuns, test } from "./fixtures.js";

async function expectSameRuns(page, report) {
  const shown = async () => (await shownRuns(page)).map(({ strategy, metrics }) => [strategy, metrics.makespan, metrics.simulated]);
  await expect.poll(shown).toEqual(report.runs.map((run) => [run.strategy, run.makespan, run.reliability.simulated]));
}

test("the view follows its slider, with the command line's figures and curves", async ({ page }) => {
  const view = await openView(page, "Workflow");
  await view.getByLabel("Example").selectOption({ index: 2 });
  await expectSameRuns(page, gridloom("workflow", "--example=small-workflow"));
  await view.getByLabel("Slide the target").press("ArrowRight");
  const report = gridloom("workflow", "--example=small-workflow", "--reliability=0.95");
  await expectSameRuns(page, report);
  expect(JSON.parse(await download(page, "JSON"))).toEqual(report);
  await expect(view.locator(".side-run[data-current=true] tbody tr")).toHaveCount(gridloom("tradeoff", "--example=small-workflow").points.length);
  await view.getByLabel("Target R").fill("1.5");
  await expect(view.getByRole("alert")).toContainText("above 0 and below 1");
});

test("a dropped workflow finds its view, and a click kills a node", async ({ page }) => {
  const flow = { tasks: [{ id: "<b>x</b>", work: 100 }], nodes: [{ speed: 1 }] };
  await openTrace(page, scratchFile("flow.json", JSON.stringify(flow)));
  await expect(page).toHaveURL(/#\/workflow\//);
  const card = page.locator(".view:visible").getByRole("region", { name: "Schedule" });
  await card.getByRole("button", { name: "Click to kill" }).click();
  await card.locator("canvas").click({ position: { x: 400, y: 55 } });
  await expect(card).toContainText("The workflow fails: 1 fault cost 1 replica. That leaves 1 task with none, from task <b>x</b> on.");
  await card.getByLabel("Faults").fill("node:0@100");
  await expect(card).toContainText("The workflow survives");

  await drop(page, scratchFile("cycle.dot", "digraph { a [size=1] a -> a }"));
  await expect(page.getByRole("alert")).toContainText("cycle: a → a");
  await drop(page, scratchFile("platform.json", '{"nodes": [{"speed": 4}, {"speed": 5}]}'));
  await expect(page.getByLabel("Speed of node 1")).toHaveValue("5");
  await expect(page.locator("[data-metric=makespan]:visible")).toHaveAttribute("data-value", "20");
});

async function workerMegabytes(page) {
  return page.workers()[0].evaluate("wasm_bindgen().then((exports) => exports.memory.buffer.byteLength / 1e6)");
}

test("the paper's largest case fits in a gigabyte", async ({ page }) => {
  const saved = scratchFile("largest.toml", "");
  const report = gridloom("workflow", "--tasks=100", "--nodes=1000", "--strategy=assured,ramd", "--save-scenario", saved);
  await drop(page, saved);
  await expectSameRuns(page, report);
  expect(await workerMegabytes(page)).toBeLessThan(1000);
});

test("so does Montage with a thousand tasks", async ({ page }) => {
  const path = realData("workflows/dax/Montage_1000.xml");
  await openTrace(page, path);
  await page.getByLabel("ramd", { exact: true }).check();
  await expectSameRuns(page, gridloom("workflow", path, "--strategy=assured,ramd"));
  await settled(page);
  expect(await workerMegabytes(page)).toBeLessThan(1000);
});
