// Keeps a table's header in step with its columns.

const MOST_LINES = 3; // of a header: its names, and rules above and below them

/** @type {(names: string[], at: number, change: number) => string[]} */
function resizedNames(names, at, change) {
  const resized = [...names];
  const isRule = /^[-:=\s]+$/.test(names[at]);
  if (change > 0)
    resized.splice(
      at + 1,
      0,
      isRule ? names[at] : names[at].replace(/[^\s"]([^"]*[^\s"])?/, "new"),
    );
  else resized.splice(at, 1);
  const first = names.findIndex((name) => /^\s*\d+\s*$/.test(name));
  const counts = names.slice(first).every((name, i) => Number(name) === Number(names[first]) + i);
  if (first < 0 || first > at || !counts) return resized;
  return resized.map((name, i) =>
    i < first ? name : name.replace(/\S+/, String(Number(names[first]) + i - first)),
  );
}

/**
 * A line of the header has as many fields as the first row. Numbered columns are numbered again.
 * @param {string} above All the lines before the first row.
 * @param {string} row That row's line.
 * @param {number} offset Where the cell begins in it that is removed, or has a new one after it.
 * @param {number} change
 */
export function resizedHeader(above, row, offset, change) {
  const separator = ["\t", "|", ";", ","].find((mark) => row.includes(mark));
  /** @param {string} line Without a separator, each field keeps the spaces before it. */
  const fieldsOf = (line) => (separator ? line.split(separator) : (line.match(/\s*\S+/g) ?? []));
  const [count, at] = [fieldsOf(row).length, fieldsOf(`${row.slice(0, offset)}0`).length - 1];
  const lines = above.split("\n");
  for (let i = lines.length - 2; i >= Math.max(lines.length - 1 - MOST_LINES, 0); i--) {
    const names = fieldsOf(lines[i]);
    if (names.length !== count || /[[{]/.test(row) || /^\s*(#|\/\/|map\s*$)/.test(lines[i])) break;
    const resized = resizedNames(names, at, change);
    lines[i] = separator
      ? resized.join(separator)
      : resized.map((name, k) => (k ? name.replace(/^(?=\S)/, " ") : name)).join("");
  }
  return lines.join("\n");
}
