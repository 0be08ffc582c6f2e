// `cargo xtask test` builds and serves the page, and sets these variables.
import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../target/browser-results",
  projects: [
    { name: "test", testMatch: "*.spec.js" },
    { name: "other-browsers", testMatch: "*.webdriver.js", timeout: 300_000 },
    { name: "bench", testMatch: "*.bench.js", timeout: 600_000 },
  ],
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL: process.env.GRIDLOOM_URL,
    viewport: { width: 1440, height: 1000 },
    launchOptions: { executablePath: process.env.GRIDLOOM_BROWSER },
  },
});
