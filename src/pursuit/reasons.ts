// Why a member is in its state, in plain English.
import { show } from '../grid/checks.js';
import type { Cell } from '../grid/types.js';
import { listInWords } from '../grid/words.js';
import type { Goal } from './goal.js';
import { TARGETS } from './goals.js';
import { Handle } from './handle.js';
import type { Task } from './intents.js';
import { type Pursuer, pursuerOf } from './pursuer.js';
import type { Inspection } from './types.js';

interface Crowd {
  readonly goals: Iterable<Goal>;
  readonly roster: { readonly members: readonly Pursuer[] };
}

/** The crowd finds the route, and who is in the way of one that waits. */
export function inspection(
  crowd: Crowd,
  member: Pursuer,
  route: Cell[] | null,
  blocker?: Pursuer,
): Inspection<Handle> {
  const { goal, task, isRemembering, isSent } = member;
  const isAware = goal !== undefined && task.aim !== 'walk' && !isSent;
  // A mistyped team to engage would otherwise never show.
  const missing = member.engagement && missingTeams(crowd, member, member.engagement);
  return {
    route,
    noticed: isAware ? (isRemembering ? 'remembers' : 'sees') : null,
    blockedBy: blocker?.handle ?? null,
    reason: [reasonOf(crowd, member, blocker), missing].join(' ').trim(),
  };
}

function reasonOf(crowd: Crowd, member: Pursuer, blocker: Pursuer | undefined): string {
  const { state, task, aim, stopAt, units } = member;
  if (member.speed === 0) return 'It is stunned, as its speed is 0.';
  if (state === 'waiting')
    return `It is waiting, as ${blocker ? nameOf(blocker.handle) : 'the crowd or a target'} is in its way.`;
  if (aim === 'steer') return `It is steered, at a velocity of ${nameOf(task.point!)}.`;
  if (member.intent === 'hold' && aim === 'hold') return 'It is holding its place.';
  if (member.goal === undefined) return whyNoGoal(crowd, member);
  const target = nameOf(member.target);
  if (member.isRemembering) return `It has lost its target, which it last noticed at ${target}.`;
  if (state === 'moving')
    return `It is ${aim === 'flee' ? 'fleeing from' : aim === 'chase' ? 'chasing' : 'on its way to'} ${target}.`;
  if (state === 'unreachable') {
    const isWalledIn = member.goal.sources.every((cell) => !member.graph.isOpen(cell));
    if (!isWalledIn)
      return `It has no route to ${target}: walls or fences shut every way that is wide enough.`;
    const cure =
      aim === 'chase' ? `get within its stopAt of ${stopAt}` : 'go beside it without { chase: place }';
    return `No such ${units.noun} can stand at ${target}, and it cannot ${cure}.`;
  }
  if (aim === 'flee') return `It is as far from ${target} as it can usefully get.`;
  return aim === 'chase'
    ? `It is within its stopAt of ${target}.`
    : `It has arrived at ${target}, or at the group there.`;
}

function whyNoGoal(crowd: Crowd, member: Pursuer): string {
  const { task, sight, needsSight } = member;
  const { whom } = task;
  // It is not named, as after a rollback its id may be another's, or be lost.
  if (whom instanceof Handle && !pursuerOf(whom).isPresent) return 'It is after one that has left.';
  const missing = missingTeams(crowd, member, task);
  if (missing !== undefined) return missing;
  const lacksTargets = [...crowd.goals].some(({ name, cells }) => name === TARGETS && cells.length === 0);
  const isAfterTargets = whom === undefined && (task.aim === 'chase' || task.aim === 'flee');
  if (isAfterTargets && lacksTargets) return 'The last step was given no target.';
  if (member.noticesAll || task.aim === 'hold') return 'It has not had a step since it was told what to do.';
  const range = sight < Infinity ? ` within its sight of ${sight}` : '';
  return `It has noticed no target${range}${needsSight ? ', with a clear line to it' : ''}.`;
}

function missingTeams({ roster: { members } }: Crowd, member: Pursuer, { teams }: Task): string | undefined {
  if (teams.length === 0 || members.some((other) => other !== member && teams.includes(other.team!)))
    return undefined;
  const known = [...new Set(members.flatMap(({ team }) => team ?? []))];
  const fault = `No ${teams.includes(member.team!) ? 'other ' : ''}member has the team ${listInWords(teams.map(show), 'or')}.`;
  if (known.length === 0) return `${fault} None has a team.`;
  return `${fault} The ${known.length === 1 ? 'only team is' : 'teams are'} ${listInWords(known.map(show))}.`;
}

function nameOf(target: Cell | Handle | null): string {
  if (target === null) return 'one that has left';
  if (target instanceof Handle) return `${pursuerOf(target).units.noun} ${target.id}`;
  return `(${Object.values(target)
    .map((part: number) => Number(part.toFixed(2)))
    .join(', ')})`;
}
