// The Battle of Ships referee: files in; faults, a replay and Battleship.out back.

/** @import { FileReport, Submission } from "../types.js" */
/** @import { Visit } from "../lib/navigation.js" */
/** @import { Listed } from "../parts/file-list.js" */
import { host } from "../host.js";
import { options } from "../lib/api.js";
import { button, fill, h, reveal, setTitle } from "../lib/dom.js";
import { base64, bytesOf, filePicker, fromBase64, takeDrops } from "../lib/files.js";
import { Queue } from "../lib/queue.js";
import { count } from "../lib/words.js";
import { diagnosisCard } from "../parts/diagnosis.js";
import { FileList, slotName } from "../parts/file-list.js";
import { faultList, outputCard } from "../parts/findings.js";
import { playerName, replay } from "../parts/replay.js";

/** @param {Visit} visit */
export async function students({ signal }) {
  const { limits } = await options();
  /** @type {Listed[]} */
  let files = [];
  let showing = new AbortController();
  const queue = new Queue();
  signal.addEventListener("abort", () => showing.abort());

  const list = new FileList(change);
  const handout = h("input", { type: "checkbox", change: () => change((same) => same) });
  const summary = h("p", { role: "status" }), failure = h("div", { role: "alert" }), results = h("div", { class: "results" });
  const clear = button("Start over", () => change(() => []), { class: "button small" });
  const picker = filePicker(add, { multiple: true });
  const zone = h("label", { class: "drop-zone" }, picker, h("strong", {}, "Drop or choose your files"),
    h("span", { class: "quiet" }, "Player1.txt, Player2.txt, Player1.in and Player2.in. Add your own Battleship.out to see what is wrong with it, and rules.toml if your course has one. A mended file replaces the old one, and none is kept."));

  /** @param {File[]} added */
  function add(added) {
    if (host.workbench && added.some(({ name }) => /\.(py|zip)$/i.test(name))) {
      const listed = files.filter(({ role }) => role).map(({ upload }) => new File([fromBase64(upload.contents)], upload.name));
      return host.workbench.open([...listed, ...added]);
    }
    added.sort((a, b) => a.name.localeCompare(b.name));
    change(async (old) => [...old, ...await Promise.all(added.map((file) => read(file, limits.upload)))]);
  }

  /** @param {(files: Listed[]) => Listed[] | Promise<Listed[]>} edit */
  function change(edit) {
    queue.run(async () => {
      const sent = await edit(files);
      /** @type {Submission} */
      const body = { files: sent.map(({ upload }) => upload), handout: handout.checked };
      const report = sent.length > 0 ? await host.checkFiles(body) : null;
      files = report ? settle(sent, report) : [];
      show(report);
    }).catch((/** @type {Error} */ error) => {
      // What was on show is no answer to what the student has just tried.
      show(null);
      fill(failure, h("p", { class: "warning" }, `${error.message} Nothing was changed.`),
        files.length > 0 && button("Check the listed files", () => change((same) => same), { class: "button small" }));
    });
  }

  /** @param {FileReport | null} report */
  function show(report) {
    showing.abort();
    if (signal.aborted) return;
    showing = new AbortController();
    list.draw(files);
    clear.hidden = files.length === 0;
    fill(failure);
    fill(summary, report && summarise(report));
    fill(results,
      report?.diagnoses && diagnosisCard(report.diagnoses),
      report && report.faults.length > 0 && faultList(report),
      report?.game && replay(report.game, showing.signal),
      report?.output && outputCard(report.output, showing.signal),
    );
    if (report?.output && results.firstElementChild) reveal(results.firstElementChild);
  }

  takeDrops(add, signal);
  setTitle("For students");
  show(null);
  return h("div", { class: "students" },
    h("header", {}, h("h1", {}, "For students"), h("p", { class: "lead" },
      "Check your Battle of Ships files, step through the game and get the right output.")),
    h("div", { class: "stack" },
      host.workbench && h("section", { class: "card" }, h("h2", {}, "Your program"),
        h("p", { class: "quiet" }, "Edit it, run it and have it marked, for either course."),
        h("a", { class: "button primary", href: host.address("workbench") }, "Open the workbench"),
        h("p", { class: "quiet" }, "A teacher can ", h("a", { href: host.address("teacher") }, "mark a whole class"), ".")),
      h("section", { class: "files card", "aria-label": "Files" },
        host.workbench && h("h2", {}, "Your Battle of Ships files"),
        zone,
        failure,
        h("div", { class: "summary" }, summary, clear),
        list.element,
        h("label", { class: "check" }, handout, "Write the output as the printed handout does: with ’ for ', and no line end after the last line"),
      ),
    ),
    h("div", { class: "stack answers" }, results),
  );
}

/**
 * @param {File} file
 * @param {number} limit
 * @returns {Promise<Listed>}
 */
async function read(file, limit) {
  const contents = base64(await bytesOf(file, limit));
  return { upload: { name: file.name, contents, slot: null, unused: false, new: true }, role: null, remark: null };
}

/**
 * The files with their roles. One that a newer copy takes over from is set aside, or dropped if it has
 * the very same name.
 * @param {Listed[]} sent
 * @param {FileReport} report
 * @returns {Listed[]}
 */
function settle(sent, { slots, remarks }) {
  return sent.flatMap((file, index) => {
    const remark = remarks[index] ?? null;
    if (remark?.type === "replaced") {
      const upload = { ...file.upload, slot: null, unused: true };
      return sent[remark.by]?.upload.name === upload.name ? [] : { upload, role: null, remark: null };
    }
    const older = sent[remarks.findIndex((other) => other?.type === "replaced" && other.by === index)]?.upload;
    const { slot, unused } = older ?? file.upload;
    /** @type {Listed["remark"]} */
    const replacement = older ? { type: "note", text: `It replaced the earlier ${older.name}.` } : null;
    return { ...file, upload: { ...file.upload, slot, unused, new: false }, role: slots[index] ?? null, remark: remark?.type === "question" ? remark : replacement ?? remark };
  });
}

/** @param {FileReport} report */
function summarise({ remarks, missing, game, fault_count, diagnoses }) {
  const questions = remarks.filter((remark) => remark?.type === "question").length;
  const found = fault_count ? `${count(fault_count, "fault")} found.` : "";
  if (questions > 0) return `Choose a role for the ${questions > 1 ? `${questions} marked files` : "marked file"}. ${found}`;
  if (missing.length > 0) return `Still needed: ${missing.map(slotName).join(", ")}. ${found}`;
  const verdict = diagnoses?.length ? `has ${count(diagnoses.length, "fault")}` : "is right";
  const faults = diagnoses ? `Your output ${verdict}. ${found && `The input files have ${count(fault_count, "fault")}.`}` : found || "No faults.";
  if (!game) return `The game could not start. ${faults}`;
  if (!game.ending) return `The game stopped early. ${faults}`;
  const winner = "winner" in game.ending && game.ending.winner;
  return `${winner ? `${playerName(winner)} won` : "A draw"} in round ${game.steps.at(-1)?.round}. ${faults}`;
}
