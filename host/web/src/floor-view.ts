// Shows a floor on the canvas, and turns the pointer and the keyboard into presses on its cells.

import { ARROWS, element, say } from "./dom";
import { type Cell, indexOf, isSame } from "./types";

export interface Picture {
  map: string[];
  /** A robot between two cells has fractions. */
  robots: Cell[];
  goals: (Cell | null)[];
  blocked?: Cell[];
  late?: number[];
  selected?: number;
  /** The selected robot's way. */
  trail?: Cell[];
}

export interface Tool {
  press(cell: Cell): void;
  /** The pointer has entered another cell while it is down, and has been let go on this one. */
  drag?(cell: Cell): void;
  release?(cell: Cell): void;
  cancel(): void;
}

const canvas = element<HTMLCanvasElement>("floor");
/** The canvas's longer side, unless the map has more cells. */
const PIXELS = 1680;
let picture: Picture = { map: ["."], robots: [], goals: [] };
let tool: Tool | undefined;
let cursor: Cell = [0, 0];
let pressed: Cell | undefined;
let walls: { map: string[]; path: Path2D } | undefined;

const size = (): Cell => [picture.map[0]?.length ?? 1, picture.map.length];

export const isWall = (map: string[], [x, y]: Cell): boolean => map[y]?.[x] !== ".";

export function between(from: Cell, to: Cell, part: number): Cell {
  return [from[0] + (to[0] - from[0]) * part, from[1] + (to[1] - from[1]) * part];
}

export function useTool(next: Tool): void {
  tool = next;
}

