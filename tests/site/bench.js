// Using the workbench as a student does.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { press } from "../browser/harness.js";
import { ROOT } from "../browser/server.js";

export const [REFEREE, ULTIMATE] = ["Assignment4.py", "ultimate.py"].map((name) => readFileSync(join(ROOT, "tests/fixtures/solutions", name), "utf8"));

export const uploads = (files) => Object.entries(files).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) }));

/** Gives it files, and waits until any marks from before are gone. */
export async function choose(page, files) {
  const picker = page.locator(".workbench > :visible input[type=file]");
  // Stored marks are drawn with it, some time after the page has loaded.
  await picker.waitFor({ state: "attached" });
  const old = await page.$(".marks");
  await picker.setInputFiles(uploads(files));
  await old?.waitForElementState("hidden");
}

export async function removeAll(page) {
  await press(page, "Remove all my work");
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await page.getByText("Drop or choose your Python program").waitFor();
}

/** The name and the contents of what a button downloads. */
export async function download(page, label) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}
