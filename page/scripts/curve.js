// The learning curve, with a ring for each snapshot and a pin in the one that is shown.

/** @import { Arena, Point, Stage } from "./types.js" */

const FRAME = { left: 42, right: 388, top: 26, bottom: 132 };

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} text
 * @returns {SVGElement}
 */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  element.textContent = text;
  return element;
}

/**
 * @param {SVGElement} svg
 * @param {Arena} arena
 * @param {Stage} shown
 * @returns {void}
 */
export function drawCurve(svg, { curve, stages }, shown) {
  const { left, right, top, bottom } = FRAME;
  const most = Math.max(10, stages[stages.length - 1].point[0]);
  /** @type {(point: Point) => [number, number]} */
  const at = ([games, share]) => [
    left + ((right - left) * Math.log1p(games)) / Math.log1p(most),
    bottom - (bottom - top) * share,
  ];
  const levels = [0, 0.5, 1].flatMap((share) => {
    const [, y] = at([0, share]);
    return [
      shape("line", { class: "grid", x1: left, x2: right, y1: y, y2: y }),
      shape("text", { x: left - 9, y: y + 4, "text-anchor": "end" }, `${100 * share}%`),
    ];
  });
  const tenfolds = Array.from({ length: Math.log10(most) }, (_, power) => 10 ** (power + 1));
  const ticks = [0, ...tenfolds].map((games) => {
    const label = games.toLocaleString("en", { notation: "compact" });
    return shape("text", { x: at([games, 0])[0], y: bottom + 16, "text-anchor": "middle" }, label);
  });
  const stops = stages.map(({ point }) => at(point));
  const [x, y] = at(shown.point);
  svg.setAttribute("aria-label", `The learning curve, marked at: ${shown.label}`);
  svg.replaceChildren(
    shape("text", { x: 0, y: 11 }, "Positions in which it plays optimally"),
    shape("text", { x: right, y: bottom + 34, "text-anchor": "end" }, "training games (log scale)"),
    ...levels,
    ...ticks,
    shape("polyline", { class: "trace", points: curve.map(at).join(" ") }),
    ...stops.map(([cx, cy]) => shape("circle", { class: "stop", cx, cy, r: 3.5 })),
    shape("line", { class: "here", x1: x, x2: x, y1: y, y2: bottom }),
    shape("circle", { class: "here", cx: x, cy: y, r: 6 }),
  );
}
