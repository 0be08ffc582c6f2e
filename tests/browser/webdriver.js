// Starts the system's Firefox or WebKit, and drives it with the few WebDriver commands that the tests need.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";

/** This is how long a search for an element waits for it to appear. */
const PATIENCE_MILLIS = 60_000;

/** Each launcher starts its programs with `start`, and returns the capabilities to ask its driver for. */
const LAUNCHERS = {
  async Firefox(start, port) {
    start(process.env.GRIDLOOM_GECKODRIVER, ["--port", port, "--websocket-port", await freePort()]);
    return { "moz:firefoxOptions": { binary: process.env.GRIDLOOM_FIREFOX, args: ["-headless"] } };
  },

  async WebKit(start, port) {
    // Xvfb picks a free display, and prints its number.
    const xvfb = start("Xvfb", ["-displayfd", 1, "-screen", 0, "1440x1000x24", "-nolisten", "tcp"]);
    const [display] = await once(xvfb.stdout, "data");
    start("WebKitWebDriver", [`--port=${port}`], { DISPLAY: `:${Number(display)}`, GDK_BACKEND: "x11" });
    return {};
  },
};

export const BROWSERS = Object.keys(LAUNCHERS);

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function call(method, url, body) {
  const response = await fetch(url, { method, body: JSON.stringify(body), headers: { "content-type": "application/json" } });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message} ${JSON.stringify(body)}`);
  return value;
}

/** Calls `use` with a fresh browser, and then ends all that was started for it. */
export async function withBrowser(name, use) {
  const programs = [];
  function start(program, args, env) {
    const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "ignore"] });
    child.stdout.resume();
    programs.unshift(child);
    return child;
  }
  let session;
  try {
    const port = await freePort();
    const driver = `http://127.0.0.1:${port}`;
    const alwaysMatch = await LAUNCHERS[name](start, port);
    await expect(() => call("GET", `${driver}/status`)).toPass();
    const { sessionId } = await call("POST", `${driver}/session`, { capabilities: { alwaysMatch } });
    session = `${driver}/session/${sessionId}`;
    await call("POST", `${session}/timeouts`, { implicit: PATIENCE_MILLIS });
    await call("POST", `${session}/window/rect`, { width: 1440, height: 1000 });
    await use(commands(session));
  } finally {
    // Ending the session closes the browser. The programs are ended even if that fails.
    if (session) await call("DELETE", session).catch(console.error);
    for (const program of programs) program.kill();
  }
}

function commands(session) {
  const post = (path, body = {}) => call("POST", session + path, body);
  const find = async (selector) => Object.values(await post("/element", { using: "css selector", value: selector }))[0];
  return {
    find,
    /** Leaving the page first makes this a full load, even if the address differs only after its `#`. */
    async open(url) {
      await post("/url", { url: "about:blank" });
      await post("/url", { url });
    },
    click: async (selector) => post(`/element/${await find(selector)}/click`),
    /** Typing a path into a file input chooses that file. */
    type: async (selector, text) => post(`/element/${await find(selector)}/value`, { text }),
    evaluate: (script) => post("/execute/sync", { script: `return (${script})();`, args: [] }),
    screenshot: async () => Buffer.from(await call("GET", `${session}/screenshot`), "base64"),
  };
}
