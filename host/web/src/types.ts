// What crosses between the page and its worker. Keys with `_` are the library's own.

export type Cell = [x: number, y: number];

export interface Board {
  tiles: number[][];
  /** The solved board, as rows of numbers with `/` between them. */
  goal: string;
}

export interface Floor {
  /** Rows of `.` for a free cell and `#` for a wall. */
  map: string[];
  starts: Cell[];
  goals: Cell[];
  no_following: boolean;
}

export type Problem = Board | Floor;

/** A problem and its settings, as the library's `Task` reads them. */
export type Task = object;

export interface Reading {
  problems: Problem[];
  count: number;
  notes: string[];
}

export interface Progress {
  cost: number | null;
  bound: number;
  nodes: number;
  seconds: number;
}

export interface Outcome {
  /** What the command prints with `--json`. */
  json: string;
  advice: string | null;
  /** Each piece's cell at each step. There are none without a plan. */
  paths: Cell[][];
}

export interface Request {
  goals: Record<number, Cell | null>;
  block: Cell[];
  unblock: Cell[];
}

export interface Tick {
  reply: { next: Cell[]; arrived: number[]; unreachable: number[] };
  goals: (Cell | null)[];
  late: number[];
  summary: { ticks: number; goals: number; longest_trip: number };
}

export interface Fault {
  message: string;
  help?: string | null;
  place?: { file: string; line: number; excerpt: string } | null;
}

export const isSame = (a: Cell, b: Cell): boolean => a[0] === b[0] && a[1] === b[1];

/** It is -1 if the cell is not among them. */
export const indexOf = (cells: (Cell | null)[], cell: Cell): number => cells.findIndex((it) => it && isSame(it, cell));
