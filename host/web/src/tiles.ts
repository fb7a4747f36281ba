// The board of sliding tiles.

import { ARROWS, button, element, input, say, sayFault } from "./dom";
import { call } from "./engine";
import { remember } from "./link";
import * as player from "./player";
import * as solver from "./solver";
import { state } from "./state";
import { type Board, type Cell, indexOf, isSame } from "./types";

const HINT_SECONDS = 2;
const view = element("board");
/** The cell in which each tile is shown, by its number. */
let shown: Cell[] = [];
let hinted: number | undefined;

function cellsOf(rows: number[][]): Cell[] {
  const cells: Cell[] = [];
  rows.forEach((row, y) => row.forEach((tile, x) => (cells[tile] = [x, y])));
  return cells;
}

const homes = () => cellsOf(state.board.goal.split(" / ").map((row) => row.split(" ").map(Number)));

/** The board as it is shown, which may be partway through a plan. */
function shownBoard(): Board {
  const tiles = state.board.tiles.map((row) => row.map(() => 0));
  shown.forEach(([x, y], tile) => tile > 0 && tiles[y]?.splice(x, 1, tile));
  return { ...state.board, tiles };
}

function draw(paths: Cell[][], time: number): void {
  shown = cellsOf(state.board.tiles);
  paths.forEach((path, index) => (shown[index + 1] = path[Math.ceil(time)] ?? [0, 0]));
  shown = cellsOf(shownBoard().tiles);
  const goal = homes();
  [...view.querySelectorAll("button")].forEach((tile, index) => {
    const cell: Cell = shown[index + 1] ?? [0, 0];
    const home = goal[index + 1];
    tile.style.setProperty("--x", `${cell[0]}`);
    tile.style.setProperty("--y", `${cell[1]}`);
    tile.ariaLabel = `${index + 1}, in row ${cell[1] + 1} and column ${cell[0] + 1}`;
    tile.classList.toggle("home", home !== undefined && isSame(cell, home));
    tile.classList.toggle("hinted", time === 0 && index + 1 === hinted);
  });
}

function set(board: Board): void {
  const [rows, columns] = [board.tiles.length, board.tiles[0]?.length ?? 0];
  [state.board, hinted] = [board, undefined];
  view.style.setProperty("--rows", `${rows}`);
  view.style.setProperty("--columns", `${columns}`);
  if (view.childElementCount !== rows * columns - 1) {
    const tile = (_: unknown, index: number) =>
      Object.assign(document.createElement("button"), { textContent: index + 1, tabIndex: -1, onclick: () => slide(index + 1) });
    view.replaceChildren(...Array.from({ length: rows * columns - 1 }, tile));
  }
  input("side").value = rows === columns && rows >= 3 && rows <= 6 ? `${rows}` : "";
  input("typed").value = board.tiles.map((row) => row.join(" ")).join(" / ");
  say("advice", input("typed").value === board.goal ? "Solved!" : "Pick a tile beside the gap, or use the arrow keys.");
  solver.forget();
  solver.settingsFor(board);
  say("status", "Solve finds the fewest moves from here.");
  remember();
}

function slide(tile: number): void {
  const [blank, cell] = [shown[0], shown[tile]];
  if (!blank || !cell || Math.abs(blank[0] - cell[0]) + Math.abs(blank[1] - cell[1]) !== 1) return;
  shown[tile] = blank;
  set(shownBoard());
}

async function hint(): Promise<void> {
  set(shownBoard());
  const outcome = await solver.solve(state.board, HINT_SECONDS);
  const index = outcome?.paths.findIndex(([from, to]) => from && to && !isSame(from, to)) ?? -1;
  if (!outcome || index < 0) return;
  const { cost, optimal } = JSON.parse(outcome.json);
  hinted = index + 1;
  say("advice", `Slide ${hinted}. It begins ${optimal ? "a shortest" : "a"} plan, of ${cost} moves.`);
  player.redraw();
}

async function setFrom(making: Promise<Board>): Promise<void> {
  try {
    set(await making);
  } catch (fault) {
    sayFault("advice", fault);
  }
}

const shuffle = (task: object) => setFrom(call("shuffle", task, Math.floor(Math.random() * 2 ** 32)));

export async function solve(): Promise<void> {
  await solver.solve(state.board);
}

export function enter(): void {
  player.drawWith(draw);
  player.load([]);
  set(state.board);
  solve();
}

export function leave(): void {
  hinted = undefined;
}

view.onkeydown = (event) => {
  const [way, blank] = [ARROWS[event.key], shown[0]];
  if (!way || !blank) return;
  event.preventDefault();
  slide(indexOf(shown, [blank[0] - way[0], blank[1] - way[1]]));
};
button("hint").onclick = hint;
button("shuffle").onclick = () => shuffle(state.board);
input("side").onchange = () => {
  const cells = Number(input("side").value) ** 2;
  if (cells > 0) shuffle({ tiles: [Array.from({ length: cells }, (_, tile) => tile)] });
};
element("typed-form").onsubmit = (event) => {
  event.preventDefault();
  const reading = call("read", { text: input("typed").value, format: "tiles", goal: input("goal").value.trim() || undefined });
  setFrom(reading.then(({ problems, count }) => (count === 1 ? (problems[0] as Board) : Promise.reject({ message: "type one board" }))));
};
