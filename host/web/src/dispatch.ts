// The live floor, on which one can send a robot somewhere or block a cell.

import { button, chosen, element, input, say, sayFault } from "./dom";
import { call } from "./engine";
import { type Tool, between, isWall, show, useTool } from "./floor-view";
import * as player from "./player";
import * as solver from "./solver";
import { state } from "./state";
import { type Cell, type Request, type Tick, indexOf, isSame } from "./types";

const TICK_MILLISECONDS = 280;

/** Each start has a number, so that the loop of an earlier one ends. */
let starts = 0;
let isPaused = false;
let request: Request = { goals: {}, block: [], unblock: [] };
let [from, to]: [Cell[], Cell[]] = [[], []];
let goals: (Cell | null)[] = [];
let late: number[] = [];
let blocked: Cell[] = [];
let selected: number | undefined;
/** The robot that the user last sent somewhere, until it is there. */
let sent: number | undefined;
/** How much of the tick has been shown, from 0 to 1. */
let part = 1;

function draw(): void {
  const robots = to.map((cell, robot) => between(from[robot] ?? cell, cell, Math.min(part, 1)));
  show({ map: state.floor.map, robots, goals, late, blocked, selected: selected ?? sent });
}

function advise(): void {
  const sending = selected === undefined ? "Pick a robot, and then its goal." : `Now pick a goal for robot ${selected}.`;
  say("advice", chosen("dispatch-tool") === "send" ? sending : "Pick a cell to block it, or to open it again.");
  draw();
}

function send(cell: Cell): void {
  if (selected === undefined) {
    selected = [to, from].map((cells) => indexOf(cells, cell)).find((it) => it >= 0);
    return;
  }
  [request.goals[selected], goals[selected], sent, selected] = [cell, cell, selected, undefined];
  say("status", `Robot ${sent} is on its way to ${cell.join(", ")}.`);
}

function toggle(cell: Cell): void {
  const without = (cells: Cell[]) => cells.filter((it) => !isSame(it, cell));
  const blocks = without(blocked).length === blocked.length;
  [blocked, request.block, request.unblock] = [without(blocked), without(request.block), without(request.unblock)];
  (blocks ? [blocked, request.block] : [request.unblock]).forEach((cells) => cells.push(cell));
}

const tool: Tool = {
  press(cell) {
    if (!isWall(state.floor.map, cell)) (chosen("dispatch-tool") === "send" ? send : toggle)(cell);
    advise();
  },
  release: (cell) => selected !== undefined && tool.press(cell),
  cancel() {
    selected = undefined;
    advise();
  },
};

function take({ reply, summary, ...after }: Tick): void {
  [from, to, late, part] = [to, reply.next, after.late, 0];
  goals = after.goals.map((goal, robot) => request.goals[robot] ?? (reply.unreachable.includes(robot) ? null : goal));
  say("reached", `${summary.goals}`);
  say("longest", `${summary.longest_trip}`);
  say("ticks", `${summary.ticks}`);
  if (sent === undefined || sent in request.goals) return;
  if (reply.arrived.includes(sent)) say("status", `Robot ${sent} has arrived.`, "good");
  else if (reply.unreachable.includes(sent)) say("status", `No way leads robot ${sent} to its goal.`, "bad");
  else return;
  sent = undefined;
}

function nextRequest(): Request {
  const whole = request;
  request = { goals: {}, block: [], unblock: [] };
  // A robot that is told to rest gets no random job.
  if (!input("jobs").checked) goals.forEach((goal, robot) => goal || (whole.goals[robot] ??= null));
  return whole;
}

export async function solve(): Promise<void> {
  const number = ++starts;
  from = to = state.floor.starts;
  goals = state.floor.goals.map((goal, robot) => (isSame(goal, to[robot] ?? goal) ? null : goal));
  [late, blocked, sent, part, request] = [[], [], undefined, 1, { goals: {}, block: [], unblock: [] }];
  const lateness = Number(input("lateness").value);
  solver.showCommand("simulate FILE", "--no-following", lateness > 0 && `--late ${100 * lateness}`);
  say("status", "Jobs keep arriving, and nothing collides.");
  tool.cancel();
  try {
    await call("startFloor", { ...state.floor, no_following: true, ram: solver.ram() }, lateness);
    for (let last = performance.now(); number === starts; ) {
      const tick = part >= 1 && !isPaused ? await call("tick", nextRequest()) : undefined;
      const now = await new Promise(requestAnimationFrame);
      if (number !== starts) return;
      if (tick) take(tick);
      const isMoving = part < 1;
      [part, last] = [part + Math.max(now - last, 0) / TICK_MILLISECONDS, now];
      if (isMoving) draw();
    }
  } catch (fault) {
    if (number === starts) sayFault("status", fault);
  }
}

export function enter(): void {
  player.drawWith(() => {});
  solver.forget();
  useTool(tool);
  solve();
}

export function leave(): void {
  starts++;
}

element("dispatch-tool").onchange = tool.cancel;
input("lateness").onchange = solve;
button("run").onclick = () => {
  isPaused = !isPaused;
  button("run").textContent = isPaused ? "Run" : "Pause";
};
