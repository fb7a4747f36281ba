// Plays, pauses and steps through a plan.

import { button, element, input } from "./dom";
import type { Cell } from "./types";

/** A long plan goes faster, to end within about this many seconds. */
const WHOLE = 40;
const LEAST_STEPS_A_SECOND = 4;

let draw: (paths: Cell[][], time: number) => void = () => {};
let paths: Cell[][] = [];
let time = 0;
let frame: number | undefined;

const steps = () => Math.max(0, (paths[0]?.length ?? 0) - 1);

export function drawWith(drawer: typeof draw): void {
  draw = drawer;
}

export function redraw(): void {
  for (const id of ["play", "back", "forward", "time"]) button(id).disabled = steps() === 0;
  Object.assign(input("time"), { max: steps(), value: Math.floor(time) });
  element("counter").textContent = paths.length ? `${Math.floor(time)} of ${steps()}` : "no plan";
  button("play").textContent = frame === undefined ? "Play" : "Pause";
  draw(paths, time);
}

export function seek(to: number): void {
  if (frame !== undefined) cancelAnimationFrame(frame);
  [frame, time] = [undefined, Math.min(Math.max(to, 0), steps())];
  redraw();
}

export function load(plan: Cell[][]): void {
  paths = plan;
  seek(0);
}

export function play(): void {
  let last = performance.now();
  const advance = () => {
    const now = performance.now();
    time += (Math.min(now - last, 100) / 1000) * Math.max(LEAST_STEPS_A_SECOND, steps() / WHOLE);
    if (time >= steps()) return seek(time);
    [last, frame] = [now, requestAnimationFrame(advance)];
    redraw();
  };
  seek(time < steps() ? time : 0);
  advance();
}

button("play").onclick = () => (frame === undefined ? play() : seek(Math.round(time)));
button("back").onclick = () => seek(Math.ceil(time) - 1);
button("forward").onclick = () => seek(Math.floor(time) + 1);
input("time").oninput = () => seek(input("time").valueAsNumber);
