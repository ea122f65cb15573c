import { type Cell, Chase, type Monster, Pathfinder } from 'gridchase';
import { fromPhaser, type GameMap } from 'gridchase/maps';
import * as Phaser from 'phaser';

const TILE = 32;
const TICK_MS = 150;
/** A click that was meant for the last round must not start the next. */
const RESULT_MS = 600;
const FRAMES: Record<string, number> = { Door: 4, OpenDoor: 5, Player: 6, Slime: 7, Bat: 8 };

interface Door {
  cell: Cell;
  sprite: Phaser.GameObjects.Image;
  shouldShut: boolean;
}

class Dungeon extends Phaser.Scene {
  private readonly sprites = new Map<Monster, Phaser.GameObjects.Image>();
  private doors: Door[] = [];
  private hero!: Phaser.GameObjects.Image;
  private map!: GameMap;
  private walker!: Pathfinder;
  private chase!: Chase;
  private player!: Cell;
  private goal: Cell | undefined;

  preload(): void {
    this.load.tilemapTiledJSON('dungeon', 'dungeon.tmj');
    this.load.spritesheet('tiles', 'tiles.svg', { frameWidth: TILE });
  }

  create(): void {
    // Phaser keeps the scene's object when it restarts.
    this.sprites.clear();
    this.doors = [];
    this.goal = undefined;

    const tilemap = this.make.tilemap({ key: 'dungeon' });
    tilemap.createLayer('Ground', tilemap.addTilesetImage('tiles')!);
    tilemap.setCollisionByProperty({ collides: true });

    // What collides in Phaser is a wall. Costs, classes and objects come with it.
    const { grid, objects, cellAt, centerOf } = (this.map = fromPhaser(tilemap));
    const walker = (this.walker = new Pathfinder(grid));
    const flyer = new Pathfinder(grid, { moves: 8, costs: { Water: 1, Mud: 1 } });
    const chase = (this.chase = new Chase(walker));

    for (const { type, cell } of objects) {
      const { x, y } = centerOf(cell);
      const sprite = this.add.image(x, y, 'tiles', FRAMES[type]);
      if (type === 'Player') [this.player, this.hero] = [cell, sprite];
      if (type === 'Slime') this.sprites.set(chase.add(cell, { speed: 0.5 }), sprite);
      if (type === 'Bat') this.sprites.set(chase.add(cell, { finder: flyer, speed: 0.4 }), sprite);
      if (type === 'Door') this.addDoor({ cell, sprite, shouldShut: true });
    }

    for (const door of this.doors) this.swing(door);

    this.input.on('pointerdown', ({ worldX, worldY }: Phaser.Input.Pointer, doors: unknown[]) => {
      const goal = cellAt({ x: worldX, y: worldY });
      if (doors.length === 0 && grid.contains(goal)) this.goal = goal;
    });
    this.time.addEvent({ delay: TICK_MS, loop: true, callback: () => this.tick() });
  }

  private addDoor(door: Door): void {
    this.doors.push(door);
    door.sprite.setInteractive().on('pointerdown', () => (door.shouldShut = !door.shouldShut));
  }

  /** Editing the grid is all it takes: every monster sees the change on its next step. */
  private swing({ cell, sprite, shouldShut }: Door): void {
    // A move that has begun is finished, so a door waits for all who are on their way in or out.
    const taken = [this.player, ...this.chase.monsters.flatMap((monster) => [monster, monster.from])];
    const isShut = shouldShut && !taken.some(({ x, y }) => x === cell.x && y === cell.y);
    this.map.grid.set(cell, isShut ? '#' : '.');
    sprite.setFrame(shouldShut ? FRAMES.Door : FRAMES.OpenDoor).setAlpha(shouldShut && !isShut ? 0.4 : 1);
  }

  private tick(): void {
    const { chase, walker } = this;
    const { centerOf } = this.map;
    for (const door of this.doors) this.swing(door);
    // Monsters move and doors shut, so the route is found afresh each tick.
    const { path } = walker.findPath(this.player, this.goal ?? this.player, {
      closest: true,
      avoid: chase.monsters,
    });
    this.player = path?.[1] ?? this.player;
    chase.step(this.player);

    this.tweens.killAll();
    this.tweens.add({ targets: this.hero, ...centerOf(this.player), duration: TICK_MS });
    for (const [monster, sprite] of this.sprites) {
      // A slow move lasts several ticks, and `progress` says how far along it is.
      const [from, to] = [centerOf(monster.from), centerOf(monster)];
      const x = Phaser.Math.Linear(from.x, to.x, monster.progress);
      const y = Phaser.Math.Linear(from.y, to.y, monster.progress);
      this.tweens.add({ targets: sprite, x, y, duration: TICK_MS });
    }

    // One with no route still walks as near as it can, so its state does not tell.
    const hunters = chase.monsters.filter((monster) => monster.finder.canReach(monster, this.player));
    if (hunters.some(({ state }) => state === 'arrived')) this.end();
    else say(`${hunters.length} of ${chase.monsters.length} monsters can reach you.`);
  }

  private end(): void {
    say('Caught! Click to play again.');
    this.time.removeAllEvents();
    this.time.delayedCall(RESULT_MS, () => this.input.once('pointerdown', () => this.scene.restart()));
  }
}

function say(text: string): void {
  const status = document.querySelector('[role=status]')!;
  if (status.textContent !== text) status.textContent = text;
}

new Phaser.Game({
  parent: 'game',
  width: 25 * TILE,
  height: 15 * TILE,
  pixelArt: true,
  audio: { noAudio: true },
  scene: Dungeon,
});
