// On a phone the form and the board share one place, and a tab chooses between them.
import { all, element } from "../dom.js";

const [main] = all("main");

/** Whether the form is in the board's place. */
export const isFormInFront = () =>
  main.dataset.shows === "form" && element("show-form").offsetParent !== null;

/** @param {"form" | "board"} part */
export const bringToFront = (part) => (main.dataset.shows = part);
