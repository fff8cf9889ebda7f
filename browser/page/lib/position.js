// A position of the analysis board, as its address spells it.

/** @import { OddsRequest, RulesChoice, Shot } from "../types.js" */
import { toast } from "./dom.js";
import { outcomeOf } from "./words.js";

/**
 * Nothing is dropped or mended here: the server says what is wrong with a position.
 * @param {string} hash
 * @returns {OddsRequest}
 */
export function readAddress(hash) {
  const saved = new URLSearchParams(hash.slice(1));
  const stray = [...saved.keys()].find((key) => !["rules", "shots", "marks"].includes(key));
  if (stray) toast(`The address has “${stray}”, but only “rules” and “shots” or “marks” are read.`);
  const unordered = saved.has("marks");
  // A comma may be part of a ship's name, so after an `=` only one before the next shot's `:` counts.
  const shots = (saved.get(unordered ? "marks" : "shots") ?? "").match(/[^,=]*=.*?(?=,+[^,]*:|,*$)|[^,]+/g) ?? [];
  return { rules: readRules(saved.get("rules") || "classic"), shots: shots.filter((text) => text.trim()), unordered };
}

/**
 * Rules of one's own are written as JSON. Anything else is taken for a name.
 * @param {string} text
 * @returns {RulesChoice}
 */
function readRules(text) {
  try {
    const spec = JSON.parse(text);
    return spec.fleet.every(Boolean) ? spec : text;
  } catch {
    return text;
  }
}

/** @param {RulesChoice} rules */
export function writeRules(rules) {
  return typeof rules === "string" ? rules : JSON.stringify(rules);
}

/** @param {OddsRequest} marked */
export function addressOf({ rules, shots, unordered }) {
  return `#${new URLSearchParams({ rules: writeRules(rules), [unordered ? "marks" : "shots"]: shots.join(",") })}`.replace(/%3A|%2C|%3D/g, decodeURIComponent);
}

/**
 * As much of a shot as drawing it needs, so that a mark shows before the server has answered.
 * @param {string} text
 * @returns {Shot | null}
 */
export function sketch(text) {
  const [at = "", word] = text.split(/[:=]/).map((part) => part.trim());
  const outcome = /** @type {const} */ (["miss", "hit", "sunk"]).find((outcome) => outcome === word?.toLowerCase());
  return outcome ? { at: at.toUpperCase(), outcome, ship: text.split("=")[1] } : null;
}

/**
 * Such as `C5 sank the Cruiser`. What is no shot stays as it was typed.
 * @param {string} text
 */
export function inWords(text) {
  const shot = sketch(text);
  return shot ? `${shot.at} ${outcomeOf(shot)}` : text;
}
