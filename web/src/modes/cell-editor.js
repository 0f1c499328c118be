// The field that opens over a cell. Its keys are a spreadsheet's.
import { NUMBERED, cornerOf, view } from "../board/viewport.js";
import { element, field } from "../dom.js";
import { nameOf } from "../places.js";
import { state } from "../state/store.js";

const input = field("cell");

/**
 * @param {object} owner
 * @param {(place: Place, text: string) => boolean} owner.put False if the text is refused.
 * @param {(key: string, wraps: boolean) => void} owner.move As by an arrow key, once it has closed.
 * @param {() => void} owner.cancel
 */
export function cellEditor({ put, move, cancel }) {
  /** @type {{level: Level, place: Place, arrowsLeave: boolean} | undefined} */
  let open;

  function close() {
    open = undefined;
    if (document.activeElement === input) element("board").focus({ preventScroll: true });
    input.hidden = true;
  }

  /** False if the text is refused. An empty one changes nothing, nor one for another level. */
  function finish() {
    const [place, text] = [open?.place, input.value.trim()];
    const isTaken = !place || !text || open?.level !== state.level || put(place, text);
    if (isTaken) close();
    else input.ariaInvalid = "true";
    return isTaken;
  }

  input.addEventListener("blur", () => open && !finish() && close());
  input.addEventListener("keydown", (event) => {
    const { key, shiftKey } = event;
    const turns = {
      Enter: shiftKey ? "ArrowUp" : "ArrowDown",
      Tab: shiftKey ? "ArrowLeft" : "ArrowRight",
    };
    const leaves = /^Arrow(Up|Down)/.test(key) || (key.startsWith("Arrow") && open?.arrowsLeave);
    const arrow = key === "Enter" || key === "Tab" ? turns[key] : leaves && key;
    const cancels = key === "Escape" || ((event.ctrlKey || event.metaKey) && key === "z");
    event.stopPropagation();
    if (arrow || cancels) event.preventDefault();
    if (arrow && finish()) move(arrow, arrow !== key);
    if (cancels) {
      close();
      cancel();
    }
  });

  /** Lays the field over its cell, or closes it if its level is gone. */
  function align() {
    if (open && open.level !== state.level) close();
    if (!open) return;
    const [{ x, y }, side] = [cornerOf(open.place), Math.max(view().side, NUMBERED)];
    const width = Math.max(side, 56);
    const left = Math.min(x, element("extent").offsetWidth - width);
    Object.assign(input.style, {
      left: `${left}px`,
      top: `${y}px`,
      width: `${width}px`,
      height: `${side}px`,
    });
  }

  return {
    align,
    close,
    /** @type {(place: Place, text: string, isTyped: boolean) => void} Typed text is added to. */
    open(place, text, isTyped) {
      open = { level: state.level, place, arrowsLeave: isTyped };
      Object.assign(input, {
        hidden: false,
        value: text,
        ariaLabel: `Cell ${nameOf(place)}`,
        ariaInvalid: "false",
      });
      align();
      input.focus({ preventScroll: true });
      if (!isTyped) input.select();
    },
  };
}
