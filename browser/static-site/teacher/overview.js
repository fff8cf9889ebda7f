// The class at a glance: marking it, its table, and what can be downloaded.

/** @import { ClassRow } from "../../page/types.js" */
/** @import { Class } from "./class.js" */
/** @import { Desk } from "./desk.js" */
import { button, fill, h } from "../../page/lib/dom.js";
import { save } from "../../page/lib/files.js";
import { capital, count } from "../../page/lib/words.js";

export class Overview {
  #title = h("h2");
  #about = h("p", { class: "quiet" });
  #remarks = h("div", { class: "remarks" });
  #body = h("tbody");
  #mark;
  #downloads;
  #worksheet;
  /** @type {[ClassRow | undefined, boolean][]} What each line of the table was last drawn for. */
  #drawn = [];
  /** @type {Class | null} */
  #class = null;
  #desk;
  #read;
  element;

  /**
   * @param {Desk} desk
   * @param {(action: () => Promise<unknown>) => void} attempt
   * @param {(student: number) => void} read
   */
  constructor(desk, attempt, read) {
    /** @type {(label: string, make: (open: Class) => Promise<Parameters<typeof save>[0]>) => HTMLElement} */
    const download = (label, make) => button(label, () => attempt(async () => desk.class && save(await make(desk.class))));
    this.#desk = desk;
    this.#read = read;
    this.#mark = button("", () => attempt(async () => desk.class?.mark()), { class: "button primary" });
    this.#worksheet = download("Moodle’s worksheet", (open) => open.worksheet());
    this.#downloads = h("div", { class: "actions", role: "group", "aria-labelledby": "downloads" }, h("span", { class: "label", id: "downloads" }, "Download"),
      download("Grade book", (open) => open.book()),
      this.#worksheet,
      download("Class report", async (open) => (await open.reports()).page),
      download("Students’ reports", async (open) => (await open.reports()).handBacks),
    );
    const titles = ["Student", "Points", "Passed", "Main fault"].map((title) => h("th", { scope: "col" }, title));
    this.element = h("section", { class: "overview card" }, h("div", { class: "summary" }, h("div", {}, this.#title, this.#about), this.#mark),
      this.#downloads, this.#remarks, h("table", {}, h("thead", {}, h("tr", {}, ...titles)), this.#body),
      h("p", { class: "quiet" }, "A case is passed only if its output is exactly right. One with a slip of presentation still earns its points."));
  }

  /** @param {Class} open */
  draw(open) {
    const { about, rows, waiting, summary, progress, obstacle } = open, { work } = this.#desk;
    if (!about) return;
    if (open !== this.#class) {
      [this.#class, this.#drawn] = [open, []];
      fill(this.#body, ...about.students.map(() => h("tr")));
    }
    const hasBegun = [...rows.values()].some((row) => row.passed !== null), changes = summary?.changes ?? [];
    const line = (/** @type {string} */ kind) => (/** @type {string} */ text) => h("p", { class: kind }, text);
    fill(this.#title, about.course);
    fill(this.#about, `${count(about.students.length, "student")}, ${count(about.cases, "case")}, out of ${about.out_of} points`);
    fill(this.#mark, `Mark ${count(waiting.size, hasBegun ? "more student" : "student")}`);
    this.#mark.hidden = waiting.size === 0 || progress !== null;
    this.#downloads.hidden = !summary;
    this.#worksheet.hidden = !work.worksheet;
    fill(this.#remarks, ...[obstacle || [], about.warnings, summary?.warnings ?? []].flat().map(line("warning")), ...(summary?.lines ?? []).map(line("quiet")),
      changes.length > 0 && h("details", { class: "quiet" }, h("summary", {}, `${count(changes.length, "change")} to the books`), ...changes.map(line(""))));
    for (const [student, [key, name]] of about.students.entries()) {
      const row = rows.get(student), isNew = work.resubmitted.includes(key), drawn = this.#drawn[student], tableRow = this.#body.rows[student];
      if (!tableRow || (drawn && drawn[0] === row && drawn[1] === isNew)) continue;
      this.#drawn[student] = [row, isNew];
      const flags = [isNew && "New files", row?.has_mistake && "An entry to mend", Boolean(row?.days_late) && `${count(row?.days_late ?? 0, "day")} late`];
      const chips = flags.map((flag) => flag && h("span", { class: "chip", "data-tone": "warn" }, flag));
      fill(tableRow, h("th", { scope: "row" }, row ? button(name, () => this.#read(student), { class: "link" }) : name, ...chips), ...cells(row, about.cases));
    }
  }

  /** @param {number} student */
  focus(student) {
    this.#body.rows[student]?.querySelector("button")?.focus();
  }
}

/**
 * @param {ClassRow | undefined} row
 * @param {number} cases
 */
function cells(row, cases) {
  return [
    h("td", { class: row?.is_final ? "final" : "quiet" }, row?.points),
    h("td", {}, row && (row.passed === null ? "-" : `${row.passed} of ${cases}`)),
    h("td", {}, row ? capital(row.reason) : h("span", { class: "quiet" }, "Not run yet"), row?.hand_in && h("p", { class: "quiet" }, `Hand-in: ${row.hand_in}`)),
  ];
}
