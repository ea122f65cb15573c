// These lists of words are frozen: a map that needs another word is read with an option.

/** What the name of a layer, class, object or LDtk value says about walking there. */
export type Meaning =
  /** "house-collisions", "ObjectsOnCollide", "noWalk": it states that the thing blocks. */
  | 'collision'
  /** "Walls 2", "Obstacles": it shows what blocks, though a picture may be larger than the thing. */
  | 'wall'
  /** "No collision", "Ladder": it does not block. */
  | 'open'
  /** "Wall shadows", "Overhead": it is drawn on, over or behind the level. */
  | 'decoration'
  | 'floor'
  /** "Player", "Spawn point", "Enemies": it moves about, so it starts where one can walk. */
  | 'mover'
  /** "Coins", "Chest": a thing that lies about. */
  | 'item'
  | 'unknown';

const COLLISION = '[ck]oll?i(?:ss?ion|sao|soe|zion|de|da|ding)[a-z]*|碰撞\\S*|коллизи\\S*';
/** These say that a thing blocks, whatever else it is: "Solid decorations". */
const SOLID = 'solid[aeo]?|impass[ai]ble|unpassable|^blocked|blocking|blocker|blocks? ?move[a-z]*|barrier';
const WALL = `${SOLID}|wall|obstacle|boundar(?:y|ie)|obstruction|obstaculo|ostacol[oi]|mur|muro|muri|pared|parede|wande|mauern?|hindernis(?:se)?|壁|墙\\S?|障碍物?|стен[аы]|препятстви[ея]`;
const WALKS = 'walk|walkable|passable|traversable';
const NOT = '(?:no|not|non|without|un|cant|cannot) ?';
const DECORATION =
  'shadow|shade|shading|deco|decor[a-z]*|decal|detail|ornament|paint|painting|art|trim|light|lighting|lamp|torch|banner|poster|sign|window|overlay|over|overhead|above|fringe|roof|sky|cloud|parallax|fog|effect|fx';
/** With "wall", these name something else: what is behind it, or fixed to it. */
const NO_WALL =
  'background|bg|behind|fake|colou?r|camera|light|shadow|switch|button|lever|floor and|and floor';
const FLOOR =
  'floor|flooring|ground|terrain|base|below|beneath|under|grass|path|road|street|sol|suelo|piso|chao|boden';
const MOVER =
  '(?:player|enem(?:y|ie)|monster|(?:spawn|start)(?: ?(?:point|position))?)s?(?: (?:\\d+|[a-z]|area|zone|layer))*$';
const ITEM =
  'item|object|prop|thing|entit(?:y|ie)|coin|gem|key|pickup|collect[ai]ble|loot|chest|flower|plant|enem(?:y|ie)|monster|npc|player|spawn[a-z]*|switch|button|lever';

/** The first rule decides for which a name has a word, or its plural, from each list. */
const RULES = (
  [
    ['open', `${NOT}(?:${COLLISION}|${WALL})|colli[a-z]*(?: ?less| off| disabled| none| free)`],
    // Run together, as in "objectscollision", the word is still plain to see.
    ['collision', `[a-z]*${COLLISION}|${NOT}(?:${WALKS})`],
    ['open', `${WALKS}|trigger|sensor|ladder`],
    ['decoration', WALL, NO_WALL],
    ['wall', SOLID],
    ['decoration', DECORATION],
    ['wall', WALL],
    ['decoration', 'foreground|fg'],
    ['floor', FLOOR],
    ['mover', MOVER],
    ['item', ITEM],
  ] as const
).map(([meaning, ...lists]) => ({
  meaning,
  patterns: lists.map((words) => new RegExp(`(?<![^ ])(?:${words})(?:e?s)?(?![^ ])`)),
}));

/** The words of a name in lower case, parted by spaces however they were joined: "ObjectsOnCollide2", "a-b". */
export function wordsOf(name: string): string {
  const plain = name
    .slice(0, 100)
    .replace(/[&+]/g, ' and ')
    .normalize('NFD')
    .replace(/[\p{M}'’]/gu, '');
  const words = plain.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{L}+|\d+/gu) ?? [];
  return words.join(' ').toLowerCase();
}

export function meaningOf(name: string): Meaning {
  const words = wordsOf(name);
  return RULES.find(({ patterns }) => patterns.every((it) => it.test(words)))?.meaning ?? 'unknown';
}

/** Whether the first of some names to say anything says that a thing blocks. */
export function blocksByName(...meanings: Meaning[]): boolean | undefined {
  const first = meanings.find((meaning) => ['collision', 'wall', 'open'].includes(meaning));
  return first && first !== 'open';
}
