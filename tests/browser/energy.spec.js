// Sites that differ: their speeds, their energy, and federations that fail.
import { download, drop, expect, expectSameRuns, gridloom, openTrace, openView, scratchFile, settled, swf, test, typeIn } from "./fixtures.js";

const view = (page) => page.locator(".view:visible");
const field = (page, name) => view(page).getByRole("textbox", { name: new RegExp(`^${name}( ?\\(.*)?$`) });
const figure = (page, metric) => view(page).locator(`[data-metric=${metric}]`).first();

test("speeds, watts and a dropped table give the command line's figures, and outlive a reload", async ({ page }) => {
  // Two of four processors are busy for two hours, and one for the third.
  const log = scratchFile("log.swf", swf(4, [[0, 2, 7200, 7200], [7200, 1, 3600, 3600]]));
  await openTrace(page, log);
  await typeIn(field(page, "Watts"), "10:100");
  await expect(view(page)).toContainText("draws more when idle than when busy");
  await typeIn(field(page, "Watts"), "100:10");
  await expect(figure(page, "energy_kwh")).toHaveText("0.57 kWh");

  const table = scratchFile("grid.csv", "Time;Carbon\n0;400\n90min;100\n");
  await drop(page, table);
  await expect(figure(page, "carbon_kg")).toHaveText("0.16 kg");
  await typeIn(field(page, "Speed of site 0"), "2");
  const report = gridloom("simulate", log, "--speeds=2", "--watts=100:10", "--carbon", table);
  await expectSameRuns(page, report);
  await settled(page);
  expect(await download(page, "SVG")).toContain("Power");

  await page.reload();
  await expectSameRuns(page, report);
});

test("a wrong table is named, and loses nothing", async ({ page }) => {
  await typeIn(field(page, "Watts"), "12:4");
  await typeIn(field(page, "Carbon"), "300");
  await drop(page, scratchFile("grid.csv", "time,carbon\n0,400\n1h,low\n"));
  await expect(page.getByRole("alert")).toContainText("line 3");
  await expect(field(page, "Carbon")).toHaveValue("300");
});

test("a day of carbon steps stays in sight as it is typed", async ({ page }) => {
  const steps = ["00:00=400", "06:00=320", "09:00=150", "12:00=90", "15:00=170", "18:00=450", "21:00=420"].join("; ");
  await typeIn(field(page, "Watts"), "12:4");
  const carbon = field(page, "Carbon");
  await typeIn(carbon, steps);
  await expectSameRuns(page, gridloom("simulate", "--watts=12:4", "--carbon", steps));
  const hidden = await carbon.evaluate((box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]);
  expect(hidden).toEqual([0, 0]);
});

test("a federation with outages and EASY gives the command line's figures", async ({ page }) => {
  await openView(page, "Federation");
  await settled(page);
  await view(page).getByRole("combobox", { name: "Local policy" }).first().selectOption("EASY");
  await typeIn(field(page, "Time to failure"), "12h");
  await expectSameRuns(page, gridloom("federate", "--local=EASY", "--mtbf=12h"));
  await expect(view(page).getByRole("columnheader", { name: "Came back" })).toBeVisible();
});
