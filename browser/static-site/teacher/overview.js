// The class at a glance: marking it, its table, and what can be downloaded.

/** @import { ClassRemark, ClassRow } from "../../page/types.js" */
/** @import { Class } from "./class.js" */
/** @import { Desk } from "./desk.js" */
import { button, fill, h } from "../../page/lib/dom.js";
import { save } from "../../page/lib/files.js";
import { count } from "../../page/lib/words.js";

const REMARKS_SHOWN = 12;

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
  #read;
  element;

  /**
   * @param {Desk} desk
   * @param {(action: () => Promise<unknown>) => void} attempt
   * @param {(student: number) => void} read
   */
  constructor(desk, attempt, read) {
    /** @type {(label: string, give: (open: Class) => Promise<unknown>) => HTMLElement} */
    const download = (label, give) => button(label, () => attempt(async () => {
      const open = desk.class;
      await open?.settled();
      if (open?.refusals.size) throw new Error("Something that you typed is not in the grade book yet. Mend it first: the table shows whose it is.");
      if (open) await give(open);
    }));
    this.#read = read;
    this.#mark = button("", () => attempt(async () => desk.class?.mark()), { class: "button primary" });
    this.#worksheet = download("Moodle’s worksheet", async ({ books }) => books?.worksheet && save(books.worksheet.file));
    this.#downloads = h("div", { class: "actions", role: "group", "aria-labelledby": "downloads" }, h("span", { class: "label", id: "downloads" }, "Download"),
      download("Grade book", async ({ books }) => {
        if (books) save(books.book.file);
        await desk.keep({ hasNewEntries: false });
      }),
      this.#worksheet,
      download("Class report", async (open) => save((await open.reports()).page)),
      download("Students’ reports", async (open) => save((await open.reports()).handBacks)),
    );
    const titles = ["Student", "Points", "Passed", "Main fault"].map((title) => h("th", { scope: "col" }, title));
    this.element = h("section", { class: "overview card" }, h("div", { class: "summary" }, h("div", {}, this.#title, this.#about), this.#mark),
      this.#downloads, this.#remarks, h("table", {}, h("thead", {}, h("tr", {}, ...titles)), this.#body));
  }

  /** @param {Class} open */
  draw(open) {
    const { about, rows, waiting, books, progress, refusals } = open;
    if (!about) return;
    if (open !== this.#class) {
      [this.#class, this.#drawn] = [open, []];
      fill(this.#body, ...about.students.map(() => h("tr")));
    }
    fill(this.#title, about.course);
    fill(this.#about, `${count(about.students.length, "student")}, ${count(about.cases, "case")}, out of ${about.out_of} points`);
    fill(this.#mark, `Mark ${count(waiting.size, waiting.size < about.students.length && [...rows.values()].some((it) => it.passed !== null) ? "more student" : "student")}`);
    this.#mark.hidden = waiting.size === 0 || progress !== null;
    this.#downloads.hidden = !books;
    this.#worksheet.hidden = !books?.worksheet;
    const faults = books?.faults.map(([reason, students]) => `${reason} (${students})`).join("; ");
    fill(this.#remarks, ...remarks([...about.remarks, ...books?.remarks ?? [], ...faults ? [{ text: `The commonest faults: ${faults}.`, is_warning: false }] : []]));
    for (const [student, [, name]] of about.students.entries()) {
      const row = rows.get(student), isRefused = refusals.has(student), drawn = this.#drawn[student], line = this.#body.rows[student];
      if (!line || (drawn && drawn[0] === row && drawn[1] === isRefused)) continue;
      this.#drawn[student] = [row, isRefused];
      fill(line, h("th", { scope: "row" }, row ? button(name, () => this.#read(student), { class: "link" }) : name), ...cells(row, isRefused));
    }
  }

  /** @param {number} student */
  focus(student) {
    this.#body.rows[student]?.querySelector("button")?.focus();
  }
}

/**
 * @param {ClassRow | undefined} row
 * @param {boolean} isRefused
 */
function cells(row, isRefused) {
  const chip = (/** @type {string} */ text) => h("span", { class: "chip", "data-tone": "warn" }, text);
  return [
    h("td", { class: row?.is_final ? "final" : "quiet" }, row?.points),
    h("td", {}, row && String(row.passed ?? "-")),
    h("td", {}, isRefused && chip("An entry to mend"), Boolean(row?.days_late) && chip(`${count(row?.days_late ?? 0, "day")} late`),
      row ? row.reason : h("span", { class: "quiet" }, "Not run yet"), row?.hand_in && h("p", { class: "quiet" }, `Hand-in: ${row.hand_in}`)),
  ];
}

/** @param {ClassRemark[]} all */
function remarks(all) {
  const line = (/** @type {ClassRemark} */ { text, is_warning }) => h("p", { class: is_warning ? "warning" : "quiet" }, text);
  const notes = all.filter((it) => !it.is_warning), rest = notes.splice(REMARKS_SHOWN);
  return [...all.filter((it) => it.is_warning).map(line), ...notes.map(line),
    rest.length > 0 && h("details", {}, h("summary", {}, count(rest.length, "more note")), ...rest.map(line))];
}
