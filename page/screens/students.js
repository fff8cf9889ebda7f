// The Battle of Ships referee: files in; faults, a replay and Battleship.out back.

/** @import { Judgement, Submission } from "../types.js" */
/** @import { Visit } from "../lib/navigation.js" */
/** @import { Listed } from "../parts/file-list.js" */
import { ask, options } from "../lib/api.js";
import { button, fill, h, setTitle } from "../lib/dom.js";
import { count, winnerOf } from "../lib/words.js";
import { FileList, slotName } from "../parts/file-list.js";
import { faultList, outputCard } from "../parts/findings.js";
import { playerName, replay } from "../parts/replay.js";

/** @param {Visit} visit */
export async function students({ signal }) {
  const { limits } = await options();
  /** @type {Listed[]} */
  let files = [];
  let showing = new AbortController();
  let inOrder = Promise.resolve();
  signal.addEventListener("abort", () => showing.abort());

  const list = new FileList(change);
  const handout = h("input", { type: "checkbox", change: () => change((same) => same) });
  const summary = h("p", { role: "status" }), failure = h("div", { role: "alert" }), results = h("div", { class: "results" });
  const clear = button("Start over", () => change(() => []), { class: "button small" });
  const picker = h("input", { type: "file", class: "unseen", multiple: true });
  const zone = h("label", { class: "drop-zone" }, picker, h("strong", {}, "Drop or choose your files"),
    h("span", { class: "quiet" }, "Player1.txt, Player2.txt, Player1.in and Player2.in. A mended file replaces the old one. The server keeps none of them."));

  /** @param {File[]} added */
  function add(added) {
    change(async (old) => {
      const large = added.find((file) => file.size > limits.upload);
      if (large) throw new Error(`${large.name} is too large: the files together may be at most ${limits.upload / 1024} KiB.`);
      return [...old, ...await Promise.all(added.sort((a, b) => a.name.localeCompare(b.name)).map(read))];
    });
  }

  /** @param {(files: Listed[]) => Listed[] | Promise<Listed[]>} edit */
  function change(edit) {
    inOrder = inOrder.then(async () => {
      const sent = await edit(files);
      /** @type {Submission} */
      const body = { files: sent.map(({ upload }) => upload), handout: handout.checked };
      /** @type {Judgement | null} */
      const judgement = sent.length > 0 ? await ask("referee", { body }) : null;
      files = judgement ? settle(sent, judgement) : [];
      show(judgement);
    }).catch((/** @type {Error} */ error) => {
      // What was on show is no answer to what the student has just tried.
      show(null);
      fill(failure, h("p", { class: "warning" }, `${error.message} Nothing was changed.`),
        files.length > 0 && button("Check the listed files", () => change((same) => same), { class: "button small" }));
    });
  }

  /** @param {Judgement | null} judgement */
  function show(judgement) {
    showing.abort();
    if (signal.aborted) return;
    showing = new AbortController();
    list.draw(files);
    clear.hidden = files.length === 0;
    fill(failure);
    fill(summary, judgement && summarise(judgement));
    fill(results,
      judgement?.game && replay(judgement.game, showing.signal),
      judgement && judgement.faults.length > 0 && faultList(judgement),
      judgement?.output && outputCard(judgement.output, showing.signal),
    );
  }

  picker.addEventListener("change", () => {
    add([...picker.files ?? []]);
    // So that the same file, once mended, can be chosen again.
    picker.value = "";
  });
  // A file that misses the zone would otherwise replace the page.
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  }, { signal });
  addEventListener("dragleave", () => zone.classList.remove("over"), { signal });
  addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    add([...event.dataTransfer?.files ?? []]);
  }, { signal });

  setTitle("For students");
  show(null);
  return h("div", { class: "students" },
    h("header", {}, h("h1", {}, "Battle of Ships referee"), h("p", { class: "lead" }, "Check your files, step through the game and get the right output.")),
    h("section", { class: "files card", "aria-label": "Files" },
      zone,
      failure,
      h("div", { class: "summary" }, summary, clear),
      list.element,
      h("label", { class: "check" }, handout, "Follow the handout, not the graders’ files"),
    ),
    results,
  );
}

/**
 * @param {File} file
 * @returns {Promise<Listed>}
 */
async function read(file) {
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read. If it is a folder, drop the files inside it.`);
  });
  const contents = btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));
  return { upload: { name: file.name, contents, slot: null, unused: false, new: true }, role: null, remark: null };
}

/**
 * The files with their roles. One that a newer copy takes over from is set aside, or dropped if it has
 * the very same name.
 * @param {Listed[]} sent
 * @param {Judgement} judgement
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

/** @param {Judgement} judgement */
function summarise({ remarks, missing, game, fault_count }) {
  const questions = remarks.filter((remark) => remark?.type === "question").length;
  const found = fault_count ? `${count(fault_count, "fault")} found.` : "";
  if (questions > 0) return `Choose a role for the ${questions > 1 ? `${questions} marked files` : "marked file"}. ${found}`;
  if (missing.length > 0) return `Still needed: ${missing.map(slotName).join(", ")}. ${found}`;
  const faults = found || "No faults.";
  if (!game) return `The game could not start. ${faults}`;
  if (!game.ending) return `The game stopped early. ${faults}`;
  const winner = winnerOf(game.ending);
  return `${winner ? `${playerName(winner)} won` : "A draw"} in round ${game.steps.at(-1)?.round}. ${faults}`;
}
