// The library's messages name the command's flags. Here each becomes the control with that id.

/** @param {string} id */
export function controlFor(id) {
  const control = document.getElementById(id);
  const label = control?.closest(".fields label")?.firstChild?.textContent?.trim();
  if (!control || !label) return undefined;
  const choices = control instanceof HTMLSelectElement ? [...control.options] : [];
  return { control, label, choices };
}

/**
 * What is in quotes is the user's own text, and stays. A control that is named is shown.
 * @param {string} message
 */
export const reword = (message) =>
  message.replace(
    /`[^`]*`|“[^”]*”|--(no-)?([a-z]+(?:-[a-z]+)*)( [-\w.]*\w)?/g,
    (all, no, id, next = "") => {
      const found = controlFor(id ?? "");
      if (!found) return id === "effort" ? id + next : all;
      const { control, label, choices } = found;
      const names = choices.map((choice) => choice.text);
      control.closest("details")?.setAttribute("open", "");
      if (names.includes("yes")) return `${label} “${no ? "no" : "yes"}”${next}`;
      const isValue = names.includes(next.trim()) || /^ -?\d/.test(next);
      return isValue ? `${label} “${next.trim()}”` : label + next;
    },
  );

/** @param {string} message As a sentence begins. */
export const capitalised = (message) => message[0].toUpperCase() + message.slice(1);

/**
 * The settings that a message offers as a way out, such as --directions 4.
 * @param {string} message
 */
export const remediesIn = (message) =>
  Array.from(message.matchAll(/--(directions|repeat) (\w+)/g), ([, id, value]) => ({ id, value }));
