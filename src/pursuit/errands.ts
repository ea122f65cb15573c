// Patrols, wandering, and the way back to a post. Each only chooses a place to walk to.
import { flood } from '../graph/flood.js';
import type { Cell } from '../grid/types.js';
import { chance } from './chance.js';
import { taskOf } from './intents.js';
import type { Pursuer } from './pursuer.js';

/** The most moves of a stroll, which also bounds the work of choosing one. */
const LONGEST_STROLL = 8;
/** After so many spots that lie too far out, a wanderer heads for the middle. */
const TRIES = 4;
/** A pause lasts about as long as walking up to so many cells. */
const LONGEST_PAUSE = 8;

/** Ends a member's errand once it is done and has paused, and gives it the next that its intent asks for. */
export function runErrands(member: Pursuer, elapsed: number): void {
  if (member.errand !== undefined) {
    // Its state tells of the errand only once it has spent a step on that.
    if (member.aim !== 'walk' || member.goal === undefined) return;
    // A post is never given up, as a waypoint is.
    if (!(member.intent === 'hold' ? member.isAtDestination : member.isDone)) return;
    member.pauseLeft = Math.max(0, member.pauseLeft - elapsed);
    if (member.pauseLeft > 0) return;
  }
  const place = nextPlace(member);
  member.errand = place && taskOf(place);
}

function nextPlace(member: Pursuer): Cell | undefined {
  const { intent } = member;
  if (typeof intent === 'string') return undefined;
  if ('patrol' in intent) return nextPost(member, intent.patrol);
  return 'wander' in intent ? nextSpot(member, intent.wander, intent.within) : undefined;
}

/** If it can reach none, it keeps to the one that is next, and so says that it has no route. */
function nextPost(member: Pursuer, posts: readonly Cell[]): Cell {
  const { finder, cell, errandCount } = member;
  const { geometry } = member.graph;
  for (let passed = 0; passed < posts.length; passed++) {
    const post = posts[(errandCount + passed) % posts.length];
    const ends = member.endsFor(member.placementFor(post)).map((end) => geometry.cellAt(end));
    if (!finder.canReach(geometry.cellAt(cell), ends)) continue;
    member.errandCount += passed + 1;
    return post;
  }
  return posts[errandCount % posts.length];
}

/** A spot near the member that is within a distance of the middle by route, and from which there is a way back. */
function nextSpot(member: Pursuer, middle: Cell, within: number): Cell {
  const { finder, graph, cell, id, units } = member;
  const { geometry } = graph;
  const errandCount = member.errandCount++;
  member.pauseLeft = LONGEST_PAUSE * units.cellTime * (0.25 + 0.75 * chance(errandCount, id, TRIES));
  const home = member.placementFor(middle);
  // A point may lie off the middle of its cell, from which a path is measured.
  const { x, y } = member.placeOf(home);
  const maxCost = (within - Math.abs(x - middle.x) - Math.abs(y - middle.y)) / units.cellSize;
  const reach = Math.min(LONGEST_STROLL, maxCost / graph.cheapest);
  const { moves } = flood(
    [cell],
    (at, out) => graph.successors(at, out),
    (at, seen) => seen.get(at)! >= reach,
  );
  const spots = [...moves.keys()].slice(1);
  for (let tries = 0; tries < TRIES && spots.length > 0; tries++) {
    const spot = spots[Math.floor(spots.length * chance(errandCount + cell, id, tries))];
    const end = geometry.cellAt(spot);
    const isNear = finder.findPath(geometry.cellAt(home), end, { maxCost }).status === 'found';
    if (isNear && finder.canReach(end, geometry.cellAt(cell))) return member.placeOf(spot);
  }
  const side = Math.min(within, units.cellSize);
  const [right, down] = [1, 2].map((draw) => side * (chance(errandCount, id, TRIES + draw) - 0.5));
  return member.placeBeside(middle, { x: right, y: down });
}
