import { inLanguage } from '../shell/language.js';
import { formatNumber } from '../ui/numbers.js';
import { HEARTS, POINTS } from './game.js';

const monsters = (count: number): string => (count === 1 ? 'one monster' : `${formatNumber(count)} monsters`);

const ENGLISH = {
  /** Each sprite's name, and what to know of it. */
  cast: {
    monster: ['Monster', 'Takes the quickest way to you.'],
    ogre: ['Ogre', 'Slow, and fills a doorway.'],
    bat: ['Bat', 'Flies over water and mud.'],
    coward: ['Coward', `Runs away. Catch it for ${POINTS.coward}.`],
    gem: ['Gem', `Worth ${POINTS.gem}.`],
    star: ['Star', `Scares them all. Each catch is ${POINTS.scared}.`],
  },
  /** A title, a sentence and a button for each time that the game stands still. */
  curtains: (count: number, score: string) => ({
    ready: [
      'Survive one minute',
      `Grab gems, shut doors behind you, and keep away from ${monsters(count)}.`,
      'Play',
    ],
    paused: ['Paused', 'The monsters will wait.', 'Resume'],
    won: ['You got away!', `${score} points, with ${POINTS.heart} for each heart left.`, 'Play again'],
    lost: ['Caught!', `${score} points against ${monsters(count)}.`, 'Try again'],
  }),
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
    timings: 'Time taken',
    search: 'Search, per step',
    drawing: 'Drawing, per frame',
    canvas: 'The game. Arrow keys move, Space shuts a door, and P pauses.',
    shut: 'Shut',
    space: 'Space',
    move: 'move',
    shutsDoor: 'shuts a door',
    drag: 'Drag anywhere on the map to move.',
  },
};

export const words = inLanguage(ENGLISH, {
  cast: {
    monster: ['怪物', '沿最快的路线追你。'],
    ogre: ['食人魔', '走得慢，一个就能堵住门口。'],
    bat: ['蝙蝠', '能飞过水面和泥地。'],
    coward: ['胆小鬼', `见你就跑。抓到得 ${POINTS.coward} 分。`],
    gem: ['宝石', `每颗 ${POINTS.gem} 分。`],
    star: ['星星', `吓跑所有怪物。每抓一只得 ${POINTS.scared} 分。`],
  },
  curtains: (count, score) => ({
    ready: ['撑过一分钟', `捡宝石，随手关门，躲开 ${formatNumber(count)} 只怪物。`, '开始'],
    paused: ['已暂停', '怪物们会等你。', '继续'],
    won: ['你逃掉了！', `得了 ${score} 分，其中每剩一颗心算 ${POINTS.heart} 分。`, '再玩一次'],
    lost: ['被抓住了！', `面对 ${formatNumber(count)} 只怪物，得了 ${score} 分。`, '再试一次'],
  }),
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
    timings: '耗时',
    search: '每步搜索',
    drawing: '每帧绘制',
    canvas: '游戏画面。方向键移动，空格键关门，P 键暂停。',
    shut: '关门',
    space: '空格',
    move: '移动',
    shutsDoor: '关门',
    drag: '在地图上任意位置拖动即可移动。',
  },
});
