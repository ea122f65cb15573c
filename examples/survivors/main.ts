import { type Body, type BodyOptions, FreeMover, type Point, Swarm } from 'gridchase';
import { fromPhaser, type MapObject } from 'gridchase/maps';
import * as Phaser from 'phaser';

const { Vector2 } = Phaser.Math;
const TILE = 32;
const FRAMES = { hero: 6, slime: 7, bat: 8, knight: 9 };
const HERO_SPEED = 130;
const MOST_ENEMIES = 250;
const WAVE = { every: 1400, reach: 2.5 * TILE, force: 14 * TILE, rays: 64 };
/** A click that was meant for the last round must not start the next. */
const RESULT_MS = 600;

interface Kind {
  frame: number;
  health: number;
  options: BodyOptions;
}

class Arena extends Phaser.Scene {
  private readonly actors = new Map<Body, { sprite: Phaser.GameObjects.Image; health: number }>();
  private keys!: Record<string, Phaser.Input.Keyboard.Key>;
  private swarm!: Swarm;
  private flyer!: FreeMover;
  private hero!: Body;
  private phase!: 'ready' | 'playing' | 'over';
  private kills!: number;

  preload(): void {
    this.load.tilemapTiledJSON('arena', 'arena.tmj');
    this.load.spritesheet('tiles', 'tiles.svg', { frameWidth: TILE });
  }

  create(): void {
    // Phaser keeps the scene's object when it restarts.
    this.actors.clear();
    this.phase = 'ready';
    this.kills = 0;
    this.keys = this.input.keyboard!.addKeys('W,A,S,D,UP,LEFT,DOWN,RIGHT') as typeof this.keys;
    say('Move to begin.');

    const tilemap = this.make.tilemap({ key: 'arena' });
    tilemap.createLayer('Ground', tilemap.addTilesetImage('tiles')!);
    tilemap.setCollisionByProperty({ collides: true });
    // Four cells along each side of a tile are enough for a tree to be round.
    const map = fromPhaser(tilemap, { subdivide: 4 });
    const { grid, cellSize } = map;
    const all = (kind: string): MapObject[] => map.objects.filter(({ type }) => type === kind);
    for (const tree of all('Tree')) this.drawTree(tree);

    // With `cellSize`, every point, radius and speed is in pixels.
    const walker = new FreeMover(grid, { radius: 10, cellSize });
    const giant = new FreeMover(grid, { radius: 22, cellSize });
    this.flyer = new FreeMover(grid, { radius: 9, cellSize, costs: { Water: 1, Mud: 1 } });
    this.swarm = new Swarm(walker);

    // The hero is a body too, so it slides along walls, shoves, and can be hemmed in by another team.
    const heroic: BodyOptions = { intent: 'hold', team: 'hero', mass: 3, speed: HERO_SPEED };
    this.hero = this.spawn(all('Player')[0].position, { frame: FRAMES.hero, health: 100, options: heroic });
    for (const { points } of all('Patrol')) this.postKnights(points!);

    const intent = { chase: this.hero };
    const slime: Kind = { frame: FRAMES.slime, health: 3, options: { intent, speed: 60 } };
    const bat: Kind = {
      frame: FRAMES.bat,
      health: 1,
      options: { intent, mover: this.flyer, speed: 90, layer: 'air' },
    };
    const brute: Kind = {
      frame: FRAMES.slime,
      health: 9,
      options: { intent, mover: giant, speed: 45, mass: 4 },
    };
    const kinds = [...new Array<Kind>(24).fill(slime), ...new Array<Kind>(5).fill(bat), brute];
    const spawnOne = (): void => {
      if (this.actors.size > MOST_ENEMIES) return;
      // A point in a wall will do: the body is moved out.
      const { RND } = Phaser.Math;
      const { x, y } = RND.pick(all('Spawn')).position;
      const body = this.spawn({ x: x + TILE * RND.normal(), y: y + TILE * RND.normal() }, RND.pick(kinds));
      body.speed *= 1 + 0.2 * RND.normal();
    };
    this.time.addEvent({ delay: 80, loop: true, callback: spawnOne });
    this.time.addEvent({ delay: WAVE.every, loop: true, callback: () => this.shockWave() });
  }

