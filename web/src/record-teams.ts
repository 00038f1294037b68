// Trains teams, and lists them with their verdicts, for the actor to choose which is live.

import { find, make } from "./dom.ts";
import { send } from "./link.ts";
import type { OpenSession, Sessions, Team, Teams } from "./messages.ts";
import { bar, button, remark, showNote, showRows } from "./record-rows.ts";

const TRAINING = "Training. This takes some minutes; you may close the page.";

function howToKeep({ atStart, file, name }: Team): HTMLElement[] {
  if (atStart) return [remark("It is the team that facebridge starts with.")];
  const kept = remark("A restart keeps it, unless --team names another.");
  const give = button("Give it to the character", `Give ${name} to the character`, () => send("keepTeam"));
  return file ? [kept, bar(give)] : [kept];
}

function verdictOf(team: Team, judgingDue: boolean): HTMLElement {
  if (team.judging) return remark("Being judged…");
  if (team.outdated && judgingDue) return remark("Waiting to be judged…");
  if (!team.verdict) return remark("Not judged on these takes yet.");
  if (team.outdated) return remark(`On earlier takes: ${team.verdict}`);
  return remark(team.verdict, team.passed ? "good" : "wait");
}

/** Returns a row with the team's name and, unless it is live, a button that calls use. */
function teamRow(team: Team, use: () => void, details: HTMLElement[]): HTMLElement {
  const actions = bar(make("strong", `${team.name}${team.live ? " · live" : ""}`));
  if (team.report) {
    const href = `studio/report.html?${new URLSearchParams({ team: team.name })}`;
    const link = { className: "button", href, target: "_blank", rel: "noopener", ariaLabel: `Report of ${team.name}` };
    actions.append(Object.assign(make("a", "Report"), link));
  }
  if (!team.live) actions.append(button("Try it", `Try ${team.name}`, use));
  const row = make("li", actions, ...details);
  row.ariaCurrent = String(team.live);
  if (team.live) row.append(...howToKeep(team));
  return row;
}

/** Says which style a team has. For the live one, that is the style that is really on. */
function describeStyle({ style, live }: Team, liveStyle: string): string {
  if (live && liveStyle !== style) return liveStyle ? `It moves in the style ${liveStyle}.` : "Its style is not on.";
  return style && "It comes with your style: your own poses and movement.";
}

function teamRows({ listed, start, judgingDue, liveStyle }: Teams): HTMLElement[] {
  const rows = listed.map((team) => {
    const details = [verdictOf(team, judgingDue)];
    if (!team.file) details.unshift(remark("It comes with facebridge, and was trained on a synthetic actor."));
    const style = describeStyle(team, liveStyle);
    if (style) details.push(remark(style));
    if (team.stopped) details.unshift(remark(`Unfinished: trained for only ${team.batches} batches.`));
    return teamRow(team, () => send("useTeam", team.name), details);
  });
  rows.reverse();
  if (start) rows.push(teamRow(start, () => send("useStartTeam"), [remark("From outside this session.")]));
  return rows;
}

export function showTeams({ teams, shots }: OpenSession, { job, outcome }: Sessions): void {
  const training = job === "training";
  const hasTakes = Object.keys(shots.recorded).length > 0;
  find("#train").hidden = training;
  find<HTMLButtonElement>("#train").disabled = !!job || !hasTakes;
  find("#stop-training").hidden = !training;
  find("#training-progress").hidden = !training;
  if (training) showNote("#training-outcome", TRAINING, "wait");
  else showNote("#training-outcome", outcome.job === "training" ? outcome.text : "", outcome.tone);

  showRows("#teams", teamRows(teams), !!job);
  find("#judge-teams").hidden = !!job || !hasTakes || teams.judgingDue || !teams.listed.some((team) => team.outdated);
  showNote("#judging-fault", teams.judgingFault);
  Object.assign(find("#follow input"), { checked: teams.following, disabled: !!job });
}

export function setUpTeams(): void {
  const follow = find<HTMLInputElement>("#follow input");
  follow.onchange = () => send("followScene", follow.checked);
  find("#train").onclick = () => send("train", find<HTMLInputElement>("#from-bundled").checked);
  find("#stop-training").onclick = () => send("stopJob");
  find("#judge-teams").onclick = () => send("judgeTeams");
}
