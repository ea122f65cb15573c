/** What the name of a layer, class, object or LDtk value says about walking there. */
export type Meaning =
  /** "house-collisions", "ObjectsOnCollide", "noWalk": it is there to block. */
  | 'collision'
  /** "Walls 2", "Obstacles": it shows what blocks, though a picture may be larger than the thing. */
  | 'wall'
  /** "Wall tops", "Enemy collisions", "Blocks": it blocks in some games and not in others. */
  | 'hint'
  /** "No collision", "Ladder": it does not block. */
  | 'open'
  /** "Wall shadows", "Overhead": it is drawn over or behind the level. */
  | 'decoration'
  | 'floor'
  /** "Trees", "Crate": a thing that is often solid. */
  | 'scenery'
  /** "Player", "Spawn point", "Enemies": it moves about, so it starts where one can walk. */
  | 'mover'
  /** "Coins", "Chest": a thing that lies about. */
  | 'item'
  | 'unknown';

/** Matches any of these whole words, or its plural. A word may be a pattern. */
function anyOf(words: string): string {
  return `(?<![^ ])(?:${words.trim().replace(/\s+/g, '|')})(?:e?s)?(?![^ ])`;
}

const COLLIDES = '[ck]oll?i(?:ss?ion|sao|soe|zion|de|da|ding)[a-z]* 碰撞\\S* коллизи\\S*';
const SOLID =
  'solid[aeo]? blocked blocking blocker blocks?\\smove[a-z]* barrier impass[ai]ble unpassable unwalkable';
const WALL = `
  wall obstacle obstruction obstaculo ostacol[oi] mur muro muri pared parede wande mauern? hindernis(?:se)? 壁 墙\\S? 障碍物?
  стен[аы] препятстви[ея]`;
const WALKS = 'walk walkable passable traversable';
const NOT = '(?:no|not|non|without|un|cant|cannot)\\s?';
const DECORATION = `
  shadow shade shading deco decor[a-z]* decal detail ornament paint painting art trim light lighting lamp torch
  banner poster sign window overlay over overhead above foreground fg fringe roof sky cloud parallax fog effect fx`;
const FLOOR =
  'floor flooring ground terrain base below beneath under grass path road street sol suelo piso chao boden';
const ITEM = `
  item object prop thing entit(?:y|ie) coin gem key pickup collect[ai]ble loot chest flower plant enem(?:y|ie)
  monster npc player spawn[a-z]* switch button lever`;
/** What stops only these, or only senses a touch, may be no wall to the one who is finding a path. */
const FOR_OTHERS = `
  enem(?:y|ie) monster npc bullet projectile camera light sight vision coin trigger sensor event warp portal exit door
  ladder damage`;
/** In the singular, the last few are as often what a floor is made of. */
const SCENERY = `
  tree rock boulder crate barrel pillar fence building house cliff furniture stones bricks pipes platforms bushes`;
const MOVER = 'player enem(?:y|ie) monster (?:spawn|start)(?:\\s?(?:point|position))?';

/** Words that tell layers of one kind apart, and leave the kind as it is. */
const FILLER = new RegExp(
  anyOf(`
    \\d+ [a-z] layer level lvl tile tilemap map object obj group area zone shape box rect rectangle polygon copy
    main extra inner outer interior exterior inside outside left right bottom north east south west corner side
    horizontal vertical invisible hidden`),
  'g',
);

const says = (words: string): string => `(?=.*${anyOf(words)})`;
/** The last word names the thing: "stone walls" are walls, and a "wall switch" is a switch. */
const endsIn = (words: string): string => `.*${anyOf(words)}$`;
const denies = (words: string): string => says(words.replace(/\S+/g, `${NOT}$&`));
/** Run together, as in "objectscollision", the word is still plain to see. */
const BLOCKS = `[a-z]*${COLLIDES} ${SOLID}`;

/** The first that matches decides. */
const RULES = (
  [
    ['open', denies(`${COLLIDES} ${SOLID} ${WALL}`)],
    ['collision', denies(WALKS)],
    ['hint', says(`${BLOCKS} ${WALL}`) + says(FOR_OTHERS)],
    ['hint', says(BLOCKS) + says('shadow colou?r background off old disabled unused debug')],
    ['collision', says(BLOCKS)],
    ['open', says(`${WALKS} trigger sensor ladder`)],
    ['hint', says(WALL) + says('and foreground fg')],
    ['decoration', says(DECORATION)],
    ['decoration', says(WALL) + says('background bg behind fake')],
    ['hint', says(WALL) + says(`${FLOOR} back secret`)],
    ['wall', endsIn(WALL)],
    ['item', says(WALL) + says(ITEM)],
    ['hint', says(`${WALL} block boundar(?:y|ie) hitbox`)],
    ['floor', says(FLOOR)],
    ['scenery', endsIn(SCENERY)],
    ['mover', endsIn(MOVER)],
    ['item', says(ITEM)],
  ] as const
).map(([meaning, pattern]) => ({ meaning, pattern: new RegExp(`^${pattern}`) }));

/** The words of a name in lower case, however they were joined: "ObjectsOnCollide2", "house-collisions". */
export function wordsOf(name: string): string[] {
  const plain = name
    .slice(0, 100)
    .replace(/[&+]/g, ' and ')
    .normalize('NFD')
    .replace(/[\p{M}'’]/gu, '');
  const words = plain.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{L}+|\d+/gu) ?? [];
  return words.map((word) => word.toLowerCase());
}

export function meaningOf(name: string): Meaning {
  const words = wordsOf(name).join(' ');
  const telling = words.replace(FILLER, '').replace(/ +/g, ' ').trim() || words;
  return RULES.find(({ pattern }) => pattern.test(telling))?.meaning ?? 'unknown';
}

export function isBlocking(meaning: Meaning): boolean {
  return meaning === 'collision' || meaning === 'wall';
}
