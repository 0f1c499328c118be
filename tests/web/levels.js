// Levels for the tests, and links that open them.

/** @param {Record<string, string>} fields */
export const linkTo = (fields) =>
  `#${Object.entries({ ...fields, v: "2" })
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
    .join("&")}`;

/** @type {(side: number, seed: number) => string} Nearly all losses, which a search finds hard. */
export function thicket(side, seed) {
  const next = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const cell = () => (next() < 0.1 ? 1 : -1) * (1 + Math.floor(next() * 12));
  return JSON.stringify(Array.from({ length: side }, () => Array.from({ length: side }, cell)));
}
