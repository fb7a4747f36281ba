// The editor for walls, robots and goals.

import { button, chosen, element, input, say } from "./dom";
import { call } from "./engine";
import { type Tool, between, isWall, show, useTool } from "./floor-view";
import { remember } from "./link";
import * as player from "./player";
import * as solver from "./solver";
import { state } from "./state";
import { type Cell, indexOf } from "./types";

const ADVICE: Record<string, string> = {
  move: "Drag a robot or its square goal, or pick it and then its new cell.",
  wall: "Draw or erase walls.",
  robot: "Pick a free cell for a new robot, and then its goal. Pick a robot to remove it.",
};
/** The milliseconds after an edit until the search begins. */
const PAUSE = 250;

/** The start or the goal that is being moved, and where it is shown meanwhile. */
let held: { ends: "starts" | "goals"; robot: number; over: Cell } | undefined;
let drawsWalls = true;
let timer: ReturnType<typeof setTimeout> | undefined;

function draw(paths: Cell[][], time: number): void {
  const { map, starts, goals } = state.floor;
  const [step, ends] = [Math.floor(time), { starts: [...starts], goals: [...goals] }];
  paths.forEach((path, robot) => {
    const [from, to] = [path[step], path[step + 1]];
    if (from) ends.starts[robot] = between(from, to ?? from, time - step);
  });
  if (held) ends[held.ends][held.robot] = held.over;
  show({ map, robots: ends.starts, goals: ends.goals, selected: held?.robot, trail: held && paths[held.robot] });
}

function advise(): void {
  const next = held && `Now pick the cell for ${held.ends === "starts" ? "robot" : "the goal of robot"} ${held.robot}.`;
  say("advice", next ?? `${ADVICE[chosen("robot-tool")]} The arrow keys and Enter work too.`);
}

function edited(): void {
  leave();
  solver.forget();
  remember();
  advise();
  timer = setTimeout(solve, PAUSE);
}

function paint(cell: Cell): void {
  const { map, starts, goals } = state.floor;
  if (isWall(map, cell) === drawsWalls || indexOf([...starts, ...goals], cell) >= 0) return;
  const [x, y] = cell;
  state.floor.map = map.map((row, it) => (it === y ? row.slice(0, x) + (drawsWalls ? "#" : ".") + row.slice(x + 1) : row));
  edited();
}

function drop(cell: Cell): void {
  if (!held) return;
  const { ends, robot } = held;
  held = undefined;
  if (isWall(state.floor.map, cell) || indexOf(state.floor[ends], cell) >= 0) return tool.cancel();
  state.floor[ends][robot] = cell;
  edited();
}

function addOrRemove(cell: Cell): void {
  const { map, starts, goals } = state.floor;
  const robot = indexOf(starts, cell);
  if (robot >= 0) {
    [starts, goals].forEach((cells) => cells.splice(robot, 1));
  } else if (!isWall(map, cell)) {
    // Until its goal is picked, it needs one that no other robot has.
    const goal = [cell, ...starts].find((it) => indexOf(goals, it) < 0) ?? cell;
    held = { ends: "goals", robot: starts.length, over: cell };
    starts.push(cell);
    goals.push(goal);
  }
  edited();
}

const tool: Tool = {
  press(cell) {
    if (held) return drop(cell);
    if (chosen("robot-tool") === "robot") return addOrRemove(cell);
    if (chosen("robot-tool") === "wall") {
      drawsWalls = !isWall(state.floor.map, cell);
      return paint(cell);
    }
    const ends = indexOf(state.floor.starts, cell) >= 0 ? "starts" : "goals";
    const robot = indexOf(state.floor[ends], cell);
    held = robot >= 0 ? { ends, robot, over: cell } : undefined;
    advise();
    player.seek(0);
  },
  drag(cell) {
    if (chosen("robot-tool") === "wall") paint(cell);
    if (held) held.over = cell;
    player.redraw();
  },
  release: drop,
  cancel() {
    held = undefined;
    advise();
    player.redraw();
  },
};

function resize(): void {
  const { map, starts, goals } = state.floor;
  if (!["width", "height"].every((id) => input(id).value && input(id).reportValidity())) return;
  const [width, height] = [input("width").valueAsNumber, input("height").valueAsNumber];
  const isKept = (_: Cell, robot: number) => [starts[robot], goals[robot]].every((it) => it && it[0] < width && it[1] < height);
  state.floor.map = Array.from({ length: height }, (_, y) => (map[y] ?? "").slice(0, width).padEnd(width, "."));
  Object.assign(state.floor, { starts: starts.filter(isKept), goals: goals.filter(isKept) });
  held = undefined;
  edited();
}

export async function solve(): Promise<void> {
  leave();
  if (state.floor.starts.length === 0) return say("status", "Add a robot, with the tool Robots.");
  const outcome = await solver.solve(state.floor);
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  // Robots that drive off would get in the way of the next edit.
  if (outcome && !isCalm && document.activeElement !== element("floor")) player.play();
}

export function enter(): void {
  const { map, no_following } = state.floor;
  [input("width").value, input("height").value] = [`${map[0]?.length}`, `${map.length}`];
  input("following").checked = !no_following;
  useTool(tool);
  player.drawWith(draw);
  solver.forget();
  tool.cancel();
  solve();
}

export function leave(): void {
  clearTimeout(timer);
}

element("robot-tool").onchange = () => {
  tool.cancel();
  player.seek(0);
};
input("width").onchange = input("height").onchange = resize;
input("minimize").onchange = edited;
input("following").onchange = () => {
  state.floor.no_following = !input("following").checked;
  edited();
};
button("clear").onclick = () => {
  Object.assign(state.floor, { map: state.floor.map.map((row) => ".".repeat(row.length)), starts: [], goals: [] });
  held = undefined;
  edited();
};
solver.saveWith("save-rust", "floor.rs", () => call("constants", state.floor, false));
solver.saveWith("save-c", "floor.h", () => call("constants", state.floor, true));
