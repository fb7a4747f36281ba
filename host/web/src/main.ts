// Switches between the three kinds of problem.

import * as dispatch from "./dispatch";
import { button, choose, chosen, element, input, say } from "./dom";
import { openWith } from "./files";
import { recall, remember } from "./link";
import * as robots from "./robots";
import { state } from "./state";
import * as tiles from "./tiles";
import type { Problem } from "./types";

const modes = { robots, tiles, dispatch };
const mode = () => modes[chosen("mode") as keyof typeof modes];

function enter(): void {
  Object.values(modes).forEach((it) => it.leave());
  document.body.dataset.mode = chosen("mode");
  mode().enter();
}

function open(problem: Problem, wanted: unknown): void {
  if ("tiles" in problem) state.board = problem;
  else state.floor = problem;
  choose("mode", "tiles" in problem ? "tiles" : wanted === "dispatch" ? wanted : "robots");
  enter();
}

async function followLink(): Promise<void> {
  if (location.hash.length < 2) return enter();
  try {
    const link = await recall();
    choose("ram", link.ram);
    input("minimize").value = link.minimize === "sum-of-costs" ? link.minimize : "makespan";
    open(link.problem, link.mode);
  } catch {
    enter();
    say("advice", "That link is damaged, so this is another problem.", "bad");
  }
}

element("mode").onchange = () => {
  enter();
  remember();
};
element("ram").onchange = () => {
  mode().solve();
  remember();
};
button("solve").onclick = () => mode().solve();
openWith((problem) => {
  open(problem, chosen("mode"));
  remember();
  scrollTo({ top: 0 });
});
onhashchange = followLink;
followLink();
