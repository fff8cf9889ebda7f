// Between the names of cells and their places on the screen.

/** @import { Class, Ship, Side } from "../types.js" */

/** @type {Side[]} */
export const SIDES = ["one", "two"];

/**
 * @param {Side} side
 * @returns {Side}
 */
export function other(side) {
  return side === "one" ? "two" : "one";
}

/**
 * @param {number} row
 * @param {number} column
 */
export function cellAt(row, column) {
  return `${String.fromCharCode(65 + column)}${row + 1}`;
}

/** @param {string} cell */
export function placeOf(cell) {
  return { row: Number(cell.slice(1)) - 1, column: cell.charCodeAt(0) - 65 };
}

/**
 * The place in a drawing of a row and column, and equally the row and column at a place.
 * @param {{row: number, column: number}} place
 * @param {boolean} turned Whether letters label the rows.
 */
export function transpose({ row, column }, turned) {
  return turned ? { row: column, column: row } : { row, column };
}

/** @param {Ship} ship */
export function cellsOf({ at, direction, length }) {
  const { row, column } = placeOf(at);
  return Array.from({ length }, (_, step) => direction === "down" ? cellAt(row + step, column) : cellAt(row, column + step));
}

/**
 * How many ships a fleet has, and how many squares they cover.
 * @param {Class[]} fleet
 */
export function sizeOfFleet(fleet) {
  const lengths = fleet.flatMap(({ length, count }) => Array.from({ length: count }, () => length));
  return { ships: lengths.length, squares: lengths.reduce((sum, length) => sum + length, 0) };
}

/**
 * The nearest whole number to `value` from 0 to `most`.
 * @param {number} value
 * @param {number} most
 */
export function clamp(value, most) {
  return Math.max(0, Math.min(most, Math.round(value)));
}
