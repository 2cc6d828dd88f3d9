// Learning curves: a figure over the games of training, on a log scale.

/** @import { Milestone, Point } from "./types.js" */

/**
 * @typedef {object} Chart
 * @property {string} title What the height of a curve stands for, as a share.
 * @property {number} games The right end.
 * @property {{points: Point[], style: string}[]} curves
 * @property {Milestone[]} milestones
 * @property {Point[]} [stops] Each gets a ring.
 * @property {Point} [here] It gets a pin.
 */

const FRAME = { left: 42, right: 388, top: 26, height: 126 };
/** Each milestone has a row above the frame, where no line can cross its label. */
const LABEL_HEIGHT = 14;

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
 * @param {Chart} chart
 * @returns {void}
 */
export function drawCurves(svg, { title, games, curves, milestones, stops = [], here }) {
  const { left, right } = FRAME;
  const top = FRAME.top + LABEL_HEIGHT * milestones.length;
  const bottom = top + FRAME.height;
  const most = Math.max(10, games);
  /** @type {(point: Point) => [number, number]} */
  const at = ([played, share]) => [
    left + ((right - left) * Math.log1p(played)) / Math.log1p(most),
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
  const ticks = [0, ...tenfolds].map((played) => {
    const label = played.toLocaleString("en", { notation: "compact" });
    return shape("text", { x: at([played, 0])[0], y: bottom + 16, "text-anchor": "middle" }, label);
  });
  const flags = milestones.flatMap(({ name, games: from }, place) => {
    const [x] = at([from, 0]);
    const isLate = x > (left + right) / 2;
    const words = `${name} from ${from.toLocaleString("en")}`;
    const side = { x: x + (isLate ? 3 : -3), y: FRAME.top + 5 + LABEL_HEIGHT * place, "text-anchor": isLate ? "end" : "start" };
    return [
      shape("line", { class: "milestone", x1: x, x2: x, y1: top, y2: bottom }),
      shape("text", { class: "milestone", ...side }, isLate ? `${words} ▾` : `▾ ${words}`),
    ];
  });
  const pin = (here ? [at(here)] : []).flatMap(([x, y]) => [
    shape("line", { class: "here", x1: x, x2: x, y1: y, y2: bottom }),
    shape("circle", { class: "here", cx: x, cy: y, r: 6 }),
  ]);
  svg.setAttribute("viewBox", `0 0 400 ${bottom + 38}`);
  svg.replaceChildren(
    shape("text", { x: 0, y: 11 }, title),
    shape("text", { x: right, y: bottom + 34, "text-anchor": "end" }, "training games (log scale)"),
    ...levels,
    ...ticks,
    ...curves.map(({ points, style }) => shape("polyline", { class: `trace ${style}`, points: points.map(at).join(" ") })),
    ...stops.map(at).map(([cx, cy]) => shape("circle", { class: "stop", cx, cy, r: 3.5 })),
    ...pin,
    ...flags,
  );
}
