// Marking a whole class.

/** @import { Visit } from "../../page/lib/navigation.js" */
/** @import { Proposal } from "./desk.js" */
import { button, fill, h, reveal, setTitle } from "../../page/lib/dom.js";
import { takeDrops } from "../../page/lib/files.js";
import { go } from "../../page/lib/navigation.js";
import { Queue } from "../../page/lib/queue.js";
import { Question } from "../../page/parts/question.js";
import { Desk } from "./desk.js";
import { FilesCard } from "./files.js";
import { dropped } from "./given.js";
import { Overview } from "./overview.js";
import { isSaved } from "./store.js";
import { StudentView } from "./student.js";

const UNSAVED = "This browser will not store the class, so download the grade book before you close the page.";
const SHARED_HOST = "Other people’s pages on this host could read what is stored here. Use a private window, or remove the class when you are done.";

/** @param {Visit} visit */
export function screen(visit) {
  const life = new AbortController(), { signal } = life, changes = new Queue();
  const failure = h("div", { role: "alert" }), unsaved = h("p", { class: "warning" }, UNSAVED);
  const status = h("span", { role: "status" }), bar = h("progress", { "aria-label": "Progress" });
  const stop = button("Stop", () => desk.class?.job?.abort(), { class: "button small" });
  const busy = h("div", { class: "busy" }, h("div", { class: "summary" }, status, stop), bar);
  const desk = new Desk(draw, signal), overview = new Overview(desk, attempt, read), one = new StudentView(attempt, read);
  const files = new FilesCard({
    give: (given) => propose(() => desk.sort(given)),
    propose,
    clear: () => confirm("Remove the class, its marks and all that you have typed from this browser?", "Remove", () => desk.clear()),
  });
  let agree = () => {};
  const question = new Question("Cancel", () => agree());
  const element = h("div", { class: "teacher" },
    h("header", {}, h("h1", {}, "Mark a class"),
      h("p", { class: "lead" }, "Nothing leaves this device. Each program runs apart from the cases’ answers, the other students and the network.")),
    location.pathname.startsWith("/~") && h("p", { class: "quiet host" }, SHARED_HOST),
    unsaved, failure, files.element, busy, overview.element, one.element, question.dialog,
  );

  /**
   * Does what the teacher has asked for, and says so if it fails.
   * @param {() => Promise<unknown>} action
   */
  function attempt(action) {
    fill(failure);
    action().catch((/** @type {Error} */ error) => {
      if (error.name === "AbortError") return;
      fill(failure, h("p", { class: "warning" }, error.message));
      reveal(failure);
    });
  }

  /**
   * @param {string} text
   * @param {string} yes
   * @param {() => Promise<unknown>} action
   */
  function confirm(text, yes, action) {
    agree = () => attempt(action);
    question.ask(text, yes);
  }

  /** @param {() => Promise<Proposal>} find */
  function propose(find) {
    attempt(async () => {
      const { change, question } = await changes.run(find);
      if (question) confirm(...question, () => desk.change(change));
      else await desk.change(change);
    });
  }

  /** @param {number | null} student Null for all of them. */
  function read(student) {
    if (student === null) return history.back();
    if (one.student === null) history.pushState(null, "");
    show(student);
  }

  /** @param {number | null} student */
  function show(student) {
    attempt(async () => {
      const before = one.student;
      if (student === null || !desk.class) one.student = null;
      else await one.show(desk.class, student);
      draw();
      if (one.student !== null) return one.focus();
      overview.focus(before ?? 0);
      await desk.class?.sumUp();
    });
  }

  function draw() {
    const open = desk.class;
    if (!open) one.student = null;
    const isReading = one.student !== null;
    unsaved.hidden = isSaved();
    busy.hidden = !open?.progress;
    stop.hidden = !open?.job;
    fill(status, open?.progress?.text);
    bar.value = open?.progress?.share ?? 0;
    files.element.hidden = isReading || !desk.isLoaded;
    overview.element.hidden = isReading || !open?.about;
    one.element.hidden = !isReading;
    // Once programs have run, the table matters more than the files.
    if (open?.job || !open) files.element.open = !open;
    files.draw(desk.work);
    if (open && !isReading) overview.draw(open);
    one.draw();
  }

  // Two tabs would each write over what is typed in the other, so the older one gives way.
  const tabs = new BroadcastChannel("battleship-class");
  tabs.postMessage(null);
  tabs.onmessage = () => {
    life.abort();
    fill(element, h("section", { class: "notice card" }, h("h1", {}, "Open in another tab"), h("p", {}, "The class can be open in only one."),
      button("Use it here", () => go(location.href, "replaceState"), { class: "button primary" })));
  };
  visit.signal.addEventListener("abort", () => life.abort());
  signal.addEventListener("abort", () => tabs.close());
  if (visit.signal.aborted) life.abort();
  // Back leads from a student to the table, without opening the class again.
  const address = location.href;
  addEventListener("step", (event) => {
    if (location.href !== address) return;
    event.preventDefault();
    show(null);
  }, { signal });

  setTitle("Mark a class");
  takeDrops((_, transfer) => {
    const given = dropped(transfer);
    propose(async () => desk.sort(await given));
  }, signal);
  attempt(async () => {
    await desk.open();
    if (desk.class?.rows.size) files.element.open = false;
  });
  return element;
}
