import assert from 'node:assert/strict';
import { Chase, type Field, type PathSearch } from 'gridchase';
import {
  type Cell,
  costsFrom,
  faultInPath,
  priceOf,
  type Query,
  sameCell,
  sameCost,
} from '../../test/oracle/index.js';
import {
  ALL_EDITS,
  type EditKind,
  Random,
  randomEdit,
  randomOpenCell,
  randomQuery,
  randomSetup,
  Twins,
  WALL_EDITS,
} from '../../test/support/index.js';
import { addMonster, freeCell, plainSetup, randomIntent } from './scene.js';

const MOST_MONSTERS = 16;
const MOST_LINKS = 10;
const MOST_FENCES = 40;
/** Longer than a crowd keeps a field that nobody needs. */
const STEPS_OF_REST = 100;

/** A world that lives through the whole soak, with its finder, field, sliced search and chase. */
export class SoakWorld {
  readonly twins: Twins;
  private readonly random: Random;
  private readonly kinds: EditKind[];
  private readonly prepares: boolean;
  private readonly chase: Chase;
  private readonly field: Field;
  private target: Cell;
  private sliced: { query: Query; search: PathSearch } | undefined;

  constructor(seed: number) {
    const random = (this.random = new Random(seed));
    const plain = seed % 3 === 0;
    this.twins = new Twins(plain ? plainSetup(random, 40) : randomSetup(random, 20));
    this.kinds = plain ? WALL_EDITS : ALL_EDITS;
    this.prepares = seed % 2 === 0;
    this.chase = new Chase(this.twins.finder);
    this.target = randomOpenCell(random, this.twins.mover);
    this.field = this.twins.finder.field(this.target);
  }

  edit(): void {
    const { random, twins } = this;
    const { links, fences } = twins.world;
    const cure: EditKind[] | undefined =
      links.length > MOST_LINKS ? ['unlink'] : fences.length > MOST_FENCES ? ['unblockEdge'] : undefined;
    const edit = randomEdit(random, twins.world, cure ?? this.kinds);
    // Left alone, the edits would wall up half the map and leave few paths to find.
    if ((edit[0] === 'set' || edit[0] === 'fill') && edit[2] === '#' && random.chance(0.7)) edit[2] = '.';
    twins.apply(edit);
    twins.setup.edits.length = 0;
    if (this.prepares && random.chance(0.02)) twins.finder.prepare();
  }

  /**
   * Edits to a prepared map bring up to 2 MB of tables that come and go, and the monsters' orders 1 MB of fields.
   * Without them, two weighings compare. Whatever is not let go still counts.
   */
  settle(): void {
    const { chase } = this;
    const intents = new Map(chase.monsters.map((monster) => [monster, monster.intent]));
    for (const monster of intents.keys()) monster.intent = 'hold';
    for (let step = 0; step < STEPS_OF_REST; step++) chase.step(this.target);
    for (const [monster, intent] of intents) monster.intent = intent;
    if (this.prepares) this.twins.finder.prepare();
  }

  /** Asks one question, and says whether the oracle checked the answer. */
  query(checking: boolean): boolean {
    const { random, twins } = this;
    const { finder, mover } = twins;
    const query = randomQuery(random, mover);
    const { from, to, options } = query;
    const kind = random.pick(['path', 'path', 'path', 'path', 'path', 'slice', 'field', 'range', 'reach']);
    if (kind === 'slice') return this.slice(query, checking);
    if (kind === 'path') {
      const result = finder.findPath(from, to, options);
      if (checking) twins.judge(result, query);
      return checking;
    }
    const { target } = this;
    const costTo = checking ? costsFrom(mover, from) : undefined;
    if (kind === 'field') {
      const [cost, path] = [this.field.costFrom(from), this.field.pathFrom(from)];
      if (costTo) assert(sameCost(cost, costTo(target)), `The field gives ${cost}, not ${costTo(target)}.`);
      if (costTo)
        assert(sameCost(cost, path ? priceOf(mover, path) : Infinity), "The field's path is wrong.");
    } else if (kind === 'range') {
      const { cells } = finder.range(from, 5.01);
      if (costTo)
        assert.equal(cells.length, twins.world.cells().filter((cell) => costTo(cell) <= 5.01).length);
    } else {
      const reachable = finder.canReach(from, target);
      if (costTo) assert.equal(reachable, costTo(target) < Infinity, 'canReach is wrong.');
    }
    return checking;
  }

  step(checking: boolean): boolean {
    const { random, twins, chase } = this;
    if (random.chance(0.1)) this.stirCrowd();
    if (random.chance(0.1)) this.field.retarget((this.target = randomOpenCell(random, twins.mover)));
    const before = checking ? chase.monsters.map(({ x, y }) => ({ x, y })) : [];
    chase.step(this.target);
    before.forEach((from, index) => {
      const monster = chase.monsters[index];
      // A body that has had a wall built under it walks off the wall.
      const isExcused = sameCell(from, monster) || twins.mover.bodyCost(from) === Infinity;
      assert(isExcused || priceOf(twins.mover, [from, monster]) < Infinity, 'An illegal move.');
      assert(monster.progress >= 0 && monster.progress <= 1, `progress is ${monster.progress}.`);
      for (const cell of twins.mover.bodyAt(monster))
        assert(chase.at(cell!) === monster, 'Monsters overlap.');
    });
    return before.length > 0;
  }

  /** The search goes on across edits and other questions. */
  private slice(next: Query, checking: boolean): boolean {
    const { finder, mover } = this.twins;
    const { query, search } = (this.sliced ??= {
      query: next,
      search: finder.search(next.from, next.to, next.options),
    });
    const result = search.advance(20);
    if (result === undefined) return false;
    this.sliced = undefined;
    if (checking) assert.equal(faultInPath(result, mover, query), undefined);
    return checking;
  }

  private stirCrowd(): void {
    const { random, twins, chase } = this;
    if (chase.monsters.length < MOST_MONSTERS) addMonster(random, twins, chase);
    if (chase.monsters.length === 0) return;
    const monster = random.pick(chase.monsters);
    const cell = freeCell(random, twins, chase);
    if (random.chance(0.3)) chase.remove(monster);
    else if (cell && random.chance(0.25)) chase.place(monster, cell);
    else monster.intent = randomIntent(random, twins);
  }
}
