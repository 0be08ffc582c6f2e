// The main job in Firefox, over WebDriver: gridloom.html from disk, and the site from `cargo xtask serve` if its URL is given.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

const PORT = 14444;
const log = `${mkdtempSync(`${tmpdir()}/gridloom-`)}/jobs.csv`;
writeFileSync(log, "submit,runtime,procs\n0,100,4\n40,100,4\n");

async function call(path, body, method = "POST") {
  const response = await fetch(`http://127.0.0.1:${PORT}/session${path}`, { method, body: JSON.stringify(body), headers: { "content-type": "application/json" } });
  const { value } = await response.json();
  assert(response.ok, value?.message);
  return value;
}

const driver = spawn("geckodriver", ["--port", PORT], { stdio: "ignore" });
try {
  await sleep(1000);
  const alwaysMatch = { timeouts: { implicit: 60_000 }, "moz:firefoxOptions": { args: ["-headless"] } };
  const session = `/${(await call("", { capabilities: { alwaysMatch } })).sessionId}`;
  const find = async (value) => Object.values(await call(`${session}/element`, { using: "css selector", value }))[0];
  try {
    for (const url of [new URL("../../dist/gridloom.html", import.meta.url).href, ...process.argv.slice(2)]) {
      await call(`${session}/url`, { url });
      await find("canvas[data-content=jobs]");
      await call(`${session}/element/${await find("input[type=file]")}/value`, { text: log });
      // The second job waits 60 s, and the first none.
      await find('[data-strategy=EASY] [data-metric=mean_wait][data-value="30"]');
      await find('canvas[data-content=jobs][data-to="200"]');
      console.log(`The main job works at ${url}`);
    }
  } finally {
    await call(session, undefined, "DELETE");
  }
} finally {
  driver.kill();
}
