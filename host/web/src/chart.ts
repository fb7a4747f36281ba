// The best plan's cost and the proven bound, against the nodes on a logarithmic scale.

import { element } from "./dom";
import type { Progress } from "./types";

const [LEFT, RIGHT, TOP, BOTTOM] = [38, 346, 10, 146];

export const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;

function shape(tag: string, attributes: Record<string, string | number>, text = ""): Element {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, `${value}`));
  return Object.assign(made, { textContent: text });
}

export function drawChart(points: Progress[]): void {
  const values = points.flatMap(({ cost, bound }) => [cost ?? bound, bound]);
  const [low, high] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 0];
  const power = (point?: Progress) => Math.log10(Math.max(point?.nodes ?? 1, 1));
  const first = Math.floor(Math.min(power(points[0]), power(points.at(-1)) - 0.5, 3));
  const [from, to] = [Math.max(first, 0), Math.max(Math.ceil(power(points.at(-1))), 1)];
  const x = (at: number) => LEFT + ((Math.max(at, from) - from) / (to - from)) * (RIGHT - LEFT);
  const y = (value: number) => BOTTOM - 8 - ((value - low) / (high - low || 1)) * (BOTTOM - 8 - TOP);
  const shapes = [shape("path", { d: `M${LEFT} ${TOP}V${BOTTOM}H${RIGHT}` })];
  if (points.length) {
    for (let at = from; at <= to; at++) {
      const text = compact(10 ** at) + (at === from ? " nodes" : "");
      shapes.push(shape("text", { x: x(at), y: BOTTOM + 16, "text-anchor": "middle" }, text));
    }
    for (const value of new Set([low, Math.round((low + high) / 2), high])) {
      shapes.push(shape("path", { d: `M${LEFT} ${y(value)}H${RIGHT}`, "stroke-dasharray": "2 4" }));
      shapes.push(shape("text", { x: LEFT - 5, y: y(value) + 3, "text-anchor": "end" }, `${value}`));
    }
  }
  for (const key of ["bound", "cost"] as const) {
    const known = points.filter((point) => point[key] !== null);
    const steps = known.map((it, step) => `${step ? "H" : "M"}${x(power(it))}${step ? "V" : " "}${y(it[key] ?? 0)}`);
    shapes.push(shape("path", { class: key, d: steps.join("") + (known.length ? "h0" : "") }));
  }
  element("chart").replaceChildren(...shapes);
}
