// A student's files: each one's whole name, what it is taken for, and the means to say otherwise.

/** @import { Kind, Remark, Slot, Upload } from "../types.js" */
import { SIDES } from "../lib/cells.js";
import { button, fill, h, set } from "../lib/dom.js";
import { select } from "./fields.js";
import { playerName } from "./replay.js";

/**
 * A file, with the role that it was given and what was said of that.
 * @typedef {{upload: Upload, role: Slot | null, remark: Remark | null}} Listed
 */

/** @type {Kind[]} */
const KINDS = ["board", "moves", "ships"];
/** @type {Slot[]} */
const SLOTS = [...SIDES.flatMap((side) => KINDS.map((kind) => ({ input: { kind, side } }))), "output", "rules"];
const UNUSED = "Not used";

/** @param {Slot} slot */
export function slotName(slot) {
  return slot === "output" ? "Your output" : slot === "rules" ? "The rules" : `${playerName(slot.input.side)}’s ${slot.input.kind}`;
}

/** @param {Slot} slot */
function kindOf(slot) {
  return typeof slot === "string" ? slot : slot.input.kind;
}

export class FileList {
  element = h("ul", { class: "file-list", "aria-label": "Your files" });
  #change;

  /** @param {(edit: (files: Listed[]) => Listed[]) => void} change */
  constructor(change) {
    this.#change = change;
  }

  /** @param {Listed[]} files */
  draw(files) {
    const focused = this.element.contains(document.activeElement) ? document.activeElement?.id : undefined;
    fill(set(this.element, { hidden: files.length === 0 }), ...files.map((file, index) => this.#row(file, index)));
    if (focused) document.getElementById(focused)?.focus();
  }

  /**
   * @param {Listed} file
   * @param {number} index
   */
  #row({ upload, role, remark }, index) {
    const isAsked = remark?.type === "question", chosen = isAsked ? "Choose…" : role ? slotName(role) : UNUSED;
    const names = [...isAsked ? [chosen] : [], ...SLOTS.map(slotName), UNUSED];
    const roles = set(select(`role-${index}`, names.map((name) => [name, name]), chosen), { "aria-label": `What ${upload.name} is` });
    roles.addEventListener("change", () => {
      const slot = SLOTS.find((slot) => slotName(slot) === roles.value) ?? null;
      this.#change((files) => move(files, upload.contents, upload.name, slot));
    });
    const remove = () => this.#change((files) => files.filter((file) => !isFile(file, upload.contents, upload.name)));
    return h("li", { "data-asked": isAsked },
      h("strong", { class: "file-name" }, upload.name),
      roles,
      button("Remove", remove, { id: `remove-${index}`, "aria-label": `Remove ${upload.name}` }),
      remark && "text" in remark && h("p", {}, remark.text),
    );
  }
}

/**
 * The list may have changed since a row was drawn, so a file is known by itself and not by its place.
 * @param {Listed} file
 * @param {string} contents
 * @param {string} name
 */
function isFile({ upload }, contents, name) {
  return upload.name === name && upload.contents === contents;
}

/**
 * Gives a file a role, or none. A file that had the role gets the other's, if they are of one kind.
 * @param {Listed[]} files
 * @param {string} contents
 * @param {string} name
 * @param {Slot | null} slot
 */
function move(files, contents, name, slot) {
  const moved = files.find((file) => isFile(file, contents, name));
  /** @type {(file: Listed, slot: Slot | null) => Listed} */
  const choose = (file, slot) => ({ ...file, upload: { ...file.upload, slot, unused: !slot } });
  return files.map((file) => {
    if (file === moved) return choose(file, slot);
    const held = file.role ?? file.upload.slot;
    if (!slot || !held || slotName(held) !== slotName(slot)) return file;
    return choose(file, moved?.role && kindOf(moved.role) === kindOf(slot) ? moved.role : null);
  });
}
