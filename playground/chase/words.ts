import { inLanguage } from '../shell/language.js';
import { formatNumber } from '../ui/numbers.js';
import { HEARTS, POINTS } from './game.js';
import { MEMORY_SECONDS } from './guards.js';
import type { Report } from './horde.js';
import type { Mode } from './modes.js';
import { reasonInChinese } from './reasons.js';

function foes(mode: Mode, count: number): string {
  const noun = mode === 'guards' ? 'guard' : 'monster';
  return count === 1 ? `one ${noun}` : `${formatNumber(count)} ${noun}s`;
}

const foesInChinese = (mode: Mode, count: number): string =>
  `${formatNumber(count)} ${mode === 'guards' ? '名守卫' : '只怪物'}`;

const ENGLISH = {
  modes: { cells: 'Cells', free: 'Free', guards: 'Guards' },
  about: {
    cells: 'A Chase: monsters go from cell to cell, and never share one.',
    free: 'A Swarm: monsters move at any angle, jostle, and can be knocked back.',
    guards: 'A Chase with patrol and engage: guards chase what they see, and then go back to their rounds.',
  },
  /** Each sprite's name, and what to know of it. */
  cast: {
    monster: ['Monster', 'Takes the quickest way to you.'],
    ogre: ['Ogre', 'Slow, and fills a doorway.'],
    bat: ['Bat', 'Flies over water and mud.'],
    coward: ['Coward', `Runs away. Catch it for ${POINTS.coward}.`],
    guard: ['Guard', 'Notices you only in its light.'],
    alarmed: ['Sees you', 'Put a wall or a shut door between you.'],
    puzzled: ['Has lost you', `Goes to where it last saw you, and gives up after ${MEMORY_SECONDS} seconds.`],
    gem: ['Gem', `Worth ${POINTS.gem}.`],
    star: ['Star', `Scares them all. Each catch is ${POINTS.scared}.`],
  },
  /** A title, a sentence and a button for the start of a round, and for each way that it ends. */
  curtains: (mode: Mode, count: number, score: string) => ({
    ready: [
      'Survive one minute',
      {
        cells: `Grab gems, shut doors behind you, and keep away from ${foes(mode, count)}.`,
        free: `Grab gems, and shove your way through ${foes(mode, count)}.`,
        guards: `Grab gems, and stay out of the light of ${foes(mode, count)}. If you are seen, get out of sight.`,
      }[mode],
      'Play',
    ],
    won: ['You got away!', `${score} points, with ${POINTS.heart} for each heart left.`, 'Play again'],
    lost: ['Caught!', `${score} points against ${foes(mode, count)}.`, 'Try again'],
  }),
  reason: ({ reason }: Report) => reason,
  flashes: { you: 'You', ouch: 'Ouch!' },
  hearts: (left: number) => `${left} of ${HEARTS} hearts`,
  labels: {
    settings: 'Settings',
    game: 'Game',
    monsters: 'Monsters',
    showField: 'Show the field',
    wholeMap: 'Show the whole map',
    harmless: 'Harmless monsters',
    cast: 'Who’s who',
    time: 'Time',
    score: 'Score',
    best: 'Best',
    pause: 'Pause',
    paused: 'Paused',
    resume: 'Resume',
    playsAgain: 'plays again',
    pick: 'Click or tap a monster to see its route, and its reason.',
    timings: 'Time taken',
    search: 'Search, per step',
    drawing: 'Drawing, per frame',
    canvas: 'The game. Arrow keys move, Space shuts a door, X shoves a free horde, and P pauses.',
    shut: 'Shut',
    shove: 'Shove',
    shoves: 'shoves',
    space: 'Space',
    move: 'move',
    shutsDoor: 'shuts a door',
    drag: 'Drag anywhere on the map to move.',
  },
};

export const words = inLanguage(ENGLISH, {
  modes: { cells: '走格子', free: '自由移动', guards: '守卫' },
  about: {
    cells: 'Chase：怪物一格一格地走，从不挤在同一格。',
    free: 'Swarm：怪物朝任意方向移动，互相推挤，还能被击退。',
    guards: 'Chase 加上 patrol 和 engage：守卫看见了才会追，跟丢了就回去巡逻。',
  },
  cast: {
    monster: ['怪物', '沿最快的路线追你。'],
    ogre: ['食人魔', '走得慢，一个就能堵住门口。'],
    bat: ['蝙蝠', '能飞过水面和泥地。'],
    coward: ['胆小鬼', `见你就跑。抓到得 ${POINTS.coward} 分。`],
    guard: ['守卫', '你走进灯光里才会被发现。'],
    alarmed: ['看见你了', '躲到墙后，或者把门关上。'],
    puzzled: ['跟丢了', `去最后看见你的地方找，${MEMORY_SECONDS} 秒后放弃。`],
    gem: ['宝石', `每颗 ${POINTS.gem} 分。`],
    star: ['星星', `吓跑所有怪物。每抓一只得 ${POINTS.scared} 分。`],
  },
  curtains: (mode, count, score) => ({
    ready: [
      '撑过一分钟',
      {
        cells: `捡宝石，随手关门，躲开 ${foesInChinese(mode, count)}。`,
        free: `捡宝石，从 ${foesInChinese(mode, count)}中推出一条路。`,
        guards: `捡宝石，避开 ${foesInChinese(mode, count)}的灯光。被发现了就甩开视线。`,
      }[mode],
      '开始',
    ],
    won: ['你逃掉了！', `得了 ${score} 分，其中每剩一颗心算 ${POINTS.heart} 分。`, '再玩一次'],
    lost: ['被抓住了！', `面对 ${foesInChinese(mode, count)}，得了 ${score} 分。`, '再试一次'],
  }),
  reason: reasonInChinese,
  flashes: { you: '你', ouch: '哎哟！' },
  hearts: (left) => `还剩 ${left} 颗心，共 ${HEARTS} 颗`,
  labels: {
    settings: '设置',
    game: '游戏',
    monsters: '怪物数量',
    showField: '显示距离场',
    wholeMap: '显示整张地图',
    harmless: '怪物不伤人',
    cast: '角色介绍',
    time: '时间',
    score: '得分',
    best: '最高分',
    pause: '暂停',
    paused: '已暂停',
    resume: '继续',
    playsAgain: '再来一局',
    pick: '点一下怪物，看看它的路线和理由。',
    timings: '耗时',
    search: '每步搜索',
    drawing: '每帧绘制',
    canvas: '游戏画面。方向键移动，空格键关门，X 键推开自由移动的怪物，P 键暂停。',
    shut: '关门',
    shove: '推开',
    shoves: '推开',
    space: '空格',
    move: '移动',
    shutsDoor: '关门',
    drag: '在地图上任意位置拖动即可移动。',
  },
});