function wallPath(map: string[]): Path2D {
  if (walls?.map !== map) {
    const path = new Path2D();
    map.forEach((row, y) => [...row.matchAll(/#+/g)].forEach((it) => path.rect(it.index, y, it[0].length, 1)));
    walls = { map, path };
  }
  return walls.path;
}

export function show(next: Picture = picture): void {
  picture = next;
  const [width, height] = size();
  const unit = Math.max(1, Math.floor(PIXELS / Math.max(width, height)));
  if (canvas.width !== width * unit || canvas.height !== height * unit) {
    [canvas.width, canvas.height] = [width * unit, height * unit];
  }
  const [pen, style] = [canvas.getContext("2d"), getComputedStyle(canvas)];
  if (!pen) return;
  const theme = (name: string) => style.getPropertyValue(`--${name}`);
  pen.setTransform(unit, 0, 0, unit, 0, 0);
  pen.fillStyle = theme("floor");
  pen.fillRect(0, 0, width, height);
  if (unit >= 16) {
    [pen.strokeStyle, pen.lineWidth] = [theme("line"), 0.025];
    for (let x = 0; x < width; x++) pen.strokeRect(x, 0, 1, height);
    for (let y = 0; y < height; y++) pen.strokeRect(0, y, width, 1);
  }
  pen.fillStyle = theme("wall");
  pen.fill(wallPath(picture.map));
  [pen.strokeStyle, pen.lineWidth] = [theme("bad"), 0.14];
  for (const [x, y] of picture.blocked ?? []) {
    pen.stroke(new Path2D(`M${x + 0.2} ${y + 0.2}l.6 .6m0 -.6l-.6 .6`));
  }
  drawRobots(pen, unit, theme);
  cursor = [Math.min(cursor[0], width - 1), Math.min(cursor[1], height - 1)];
  if (canvas.matches(":focus-visible")) {
    [pen.strokeStyle, pen.lineWidth] = [theme("ink"), 0.1];
    pen.strokeRect(...cursor, 1, 1);
  }
}

function drawRobots(pen: CanvasRenderingContext2D, unit: number, theme: (name: string) => string): void {
  const { robots, goals, selected, trail = [], late = [] } = picture;
  const [light, paper, ink] = [theme("robot-light"), theme("card"), theme("ink")];
  // The golden angle keeps the colours of any number of robots apart.
  const colour = (robot: number) => `hsl(${215 + 137.5 * robot} 62% ${light})`;
  const label = (robot: number, [x, y]: Cell) => {
    if (unit < 24) return;
    pen.save();
    // Browsers have a least size of font, whatever the transform.
    pen.scale(0.01, 0.01);
    [pen.font, pen.textAlign] = [`600 ${robot < 100 ? 40 : 30}px system-ui, sans-serif`, "center"];
    pen.fillText(`${robot}`, 100 * x + 50, 100 * y + 64);
    pen.restore();
  };
  goals.forEach((goal, robot) => {
    if (!goal) return;
    pen.globalAlpha = robot === selected || robots.length < 12 ? 1 : 0.5;
    [pen.strokeStyle, pen.fillStyle, pen.lineWidth] = [colour(robot), colour(robot), 0.06];
    pen.strokeRect(goal[0] + 0.1, goal[1] + 0.1, 0.8, 0.8);
    label(robot, goal);
  });
  [pen.globalAlpha, pen.strokeStyle, pen.lineWidth] = [0.7, colour(selected ?? 0), 0.12];
  pen.stroke(new Path2D(trail.map(([x, y], step) => `${step ? "L" : "M"}${x + 0.5} ${y + 0.5}`).join("")));
  robots.forEach(([x, y], robot) => {
    [pen.globalAlpha, pen.fillStyle] = [late.includes(robot) ? 0.55 : 1, colour(robot)];
    pen.beginPath();
    pen.arc(x + 0.5, y + 0.5, 0.41, 0, 2 * Math.PI);
    pen.fill();
    [pen.strokeStyle, pen.lineWidth, pen.fillStyle] = [ink, 0.1, paper];
    if (robot === selected) pen.stroke();
    label(robot, [x, y]);
  });
  pen.globalAlpha = 1;
}

/** The picture keeps its shape, in the middle of the canvas. */
function cellAt({ clientX, clientY }: PointerEvent): Cell | undefined {
  const [box, [width, height]] = [canvas.getBoundingClientRect(), size()];
  const unit = Math.min(box.width / width, box.height / height);
  const x = Math.floor((clientX - box.left - box.width / 2) / unit + width / 2);
  const y = Math.floor((clientY - box.top - box.height / 2) / unit + height / 2);
  return x >= 0 && x < width && y >= 0 && y < height ? [x, y] : undefined;
}

function describe(cell: Cell): string {
  const robot = indexOf(picture.robots, cell);
  const goal = indexOf(picture.goals, cell);
  const things = [robot >= 0 && `robot ${robot}`, goal >= 0 && `goal of ${goal}`].filter(Boolean);
  return `${cell.join(", ")}: ${things.join(", ") || (isWall(picture.map, cell) ? "wall" : "free")}`;
}

canvas.onpointerdown = (event) => {
  pressed = event.button === 0 ? cellAt(event) : undefined;
  if (!pressed) return;
  canvas.setPointerCapture(event.pointerId);
  tool?.press((cursor = pressed));
};

canvas.onpointermove = (event) => {
  const [from, to] = [cursor, cellAt(event)];
  if (!pressed || !to) return;
  // A quick stroke skips cells.
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  for (let step = 1; step <= steps; step++) {
    cursor = between(from, to, step / steps).map(Math.round) as Cell;
    tool?.drag?.(cursor);
  }
};

canvas.onpointerup = canvas.onpointercancel = () => {
  if (pressed && !isSame(pressed, cursor)) tool?.release?.(cursor);
  pressed = undefined;
};

canvas.onkeydown = (event) => {
  const way = ARROWS[event.key];
  if (way) cursor = [Math.max(0, cursor[0] + way[0]), Math.max(0, cursor[1] + way[1])];
  else if (event.key === "Enter" || event.key === " ") tool?.press(cursor);
  else if (event.key === "Escape") tool?.cancel();
  else return;
  event.preventDefault();
  show();
  say("cursor", describe(cursor));
};

canvas.onfocus = canvas.onblur = () => show();
matchMedia("(prefers-color-scheme: dark)").onchange = () => show();
