import type { Wave } from '../moves/wave.js';
import type { Agent } from './agent.js';
import type { Board } from './board.js';
import { DetourSearch } from './detour-search.js';

/** Walkers with one destination share a wave to it once they are this many moves from it. */
const GATHERING_RADIUS = 128;

/** Gives a walker a way round others, back to its route; and any other monster a way to a nearer cell. */
export class Detours {
  readonly search: DetourSearch;
  private readonly board: Board;
  /** The last search, if it failed. Its cells stay closed to the next, if that asks for no more. */
  private loser: Agent | undefined = undefined;
  private lostIn = -1;
  private lostAt = -1;
  private lostLimit = 0;

  constructor(board: Board) {
    this.board = board;
    this.search = new DetourSearch(board);
  }

  /** Looks at up to `limit` cells, and says whether it has given the agent a detour. */
  find(agent: Agent, limit: number): boolean {
    const { route, destination } = agent;
    if (agent.aim !== 'walk') return this.findLower(agent, agent.wave ?? agent.quarry.wave, limit);
    // Those sent to one cell would otherwise queue for it along their routes.
    const follows = this.board.overlapped(agent, route.next)?.destination === destination;
    if (!follows || route.length > GATHERING_RADIUS) return this.findRejoin(agent, limit);
    return this.findLower(agent, agent.quarry.waveTo(destination), limit);
  }

  private findRejoin(agent: Agent, limit: number): boolean {
    const { search } = this;
    const { cells, length } = agent.route;
    const first = Math.max(0, length - 1 - limit);
    search.clear();
    this.loser = undefined;
    if (length < 2) return false;
    for (let at = length - 2; at >= first; at--) search.goals[cells[at]] = at + 1;
    const end = search.run(agent, undefined, limit);
    const place = end < 0 ? -1 : search.goals[end] - 1;
    for (let at = length - 2; at >= first; at--) search.goals[cells[at]] = 0;
    if (end >= 0) this.take(agent, end, place);
    return end >= 0;
  }

  private findLower(agent: Agent, wave: Wave, limit: number): boolean {
    const { search } = this;
    const { moves, cell } = agent;
    const size = wave.size;
    if (!this.asksNoMore(agent, wave, limit)) {
      search.clear();
      this.lostLimit = limit;
    }
    this.loser = undefined;
    if (!moves.isOpen(cell) || !wave.reach(cell, Infinity)) return false;
    const end = search.run(agent, wave, limit);
    search.work += (wave.size - size) >> 2;
    if (end < 0) {
      this.loser = agent;
      this.lostIn = this.board.version;
      this.lostAt = this.board.now;
      return false;
    }
    if (agent.aim !== 'walk' && !agent.mayTry()) return false;
    const route = agent.ownRoute();
    route.clear();
    route.version = moves.edits.version;
    if (agent.aim === 'walk') route.descend(wave, end);
    this.take(agent, end, route.length);
    return true;
  }

  private asksNoMore(agent: Agent, wave: Wave, limit: number): boolean {
    const { loser, search } = this;
    if (loser === undefined || this.lostIn !== this.board.version || limit > this.lostLimit) return false;
    // A big body is in the way of others where it is not in its own.
    if (agent.size > 1 || agent.quarry !== loser.quarry || agent.stopAt !== loser.stopAt) return false;
    const isAlike =
      agent.wave === loser.wave && agent.aim === loser.aim && agent.destination === loser.destination;
    const isLower = wave.knows(agent.cell) && wave.costs[agent.cell] <= wave.costs[loser.cell];
    // A claim may be dropped between steps.
    return isAlike && isLower && (!search.metClaim || this.lostAt === this.board.now);
  }

  /** Puts the way to `end` in place of all but the last `kept` cells of the agent's route. */
  private take(agent: Agent, end: number, kept: number): void {
    const route = agent.ownRoute();
    route.length = kept;
    route.rejoinsAt = Math.min(route.rejoinsAt, kept);
    route.strays = agent.waited = 0;
    for (let cell = end; cell !== agent.cell; cell = this.search.parentOf(cell)) route.push(cell);
  }
}
