// The text editor, which is CodeMirror.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { forEachDiagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import { h } from "../../page/lib/dom.js";

/** @typedef {{file: string, line: number, message: string}} Fault */

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--accent)", fontWeight: "600" },
  { tag: [tags.string, tags.escape], color: "var(--good)" },
  { tag: tags.number, color: "var(--warn)" },
  { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
]);

const THEME = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "inherit" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters, .cm-panels, .cm-tooltip": { borderColor: "var(--line)", background: "var(--well)", color: "var(--quiet)" },
  ".cm-panels, .cm-tooltip": { color: "var(--ink)" },
  ".cm-button, .cm-textfield": { background: "var(--card)", color: "var(--ink)" },
  ".cm-activeLine": { background: "var(--grid)" },
  // CodeMirror draws these two with images at data: addresses, which the security policy refuses.
  ".cm-lintRange-error": { backgroundImage: "none", textDecoration: "underline wavy var(--hit)", textDecorationSkipInk: "none" },
  ".cm-lint-marker-error": { content: "normal", borderRadius: "50%", background: "var(--hit)", scale: "0.75" },
  ".cm-diagnostic": { maxWidth: "min(32rem, 80vw)" },
});

/** Left to type over a selection itself, Chromium copies its colours into a style attribute, which the security policy refuses. */
const TYPING_OVER = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

/** @param {import("@codemirror/state").Line} line */
const firstWord = ({ from, text }) => from + Math.max(0, text.search(/\S/));

export class Editor {
  element = h("div", { class: "editor" });
  /** @type {Map<string, EditorState>} Each file's text, with its history and its faults. */
  #states = new Map();
  #name = "";
  #view;
  #edited;
  #keys;

  /**
   * @param {(name: string, text: string) => void} edited
   * @param {() => void} submit
   * @param {AbortSignal} signal
   */
  constructor(edited, submit, signal) {
    // The security policy refuses a <style>. In a shadow root CodeMirror adopts a style sheet instead.
    const root = this.element.attachShadow({ mode: "open" });
    this.#view = new EditorView({ root, parent: root });
    this.#edited = edited;
    this.#keys = keymap.of([{ key: "Mod-Enter", run: () => (submit(), true) }, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap, indentWithTab]);
    signal.addEventListener("abort", () => this.#view.destroy());
  }

  /**
   * Takes the files as they now are, and shows one. Undo brings back a text that was replaced.
   * @param {Map<string, string>} texts
   * @param {string} shown
   */
  load(texts, shown) {
    this.#states = new Map([...texts].map(([name, text]) => {
      const old = this.#states.get(name);
      if (!old) return [name, this.#newState(name, text)];
      const insert = old.toText(text);
      return [name, insert.eq(old.doc) ? old : old.update({ changes: { from: 0, to: old.doc.length, insert } }).state];
    }));
    this.#show(shown);
  }

  /** @param {Fault[]} faults They take the place of any before, and follow their lines as the text is edited. */
  markFaults(faults) {
    for (const [name, state] of this.#states) {
      const diagnostics = faults.filter(({ file, line }) => file === name && line <= state.doc.lines).map(({ line, message }) => {
        const whole = state.doc.line(line);
        return { from: firstWord(whole), to: whole.to, severity: /** @type {const} */ ("error"), message, source: `line ${line}` };
      });
      const change = setDiagnostics(state, diagnostics);
      if (name === this.#name) this.#view.dispatch(change);
      else this.#states.set(name, state.update(change).state);
    }
  }

  /** @param {number} line That of a fault in the file on show, when it was marked. Edits may have moved it. */
  follow(line) {
    const { state } = this.#view;
    let moved = line;
    forEachDiagnostic(state, ({ source }, from) => {
      if (source === `line ${line}`) moved = state.doc.lineAt(from).number;
    });
    return moved;
  }

  /** @param {number} number Of a line. The cursor goes to its first word. */
  goTo(number) {
    const { doc } = this.#view.state, anchor = firstWord(doc.line(Math.min(number, doc.lines)));
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.#view.focus();
  }

  /** @param {string} name */
  #show(name) {
    const state = this.#states.get(name) ?? EditorState.create();
    this.#name = name;
    if (state !== this.#view.state) this.#view.setState(state);
  }

  /**
   * @param {string} name
   * @param {string} doc
   */
  #newState(name, doc) {
    const lineEnd = doc.includes("\r\n") ? "\r\n" : "\n";
    const listener = EditorView.updateListener.of(({ state, docChanged }) => {
      this.#states.set(name, state);
      if (docChanged) this.#edited(name, state.doc.sliceString(0, undefined, lineEnd));
    });
    return EditorState.create({
      doc,
      extensions: [
        lineNumbers(), lintGutter(), history(), search(), highlightActiveLine(), highlightSpecialChars(), THEME, TYPING_OVER, this.#keys, listener,
        // A phone shows too little of a line to mend it.
        matchMedia("(max-width: 600px)").matches ? EditorView.lineWrapping : [],
        /\.py$/i.test(name) ? [python(), syntaxHighlighting(COLOURS), bracketMatching(), indentOnInput()] : [],
        // Python refuses a block that mixes tabs and spaces.
        indentUnit.of(/^\t/m.test(doc) ? "\t" : "    "),
        EditorView.contentAttributes.of({ "aria-label": `The text of ${name}`, tabindex: "0" }),
      ],
    });
  }
}
