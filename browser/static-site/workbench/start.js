// The ways to begin: one's own files, an empty file to paste into, or the example.

/** @import { Course } from "../../page/types.js" */
import { button, h } from "../../page/lib/dom.js";
import { filePicker } from "../../page/lib/files.js";
import EXAMPLE from "./example.py";

/**
 * @param {(files: File[]) => void} upload
 * @param {(name: string, text: string, course: Course) => void} begin
 */
export function startCard(upload, begin) {
  // The example knows only the usual board and fleet.
  const example = COURSES.find(({ course, is_usual }) => course === "referee" && is_usual);
  return h("section", { class: "card start", "aria-label": "Begin" },
    h("label", { class: "drop-zone" }, filePicker(upload, { multiple: true }), h("strong", {}, "Drop or choose your Python program"),
      h("span", { class: "quiet" }, "Add any modules and input files of your own, or give them all as a zip of up to 16 MiB.")),
    h("div", { class: "actions" },
      ...COURSES.map(({ course, title, program }) => button(`Paste a program for ${title}`, () => begin(program, "", course))),
      example && button("Try an example", () => begin("example.py", EXAMPLE, example.course)),
    ),
  );
}
