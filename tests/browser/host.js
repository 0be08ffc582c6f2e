// A static host on loopback, which a test can update, break and stop.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { test } from "@playwright/test";

export const DIST = fileURLToPath(new URL("../../dist/", import.meta.url));
const SUB_PATH = "/a/b/";
const CONTENT_TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Unpacks the site's archive and serves it under a sub-path. Browsers may cache its files for `maxAge` seconds. */
export async function startHost({ maxAge = 0 } = {}) {
  const folder = test.info().outputPath("site");
  mkdirSync(folder);
  execFileSync("tar", ["-xzf", `${DIST}gridloom-site.tar.gz`, "-C", folder]);

  let answer = async (response, name) => {
    const body = await readFile(`${folder}/${name}`).catch(() => undefined);
    const type = CONTENT_TYPES[extname(name)] ?? "text/plain";
    const caching = maxAge ? `max-age=${maxAge}` : "no-store";
    response.writeHead(body ? 200 : 404, { "content-type": type, "cache-control": caching, connection: "close" });
    response.end(body);
  };
  const server = createServer((request, response) => answer(response, request.url.slice(SUB_PATH.length) || "index.html"));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

  function edit(name, from, to) {
    writeFileSync(`${folder}/${name}`, readFileSync(`${folder}/${name}`, "utf8").replaceAll(from, to));
  }

  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,

    /** The newer build has the title "Newer", and its full worker has another address, as in a real update. */
    publishNewerBuild() {
      const worker = readdirSync(folder).find((name) => name.startsWith("full-"));
      renameSync(`${folder}/${worker}`, `${folder}/full-newer`);
      edit("index.html", worker, "full-newer");
      edit("index.html", "<title>Gridloom", "<title>Newer");
      edit("offline.js", worker, "full-newer");
      edit("offline.js", 'BUILD = "', 'BUILD = "newer');
    },

    /** From now on, `respond` is given the response to every request. */
    failWith(respond) {
      answer = respond;
    },

    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
