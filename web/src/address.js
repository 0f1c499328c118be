// The state in the address, as #grid=[[…]]&cap=40. Unlike in a query, + stays a plus.

/** @returns {Record<string, string>} */
export function readAddress() {
  const pairs = location.hash
    .slice(1)
    .split("&")
    .filter(Boolean)
    .map((pair) => {
      const [name, ...rest] = pair.split("=");
      try {
        return [name, decodeURIComponent(rest.join("="))];
      } catch {
        return [name, rest.join("=")];
      }
    });
  return Object.fromEntries(pairs);
}

let timer = 0;

/**
 * After a pause, since browsers limit how often the address may change.
 * @param {Record<string, string>} state
 */
export function writeAddress(state) {
  const pairs = Object.entries(state).filter(([, value]) => value);
  const hash = pairs
    .map(
      ([name, value]) =>
        `${name}=${encodeURIComponent(value).replace(/%(5B|5D|2C)/g, decodeURIComponent)}`,
    )
    .join("&");
  const before = location.hash;
  clearTimeout(timer);
  timer = window.setTimeout(
    () => location.hash === before && history.replaceState(null, "", `#${hash}`),
    150,
  );
}
