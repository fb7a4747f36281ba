// The panel that starts and stops a search, and shows how it goes.

import { compact, drawChart } from "./chart";
import { button, chosen, element, input, save, say, sayFault, sentence } from "./dom";
import { abandon, call, watchProgress } from "./engine";
import * as player from "./player";
import type { Outcome, Problem, Progress } from "./types";

/** Only the newest search may show anything. */
let searches = 0;
let points: Progress[] = [];
let json = "";

export const ram = (): number => Number(chosen("ram"));

export function showCommand(words: string, ...flags: (string | false)[]): void {
  const size = ram() % 2 ** 20 === 0 ? `${ram() >> 20}M` : `${ram() >> 10}K`;
  // A line breaks only between these parts, and not at a hyphen.
  const part = (textContent: string) => Object.assign(document.createElement("span"), { textContent });
  const parts = [`tinyida ${words}`, `--ram ${size}`, ...flags].filter((it) => it !== false);
  element("command").replaceChildren(...parts.flatMap((it) => [" ", part(it)]));
}

function showProgress(): void {
  const last = points.at(-1);
  say("cost", `${last?.cost ?? "–"}`);
  say("bound", `${last?.bound ?? "–"}`);
  say("nodes", last ? compact(last.nodes) : "–");
  drawChart(points);
}

watchProgress((label, fresh) => {
  if (label !== searches) return;
  for (const point of fresh) {
    // The chart cannot show points that are within a hundredth of one another.
    if (point.nodes < 1.01 * (points.at(-2)?.nodes ?? 0)) points.pop();
    points.push(point);
  }
  say("status", "Searching. Stop keeps the best plan so far.");
  showProgress();
});

/** Drops the search and its plan, since the problem has changed. */
export function forget(): void {
  [searches, points, json] = [searches + 1, [], ""];
  call("stop").catch(() => {});
  for (const id of ["stop", "save-json", "save-svg"]) button(id).disabled = true;
  say("status", "");
  showProgress();
  player.load([]);
}

function showOutcome(outcome: Outcome): void {
  const { status, optimal, cost, lower_bound, reason } = JSON.parse((json = outcome.json));
  const time = `${(points.at(-1)?.seconds ?? 0).toFixed(2)} s`;
  const advice = sentence(outcome.advice ?? "");
  if (optimal) say("status", `Proven: no plan costs less than ${cost}. That took ${time}.`, "good");
  else if (status === "solved") say("status", `A plan of ${cost}, not proven. None costs less than ${lower_bound}.`);
  else if (status === "unsolvable") say("status", `Proven: there is no plan. ${advice}`, "bad");
  else say("status", reason === "memory" ? advice : "Stopped before the first plan.", "bad");
  button("save-json").disabled = false;
  button("save-svg").disabled = status !== "solved";
  player.load(outcome.paths);
}

export function settingsFor(problem: Problem): object {
  const minimize = "map" in problem ? input("minimize").value : "makespan";
  const isUsual = (goal: string) => goal.split(/\D+/).every((tile, cell, all) => Number(tile) === (cell + 1) % all.length);
  showCommand(
    "solve FILE",
    "--anytime",
    "map" in problem && problem.no_following && "--no-following",
    "goal" in problem && !isUsual(problem.goal) && `--goal '${problem.goal}'`,
    minimize !== "makespan" && `--minimize ${minimize}`,
  );
  return { ram: ram(), anytime: true, minimize };
}

/** It gives nothing if the search has failed, or another has taken its place. */
export async function solve(problem: Problem, timeout?: number): Promise<Outcome | undefined> {
  forget();
  const label = searches;
  button("stop").disabled = false;
  say("status", "tiles" in problem ? "Building the tables, once for each kind of board…" : "Starting…");
  try {
    const outcome = await call("solve", { ...problem, ...settingsFor(problem), timeout }, label);
    if (label !== searches || !outcome) return undefined;
    showOutcome(outcome);
    return outcome;
  } catch (fault) {
    if (label === searches) sayFault("status", fault);
    return undefined;
  } finally {
    if (label === searches) button("stop").disabled = true;
  }
}

export function saveWith(id: string, name: string, make: () => Promise<string> | string): void {
  button(id).onclick = async () => {
    try {
      save(name, await make());
    } catch (fault) {
      sayFault("status", fault);
    }
  };
}

// Before the first slice the worker may be building tables, and cannot look up.
button("stop").onclick = () => (points.length ? call("stop") : abandon({ message: "stopped before the first plan" }));
saveWith("save-json", "plan.json", () => `${json}\n`);
saveWith("save-svg", "plan.svg", () => call("svg"));
