// Whether the user can see something. This runs in the page.

/** @param {string} selector Gives nothing if all of that element is on the screen, and uncut. */
export function whyOutOfSight(selector) {
  const element = document.querySelector(selector);
  const box = element.getBoundingClientRect();
  if (!box.height || !element.textContent.trim()) return "it is hidden or empty";
  if (element.scrollWidth > element.clientWidth + 1 && element.clientWidth)
    return "it is cut short";
  const frames = [{ top: 0, left: 0, bottom: innerHeight, right: innerWidth }];
  for (let parent = element.parentElement; parent; parent = parent.parentElement)
    if (getComputedStyle(parent).overflowY !== "visible")
      frames.push(parent.getBoundingClientRect());
  const beyond = frames.map(({ top, left, bottom, right }) =>
    Math.max(top - box.top, left - box.left, box.bottom - bottom, box.right - right),
  );
  return Math.max(...beyond) > 1
    ? `${Math.round(Math.max(...beyond))} pixels are out of sight`
    : "";
}