  override update(_time: number, milliseconds: number): void {
    const { swarm, hero } = this;
    const velocity = this.heading().scale(HERO_SPEED);
    if (this.phase === 'ready' && velocity.length() > 0) this.phase = 'playing';
    this.time.paused = this.phase === 'ready';
    if (this.phase !== 'playing') return;

    const seconds = milliseconds / 1000;
    hero.intent = { velocity };
    swarm.step(seconds);
    for (const [{ x, y }, { sprite }] of this.actors) sprite.setPosition(x, y);

    const own = this.actors.get(hero)!;
    const biters = swarm.bodies.filter(({ state, target }) => state === 'arrived' && target === hero);
    own.health -= biters.length * seconds;
    if (own.health <= 0) this.end();
    else say(`Health ${Math.ceil(own.health)}. ${this.kills} slain, ${this.actors.size - 1} left.`);
  }

  /** Towards a pointer that is held, or else as the keys say. Its length is 1 or 0. */
  private heading(): Phaser.Math.Vector2 {
    const { isDown, worldX, worldY } = this.input.activePointer;
    const toPointer = new Vector2(worldX, worldY).subtract(this.hero);
    if (isDown && toPointer.length() > this.hero.radius) return toPointer.normalize();
    const held = (...names: string[]): number => Number(names.some((name) => this.keys[name].isDown));
    return new Vector2(
      held('D', 'RIGHT') - held('A', 'LEFT'),
      held('S', 'DOWN') - held('W', 'UP'),
    ).normalize();
  }

  private end(): void {
    this.phase = 'over';
    say(`Overrun! ${this.kills} slain. Click or press Enter to play again.`);
    this.time.removeAllEvents();
    this.time.delayedCall(RESULT_MS, () => this.input.once('pointerdown', () => this.scene.restart()));
    this.input.keyboard!.once('keydown-ENTER', () => this.scene.restart());
  }

  /** The ellipse has `collides: true` in Tiled, which makes it a wall. */
  private drawTree(tree: MapObject): void {
    this.add.polygon(0, 0, tree.points, 0x2b6b45).setOrigin(0).setStrokeStyle(3, 0x1b4630);
  }

  /** Two knights go opposite ways round a polygon that was drawn in Tiled, and leave it for a hero in sight. */
  private postKnights(points: Point[]): void {
    this.add.polygon(0, 0, points).setOrigin(0).setStrokeStyle(2, 0xf27bb5, 0.25);
    const watch = { engage: this.hero, sight: 4 * TILE, needsSight: true, memory: 2, speed: 80 };
    for (const patrol of [points, points.toReversed()])
      this.spawn(patrol[0], { frame: FRAMES.knight, health: 12, options: { intent: { patrol }, ...watch } });
  }

  private spawn(point: Point, { frame, health, options }: Kind): Body {
    const body = this.swarm.add(point, { team: 'horde', ...options });
    const sprite = this.add.image(body.x, body.y, 'tiles', frame).setScale(body.radius / 12);
    const isOnTop = body.layer === 'air' || body.team === 'hero';
    this.actors.set(body, { sprite: sprite.setDepth(isOnTop ? 2 : 1), health });
    return body;
  }

  /** Its rays are the bats', so that walls and trees stop it and water does not. */
  private shockWave(): void {
    const { swarm, hero, flyer } = this;
    const outline = Array.from({ length: WAVE.rays }, (_, ray) => {
      const end = new Vector2(WAVE.reach, 0).rotate((2 * Math.PI * ray) / WAVE.rays).add(hero);
      return new Vector2(flyer.raycast(hero, end)?.point ?? end).subtract(hero);
    });
    const ring = this.add.polygon(hero.x, hero.y, outline).setOrigin(0).setStrokeStyle(3, 0xf0b44c);
    ring.setScale(0.2).setDepth(3);
    this.tweens.add({ targets: ring, scale: 1, alpha: 0.2, duration: 180, onComplete: () => ring.destroy() });
    for (const body of swarm.within(hero, WAVE.reach)) {
      if (body !== hero && !flyer.raycast(hero, body)) this.strike(body);
    }
  }

  private strike(body: Body): void {
    const actor = this.actors.get(body)!;
    this.swarm.push(body, new Vector2(body).subtract(this.hero).setLength(WAVE.force / body.mass));
    if (--actor.health > 0) return;
    this.kills++;
    this.swarm.remove(body);
    this.actors.delete(body);
    this.tweens.add({
      targets: actor.sprite,
      scale: 0,
      duration: 200,
      onComplete: () => actor.sprite.destroy(),
    });
  }
}

function say(text: string): void {
  const status = document.querySelector('[role=status]')!;
  if (status.textContent !== text) status.textContent = text;
}

new Phaser.Game({
  parent: 'game',
  width: 30 * TILE,
  height: 18 * TILE,
  audio: { noAudio: true },
  antialias: false,
  scene: Arena,
});
