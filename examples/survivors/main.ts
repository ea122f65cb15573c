import { type Body, type BodyOptions, FreeMover, type Point, Swarm } from 'gridchase';
import { fromPhaser } from 'gridchase/maps';
import * as Phaser from 'phaser';

const TILE = 32;
const FRAMES = { hero: 6, slime: 7, bat: 8 };
const MOST_ENEMIES = 250;
const WAVE = { every: 1400, reach: 2.5 * TILE, force: 14 * TILE };

interface Kind {
  frame: number;
  health: number;
  options: BodyOptions;
}

class Arena extends Phaser.Scene {
  private readonly actors = new Map<Body, { sprite: Phaser.GameObjects.Image; health: number }>();
  private swarm!: Swarm;
  private hero!: Body;
  private hasBegun = false;
  private kills = 0;

  preload(): void {
    this.load.tilemapTiledJSON('arena', 'arena.tmj');
    this.load.spritesheet('tiles', 'tiles.svg', { frameWidth: TILE });
  }

  create(): void {
    const tilemap = this.make.tilemap({ key: 'arena' });
    tilemap.createLayer('Ground', tilemap.addTilesetImage('tiles')!);
    tilemap.setCollisionByProperty({ collides: true });
    const { grid, objects, centerOf } = fromPhaser(tilemap);
    const placesOf = (kind: string): Point[] =>
      objects.filter(({ type }) => type === kind).map(({ cell }) => centerOf(cell));

    // With `cellSize`, every point, radius and speed is in pixels.
    const walker = new FreeMover(grid, { radius: 10, cellSize: TILE });
    const flyer = new FreeMover(grid, { radius: 9, cellSize: TILE, costs: { Water: 1, Mud: 1 } });
    const giant = new FreeMover(grid, { radius: 22, cellSize: TILE });
    const slime: Kind = { frame: FRAMES.slime, health: 3, options: { speed: 60 } };
    const bat: Kind = { frame: FRAMES.bat, health: 1, options: { mover: flyer, speed: 90, layer: 'air' } };
    const brute: Kind = { frame: FRAMES.slime, health: 9, options: { mover: giant, speed: 45, mass: 4 } };
    const kinds = [...new Array<Kind>(24).fill(slime), ...new Array<Kind>(5).fill(bat), brute];

    // The hero is a body too. A layer of its own lets it run through the horde.
    this.swarm = new Swarm(walker);
    const heroic: BodyOptions = { intent: 'hold', speed: 130, layer: 'hero' };
    this.hero = this.spawn(placesOf('Player')[0], { frame: FRAMES.hero, health: 100, options: heroic });
    this.input.on('pointerdown', ({ worldX, worldY }: Phaser.Input.Pointer) => {
      this.hero.intent = { x: worldX, y: worldY };
      this.hasBegun = true;
    });

    const spawnOne = (): void => {
      if (!this.isPlaying || this.actors.size > MOST_ENEMIES) return;
      // A point in a wall will do: the body is moved out.
      const { RND } = Phaser.Math;
      const { x, y } = RND.pick(placesOf('Spawn'));
      const body = this.spawn(
        { x: x + 2 * TILE * RND.normal(), y: y + 2 * TILE * RND.normal() },
        RND.pick(kinds),
      );
      body.speed *= 1 + 0.2 * RND.normal();
    };
    this.time.addEvent({ delay: 80, loop: true, callback: spawnOne });
    this.time.addEvent({ delay: WAVE.every, loop: true, callback: () => this.isPlaying && this.shockWave() });
  }

  override update(_time: number, milliseconds: number): void {
    const { swarm, hero } = this;
    const seconds = milliseconds / 1000;
    const own = this.actors.get(hero)!;
    if (this.isPlaying) {
      swarm.step(seconds, hero);
      const biters = swarm.bodies.filter((body) => body !== hero && body.state === 'arrived');
      own.health -= biters.length * seconds;
    }
    for (const [{ x, y }, { sprite }] of this.actors) sprite.setPosition(x, y);

    const score = `${this.kills} slain, ${this.actors.size - 1} after you.`;
    const news = own.health > 0 ? `Health ${Math.ceil(own.health)}. ${score}` : `Overrun! ${score}`;
    const status = document.querySelector('[role=status]')!;
    const text = this.hasBegun ? news : 'Click to begin.';
    if (status.textContent !== text) status.textContent = text;
  }

  private get isPlaying(): boolean {
    return this.hasBegun && this.actors.get(this.hero)!.health > 0;
  }

  private spawn(point: Point, { frame, health, options }: Kind): Body {
    const body = this.swarm.add(point, options);
    const sprite = this.add.image(body.x, body.y, 'tiles', frame).setScale(body.radius / 12);
    this.actors.set(body, { sprite: sprite.setDepth(body.layer === 'ground' ? 1 : 2), health });
    return body;
  }

  private shockWave(): void {
    const { swarm, hero } = this;
    const ring = this.add
      .circle(hero.x, hero.y, WAVE.reach)
      .setStrokeStyle(3, 0xf0b44c)
      .setScale(0.2)
      .setDepth(3);
    this.tweens.add({ targets: ring, scale: 1, alpha: 0.2, duration: 180, onComplete: () => ring.destroy() });
    for (const body of swarm.within(hero, WAVE.reach)) {
      if (body === hero) continue;
      const actor = this.actors.get(body)!;
      swarm.push(body, new Phaser.Math.Vector2(body).subtract(hero).setLength(WAVE.force / body.mass));
      if (--actor.health > 0) continue;
      this.kills++;
      swarm.remove(body);
      this.actors.delete(body);
      this.tweens.add({
        targets: actor.sprite,
        scale: 0,
        duration: 200,
        onComplete: () => actor.sprite.destroy(),
      });
    }
  }
}

new Phaser.Game({
  parent: 'game',
  width: 30 * TILE,
  height: 18 * TILE,
  audio: { noAudio: true },
  antialias: false,
  scene: Arena,
});
