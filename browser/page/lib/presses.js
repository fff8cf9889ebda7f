// A press does what its control said when the finger set out, or nothing.

/** The milliseconds and pixels within which a second tap belongs to the first. iOS does not count taps. */
const DOUBLE = { time: 400, distance: 20 };
/** How long it takes to notice that a button has appeared. */
const REACTION = 500;

/** Drops the second half of a double press, if the first half has put something else under it. */
export function guardDoublePresses() {
  /** @type {{event: MouseEvent, control: Element, label: string | null} | undefined} */
  let last;
  let isMouse = true;
  addEventListener("pointerdown", ({ pointerType }) => { isMouse = pointerType === "mouse"; }, { capture: true });
  addEventListener("click", (event) => {
    const control = event.target instanceof Element && event.target.closest("button, a, [role=gridcell]");
    // A key's click has no place.
    if (!control || event.detail === 0) return;
    if (last && (isMouse ? event.detail === 2 : isDoubleTap(last.event, event)) && !isSame(last, control)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      last = { event, control, label: control.textContent };
    }
  }, { capture: true });
}

/**
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
function isDoubleTap(first, second) {
  return second.timeStamp - first.timeStamp < DOUBLE.time && Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < DOUBLE.distance;
}

/**
 * Any square of the same board will do, since small ones lie close together.
 * @param {{control: Element, label: string | null}} before
 * @param {Element} control
 */
function isSame(before, control) {
  return control.closest("[role=grid]")?.contains(before.control) ?? (control === before.control && control.textContent === before.label);
}

/**
 * Has buttons that appeared unasked ignore the pointer, until they can have been seen.
 * @param {Element} element
 */
export function settle(element) {
  element.setAttribute("data-settling", "");
  setTimeout(() => element.removeAttribute("data-settling"), REACTION);
}
