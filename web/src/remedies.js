// A message may name a remedy: an option, and perhaps a value for it. As in web/reply.c, those
// stand between control characters, which no other text in a message has.

const [OPEN, BETWEEN, CLOSE] = ["\x01", "\x02", "\x03"];

/** @type {(option: string, value?: string) => string} For a message of the page's own. */
export const remedy = (option, value = "") => `${OPEN}${option}${BETWEEN}${value}${CLOSE}`;

/** @type {(message: string) => (string | Remedy)[]} One that was cut short has no value. */
export function piecesOf(message) {
  const [first, ...rest] = message.split(OPEN);
  return [
    first,
    ...rest.flatMap((piece) => {
      const [inner, after] = piece.split(CLOSE);
      const [option, value = ""] = inner.split(BETWEEN);
      return [{ option, value: after === undefined ? "" : value }, after ?? ""];
    }),
  ];
}

/** @param {Remedy} remedy Whether it is a legend with blanks to fill in, such as M=? !=?. */
export const hasBlanks = ({ option, value }) => option === "legend" && value.endsWith("=?");

/** @param {string} message The symbols that it says have no meaning. */
export function symbolsLacking(message) {
  const remedies = piecesOf(message).filter((piece) => typeof piece !== "string");
  const entries = remedies.find(hasBlanks)?.value.split(" ") ?? [];
  return entries.map((entry) => entry.slice(0, -"=?".length));
}
