// The workbench: a student's code beside its marks.

/** @import { Visit } from "../../page/lib/navigation.js" */
import { button, fill, h, set, setTitle } from "../../page/lib/dom.js";
import { takeDrops } from "../../page/lib/files.js";
import { field } from "../../page/parts/fields.js";
import { Bench, textFile } from "./bench.js";
import { Desk } from "./desk.js";
import { Results } from "./results.js";
import { startCard } from "./start.js";

const UNSAVED = "This browser will not store your work, so download it before you close the page.";

/**
 * @param {Visit} visit
 * @param {File[]} brought Files that were dropped on another screen.
 */
export function screen({ signal }, brought) {
  const failure = h("div", { role: "alert" }), news = h("p", { class: "quiet", role: "status" });
  const unsaved = h("p", { class: "warning" }, UNSAVED), stale = h("p", { class: "quiet stale" }, "Your files have changed since they were marked.");
  const bench = new Bench(draw, signal), results = new Results(bench, (...place) => desk.goTo(...place), attempt, signal);
  const mark = () => attempt(() => results.mark());
  const desk = new Desk(bench, {
    upload,
    mark,
    choose: (choice) => attempt(() => bench.add([], choice).then(({ workspace }) => workspace.course && results.mark())),
    remove: (name) => attempt(() => bench.remove(name)),
  }, signal);
  const start = startCard(upload, (name, text, course) => attempt(async () => {
    await bench.add([textFile(name, text)], { program: name, course });
    if (text) await results.mark();
    else desk.goTo([name, 1]);
  }));
  const typed = h("textarea", { id: "typed", rows: 4, spellcheck: "false", autocapitalize: "off", input: (event) => bench.type(event.target.value) });
  const ownInput = h("details", { class: "typed" }, h("summary", {}, "My own input"), field("What the players type, a line for each answer", typed));
  const markButton = button("", mark, { class: "button primary" });
  const runButton = button("", () => {
    if (ownInput.hidden || typed.value) return attempt(() => results.runOwn());
    ownInput.open = true;
    typed.focus();
  });
  const controls = h("div", { class: "controls" }, h("div", { class: "actions" }, markButton, runButton), ownInput, news, stale, unsaved);
  const side = h("div", { class: "side" }, controls, failure, results.runner.element, results.element);
  const element = h("div", { class: "workbench" },
    h("header", {}, h("h1", {}, "Workbench"), h("p", { class: "lead" },
      "This is practice: nothing is handed in, and your teacher’s marks may differ. Your files stay in this browser. ",
      HAS_HANDOUT && h("a", { href: new URL("handout.html", import.meta.url).href, target: "_blank" }, "Read the handout"))),
    start, desk.element, side,
  );

  /**
   * Does what the student has asked for, where they can see it, and says so if it fails.
   * @param {() => Promise<unknown>} action
   */
  function attempt(action) {
    const look = () => bench.work.workspace.files.length > 0 && revealStart(side);
    fill(failure);
    fill(news);
    look();
    action().catch((/** @type {Error} */ error) => fill(failure, h("p", { class: "warning" }, error.message))).finally(() => {
      // Whoever is typing must not have the editor scrolled away.
      if (!desk.isTyping || failure.firstChild) look();
    });
  }

  /** @param {File[]} files */
  function upload(files) {
    attempt(async () => {
      const { workspace, taken, left_out } = await bench.upload(files);
      fill(news, left_out.length > 0 && `Left out, as neither Python nor input: ${left_out.slice(0, 10).join(", ")}.`);
      if (taken.length === 0) throw new Error("There is no Python program or input file among these.");
      revealStart(side);
      const hasInputs = taken.some((name) => /\.in(\.txt)?$/i.test(name));
      await (hasInputs && workspace.course === "referee" ? results.runOwn() : results.mark());
    });
  }

  /** @param {"files" | "text" | "marks" | "all"} what */
  function draw(what) {
    const { workspace: { files, course }, marks, isStale } = bench.work, isEmpty = files.length === 0;
    set(element, { "data-empty": isEmpty });
    start.hidden = !isEmpty;
    desk.element.hidden = controls.hidden = isEmpty;
    ownInput.hidden = course !== "ultimate";
    unsaved.hidden = bench.isSaved;
    stale.hidden = !marks || !isStale;
    fill(markButton, marks ? "Mark again" : "Mark");
    fill(runButton, ownInput.hidden ? "Run on my own files" : "Run on my own input");
    if (what === "all") typed.value = bench.work.typed;
    if (what === "all" || what === "files") desk.draw();
    if (what === "all" || what === "marks") {
      desk.markFaults();
      results.showMarks();
    }
  }

  setTitle("Workbench");
  takeDrops(upload, signal);
  draw("all");
  if (brought.length > 0) upload(brought);
  return element;
}

/**
 * Scrolls to an element's start, unless that is already in the upper half of the window.
 * @param {Element} element
 */
function revealStart(element) {
  const { top } = element.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) element.scrollIntoView({ block: "start" });
}
