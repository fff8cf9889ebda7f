// A student's part of the class report, within the page.

import { h, set } from "../../page/lib/dom.js";

/** The report's own sheet is for a whole page. */
const IN_PLACE = `
  :host { --accent: light-dark(#1d5fa8, #79b2f2); --faint: var(--well); --alert: var(--warn-wash); }
  .student > h2, .parts { display: none; }
  .student > p:first-of-type { margin-top: 0; }
  details.code > :not(summary) { margin-left: 0; }
  .beside { grid-template-columns: minmax(0, 1fr); }
  .evidence, .evidence :is(table, .aside) { font-size: 0.78rem; }
  .evidence td { padding-inline: 0.25rem; }
  .evidence td:last-child { white-space: normal; }
  .source { font-size: 0.75rem; }
  .source > span { box-sizing: border-box; width: auto; padding-left: 5.5ch; text-indent: -5.5ch; white-space: pre-wrap; }
  .source > span::before { text-indent: 0; }
  .chosen { outline: 1px solid var(--accent); }
  @media (min-width: 1200px) { .beside { grid-template-columns: 20.5rem minmax(0, 1fr); } }`;
const MARKS = ".student > :not(.code)";

export class Report {
  element = h("div", { class: "card" });
  #root = this.element.attachShadow({ mode: "open" });

  constructor() {
    this.#root.addEventListener("click", (event) => this.#follow(event));
  }

  /**
   * @param {string} html
   * @param {string} style
   */
  show(html, style) {
    const sheet = new CSSStyleSheet(), part = parse(html);
    sheet.replaceSync(style + IN_PLACE);
    this.#root.adoptedStyleSheets = [sheet];
    for (const details of part.querySelectorAll("details")) details.open = details.matches(".code");
    this.#root.replaceChildren(part);
  }

  /**
   * Brings the points up to date. The code stays as it is, since the teacher is reading it.
   * @param {string} html
   */
  update(html) {
    const part = parse(html), old = [...this.#root.querySelectorAll(`${MARKS}:is(details)`)];
    for (const [index, details] of [...part.querySelectorAll(`${MARKS}:is(details)`)].entries()) set(details, { open: old[index]?.hasAttribute("open") });
    for (const element of this.#root.querySelectorAll(MARKS)) element.remove();
    this.#root.firstElementChild?.prepend(...part.querySelectorAll(MARKS));
  }

  /**
   * A browser follows no link to a line within a shadow root.
   * @param {Event} event
   */
  #follow(event) {
    const link = event.target instanceof Element ? event.target.closest("a") : null, line = link && this.#root.getElementById(link.hash.slice(1));
    if (!line) return;
    event.preventDefault();
    this.#root.querySelector(".chosen")?.classList.remove("chosen");
    line.classList.add("chosen");
    line.scrollIntoView({ block: "center", inline: "start" });
  }
}

/**
 * The marker has escaped all of the student's own text, and the page's policy would run no script in it.
 * @param {string} html
 */
function parse(html) {
  return /** @type {Element} */ (new DOMParser().parseFromString(html, "text/html").body.firstElementChild);
}
