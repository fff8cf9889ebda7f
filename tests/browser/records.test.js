import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { audit, site } from "./harness.js";
import { BINARY } from "./server.js";

const { visit, server: { folder } } = site();

test("a record is opened for review and practice, and a damaged one says why not", async () => {
  execFileSync(BINARY, ["arena", "match", "hunter", "density", "--games", "2", "--seed", "1", "--save", "games"], { cwd: folder, stdio: "ignore" });
  const [name] = readdirSync(join(folder, "games")).filter((name) => name.endsWith(".json"));
  const page = await visit("/", { phone: true });
  await page.getByLabel("Open a record").setInputFiles(join(folder, "games", name));
  await page.getByText("sank the whole fleet.").waitFor();
  await page.reload();
  await page.getByRole("button", { name: "Practise these" }).first().click();
  await audit(page, "record-practice");
  await page.locator("[role=gridcell]:not([data-mark])").last().tap();
  await page.getByText(/Try again\.|Well found\./).waitFor();

  await page.getByLabel("Open a record").setInputFiles({ name: "notes.json", mimeType: "text/plain", buffer: Buffer.from("{}") });
  await page.getByText("That record was not opened").waitFor();
  await audit(page, "record-damaged");

  const buffer = Buffer.from(`\uFEFF${readFileSync(join(folder, "games", name), "utf8")}`, "utf16le");
  await page.getByLabel("Open a record").setInputFiles({ name, mimeType: "text/plain", buffer });
  await page.getByText("sank the whole fleet.").waitFor();
});
