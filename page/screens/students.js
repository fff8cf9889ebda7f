// The Battle of Ships referee: files in; faults, a replay and Battleship.out back.

/** @import { Fault, Judgement, Slot, Visit } from "../types.js" */
import { ask, options } from "../lib/api.js";
import { SIDES } from "../lib/cells.js";
import { button, fill, h, set, setTitle, toast } from "../lib/dom.js";
import { capital, count } from "../lib/words.js";
import { playerName, replay } from "../parts/replay.js";

/** @typedef {{name: string, size: number, contents: string, slot: Slot | null}} Upload */

/** @type {[kind: string, label: string][]} */
const KINDS = [["board", "Board"], ["moves", "Moves"], ["ships", "Ships"]];

/** @param {Visit} visit */
export async function students({ signal }) {
  const { limits } = await options();
  /** @type {Upload[]} */
  let uploads = [];
  let showing = new AbortController();
  let inOrder = Promise.resolve();
  signal.addEventListener("abort", () => showing.abort());

  const handout = h("input", { type: "checkbox", change: () => add([], null) });
  const summary = h("p", { role: "status" });
  const results = h("div", { class: "results" });
  const slots = SIDES.flatMap((side) => KINDS.map(([kind, label]) => {
    const slot = { kind, side }, name = h("span", { class: "file-name" });
    const element = picker({ class: "slot" }, slot, h("span", { class: "label" }, `${playerName(side)} · ${label}`), name);
    return { slot, name, element };
  }));
  const zone = picker({ class: "drop-zone" }, null, h("strong", {}, "Drop or choose your files"),
    h("span", { class: "quiet" }, "Player1.txt, Player2.txt, Player1.in and Player2.in. The server keeps none of them."));
  const clear = button("Start over", () => {
    uploads = [];
    show(null);
  }, { class: "button small" });

  /**
   * @param {{class: string}} attributes
   * @param {Slot | null} slot Without one, the server tells what each file is.
   * @param {HTMLElement[]} children
   */
  function picker(attributes, slot, ...children) {
    const input = h("input", { type: "file", class: "unseen", multiple: !slot });
    input.addEventListener("change", () => {
      add([...input.files ?? []], slot);
      // So that the same file, once mended, can be chosen again.
      input.value = "";
    });
    return h("label", attributes, input, ...children);
  }

  /**
   * @param {File[]} files
   * @param {Slot | null} slot
   */
  function add(files, slot) {
    inOrder = inOrder.then(async () => {
      const kept = uploads.filter((old) => slot ? !isSame(old.slot, slot) : !files.some((file) => file.name === old.name));
      if ([...kept, ...files].reduce((sum, file) => sum + file.size, 0) > limits.upload) {
        throw new Error(`The files together may be at most ${limits.upload / 1024} KiB.`);
      }
      const earlierSlot = (/** @type {File} */ file) => uploads.find((old) => old.name === file.name)?.slot ?? null;
      const sent = [...kept, ...await Promise.all(files.map((file) => read(file, slot ?? earlierSlot(file))))];
      /** @type {Judgement} */
      const judgement = await ask("referee", { body: { files: sent, handout: handout.checked } });
      const unused = sent.filter((_, index) => index >= kept.length && !judgement.slots[index]);
      if (unused.length > 0) toast(`Not used: ${unused.map((file) => file.name).join(", ")}.`);
      uploads = sent.map((file, index) => ({ ...file, slot: judgement.slots[index] ?? null })).filter((file) => file.slot);
      if (!signal.aborted) show(judgement);
    }).catch(toast);
  }

  /** @param {Judgement | null} judgement */
  function show(judgement) {
    showing.abort();
    showing = new AbortController();
    for (const { slot, name, element } of slots) {
      const file = uploads.find((upload) => isSame(upload.slot, slot));
      fill(name, file?.name ?? (slot.kind === "ships" ? "Optional" : "Needed"));
      set(element, { "data-filled": Boolean(file) });
    }
    clear.hidden = uploads.length === 0;
    fill(summary, judgement && uploads.length > 0 && summarise(judgement));
    fill(results,
      judgement?.game && replay(judgement.game, showing.signal),
      judgement && judgement.faults.length > 0 && faultList(judgement),
      judgement?.output && outputCard(judgement.output, showing.signal),
    );
  }

  // A file that misses the zone would otherwise replace the page.
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  }, { signal });
  addEventListener("dragleave", () => zone.classList.remove("over"), { signal });
  addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    const files = [...event.dataTransfer?.files ?? []];
    const aimedAt = slots.find(({ element }) => files.length === 1 && event.composedPath().includes(element));
    add(files, aimedAt?.slot ?? null);
  }, { signal });

  setTitle("For students");
  show(null);
  return h("div", { class: "students" },
    h("header", {}, h("h1", {}, "Battle of Ships referee"), h("p", { class: "lead" }, "Check your files, step through the game and get the right output.")),
    h("section", { class: "files card", "aria-label": "Files" },
      zone,
      h("div", { class: "slots" }, ...slots.map(({ element }) => element)),
      h("label", { class: "check" }, handout, "Follow the handout, not the graders’ files"),
      h("div", { class: "summary" }, summary, clear),
    ),
    results,
  );
}

/**
 * @param {Slot | null} one
 * @param {Slot} another
 */
function isSame(one, another) {
  return one?.kind === another.kind && one.side === another.side;
}

/**
 * @param {File} file
 * @param {Slot | null} slot
 * @returns {Promise<Upload>}
 */
async function read(file, slot) {
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read. If it is a folder, drop the files inside it.`);
  });
  const contents = btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));
  return { name: file.name, size: file.size, contents, slot };
}

/** @param {Judgement} judgement */
function summarise({ output, game, fault_count }) {
  const faults = fault_count ? `${count(fault_count, "fault")} found.` : "No faults.";
  if (!output) return `More files are needed. ${faults}`;
  if (!game) return `The game could not start. ${faults}`;
  if (!game.ending) return `The game stopped early. ${faults}`;
  const { winner } = game.ending;
  return `${winner ? `${playerName(winner)} won` : "A draw"} in round ${game.steps.at(-1)?.round}. ${faults}`;
}

/**
 * Messages quote files between backticks.
 * @param {string} message
 */
function withCode(message) {
  return capital(message).split(/`([^`]+)`/).map((part, index) => index % 2 ? h("code", {}, part) : part);
}

/** @param {Judgement} judgement */
function faultList({ faults, fault_count }) {
  const item = (/** @type {Fault} */ { severity, file, line, column, before, text, after, message, help }) => h("li", {},
    h("p", { class: "quiet" },
      h("span", { class: "chip", "data-tone": severity === "error" && "warn" }, severity), " ",
      line ? `${file}, line ${line}, column ${column}` : file),
    h("p", {}, h("strong", {}, ...withCode(message))),
    h("p", {}, ...withCode(help)),
    Boolean(before || text || after) && h("pre", {}, before, h("mark", {}, text || " "), after),
  );
  return h("section", { class: "faults card" },
    h("h2", {}, fault_count > faults.length ? `The first ${faults.length} faults of ${fault_count}` : "Faults"),
    h("ul", { tabindex: 0, "aria-label": "Faults" }, ...faults.map(item)),
  );
}

/**
 * @param {{name: string, text: string}} output
 * @param {AbortSignal} signal
 */
function outputCard({ name, text }, signal) {
  // Told that this is text, some browsers would add `.txt` to its name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  signal.addEventListener("abort", () => URL.revokeObjectURL(href));
  return h("section", { class: "output card" },
    h("header", {}, h("h2", {}, "Output"), h("a", { class: "button primary", href, download: name }, `Download ${name}`)),
    h("details", {}, h("summary", {}, "Read it here"), h("pre", { tabindex: 0 }, text)),
  );
}
