import type { SearchNode } from 'gridchase/explain';
import { nameOf } from '../ui/cells.js';
import type { Event, Facts, Method } from './frames.js';
import type { Words } from './words.js';

const list = (nodes: SearchNode[]): string => nodes.map(nameOf).join('、');
const sum = ({ g, h, f }: SearchNode): string => `${g} + ${h} = **${f}**`;

function tellPick({ node, choice }: Event & { kind: 'pick' }, method: Method): string {
  const { reason, tiedOnF, tiedOnG } = choice;
  const cell = `**${nameOf(node)}**`;
  if (reason === 'only') return `选中 ${cell}，因为开放列表里只有它。`;
  if (method === 'bfs') return `选中 ${cell}，因为它等得最久。它离起点 ${node.g} 步。`;
  if (reason === 'lowest-f') return `选中 ${cell}，因为它的 F 在开放列表中最小：${sum(node)}。`;
  const tie = `有 ${tiedOnF} 个格子的 F 并列最小，都是 ${node.f}`;
  if (reason === 'larger-g') return `${tie}。选中 ${cell}，因为其中它的 H 最小：${node.h}。`;
  return `${tie}；其中 ${tiedOnG} 个的 H 也并列最小，都是 ${node.h}。选哪个都行，这次选中 ${cell}。`;
}

function tellExpand(
  { node, added, improved, isWalledIn }: Event & { kind: 'expand' },
  method: Method,
): string {
  if (isWalledIn) return `${nameOf(node)} 被墙围住了，没有邻格可以放入开放列表。`;
  const news = added.length > 0 ? `**${list(added)}** 加入开放列表，G = ${node.g + 1}。` : '';
  const better = improved.length > 0 ? `从这里去 **${list(improved)}** 更近，所以更新 G 和父节点。` : '';
  const noneCheaper = method === 'astar' ? '，也没有带来更近的走法' : '';
  return news + better || `${nameOf(node)} 没有新的邻格${noneCheaper}，一切不变。`;
}

function tell(event: Event, method: Method): string {
  switch (event.kind) {
    case 'look':
      return `怪物在 ${nameOf(event.node)}。只数行和列，它离你 **${event.away} 步**。`;
    case 'stride':
      return `它走到 **${nameOf(event.node)}**，因为这里更近：只数行和列，离你 ${event.away} 步。`;
    case 'stuck':
      return `**卡住了。**从 ${nameOf(event.node)} 出发，不是撞墙，就是越走越远。${event.hasPath ? '' : '这张地图上**无路可走。**'}`;
    case 'caught':
      return `**抓到了！**它走到 **${nameOf(event.node)}**，正是你所在的格子。`;
    case 'begin':
      return `把起点 **${nameOf(event.node)}** 放入开放列表，G = 0${method === 'astar' ? `，H = ${event.node.h}` : ''}。`;
    case 'pick':
      return tellPick(event, method);
    case 'expand':
      return tellExpand(event, method);
    case 'found':
      return `**这就是终点**，一共关闭了 ${event.closed} 个格子。接下来看看是怎么走到这里的。`;
    case 'walk':
      return `${nameOf(event.child)} 的父节点是 **${nameOf(event.node)}**，所以它也在路径上。`;
    case 'done':
      return `回到了起点。正过来走，就是一条最短路径：共 **${event.steps} 步**。`;
    case 'exhausted':
      return `开放列表空了。已关闭的 ${event.closed} 个格子里没有终点，**无路可走。**`;
  }
}

const BEELINE: Record<Facts['beeline'], string> = {
  noWalls: '在这样的空房间里，这很管用。可是它永远只看眼前的一步。',
  slipsPast: '在这张地图上，这碰巧管用。可是它永远只看眼前的一步。',
  deadEnd: '在空房间里这很管用。可是在这里，它会走进死胡同。得先**走远**才能出来，而它想不到这一点。',
  detour: '在空房间里这很管用。可是在这里，每条通向你的路都有一段要**走远**，而它想不到这一点。',
  noPath: '在空房间里这很管用。这张地图上**无路可走**，它却看不出来：它永远只看眼前的一步。',
};

function compare({ hasPath, bfs, astar }: Omit<Facts, 'beeline'>): string {
  return hasPath
    ? `在这张地图上，广度优先搜索要关闭 **${bfs} 个**格子，A* 要关闭 **${astar} 个**。`
    : `这张地图上无路可走，H 也就省不了事。两种搜索都要关闭所有能到的格子，共 **${astar} 个**。`;
}

export const CHINESE: Words = {
  chapters: ({ hasPath, beeline, bfs, astar }) => [
    {
      title: '怪物的难题',
      text: [
        '一只怪物想抓到你。它可以上下左右走，但不能穿墙。',
        `它的第一个念头是：哪一步离你更近，就走哪一步。${BEELINE[beeline]}`,
      ],
      task:
        beeline === 'noWalls' || beeline === 'slipsPast'
          ? '按下播放，再把终点放到墙的后面。'
          : '按下播放，看它能走多远。',
    },
    {
      title: '广度优先搜索',
      text: [
        '那就先想好再走。已经发现的格子在**开放列表**里排队（黄色）。每次取出等得最久的一个，移入**关闭列表**（蓝色），再让它旁边的新格子来排队。',
        '每个格子记下 **G**，也就是从起点走来的步数；还有一个箭头，指向它的**父节点**，也就是走到它之前的那一格。',
        hasPath
          ? '搜索像水波一样扩散，所以找到的路一定是最短的。只是它在错误的方向上也同样卖力。'
          : '搜索像水波一样扩散，直到被墙挡住。这张地图上无路可走，所以没有格子可试时，它就停下了。',
      ],
      task: '播放到最后，记下它关闭了多少个格子。',
    },
    {
      title: 'G、H 和 F',
      text: [
        'A* 给搜索加上了方向感。除了已走的步数 **G**，每个格子还有 **H**：假设没有墙，估计还要走几步。',
        '**F = G + H** 是经过这个格子的全程至少要走的步数，所以 A* 总是先试 F 最小的格子。H 从不高估，因此只要找到路径，就仍是最短的。',
        compare({ hasPath, bfs, astar }),
      ],
      task: '拖动终点，看 H 和 F 怎样变化。',
    },
    {
      title: '开放列表与关闭列表',
      text: [
        '**开放列表**存放已经发现、还没试过的格子。**关闭列表**存放处理完的格子：到它们的最佳走法已经确定。',
        '每一轮，把 F 最小的格子从开放列表移到关闭列表，再把新发现的邻格放入开放列表。A* 的全部就是这个循环：到达终点或开放列表变空时结束。',
        '**F 相同时，选 H 最小的**，因为它看起来离终点最近。如果 H 也相同，选哪个都行。',
      ],
      task: '每走一步之前，先想想下一个可能选谁。',
    },
    {
      title: '父节点与回溯',
      text: hasPath
        ? [
            '搜索到达终点之后，路径在哪里？起点之后的每个格子都记下了自己的**父节点**，也就是从哪个格子过来最近。图中的箭头就指向它。',
            '顺着箭头走，就能回到起点。把从终点出发的足迹倒过来，就是怪物要走的路。',
          ]
        : [
            '搜索每到一个新格子，就用箭头记下它的**父节点**，也就是从哪里过来的。路径要从终点顺着箭头倒着读出来。',
            '这张地图上无路可走。搜索到不了终点，终点没有父节点，也就无从回溯。',
          ],
      task: hasPath ? '走到最后一步，再改动地图，看路径怎样变化。' : '点掉一些墙，直到出现路径。',
    },
    {
      title: '无路可走',
      text: [
        hasPath
          ? '这张地图上有路，A* 能找到它。假如墙把你隔开了，A* 事先并不会知道，只能把能到的格子全试一遍，直到**开放列表变空**。'
          : '这张地图上无路可走。A* 事先并不知道，只好把能到的格子全试一遍，直到**开放列表变空**。',
        '开放列表变空，才能证明路径不存在；在大地图上，这可能是最费时的答案。所以 gridchase 还会记录哪些区域相互连通，通常不用搜索就能回答“到不了”。',
      ],
      task: hasPath ? '用墙把终点隔开，再播放到最后。' : '播放到最后，再点掉一堵墙。',
    },
  ],
  beeline: {
    repeat: '重复，直到抵达终点：',
    stride: '朝更近的方向走一步',
    stuck: '如果没有这样的一步，放弃',
  },
  code: {
    begin: '把起点放入开放列表',
    repeat: '只要开放列表不为空：',
    found: '如果它是终点：',
    walk: '沿父节点回溯，结束',
    neighbours: '对每个不是墙的邻格：',
    exhausted: '路径不存在',
  },
  bfs: {
    pick: '把等得最久的格子移入关闭列表',
    test: '如果它是新格子：',
    open: '记下 G 和父节点，放入开放列表',
  },
  astar: {
    pick: '关闭 F 最小的格子，并列时看 H',
    test: '如果它是新格子，或这样走更近：',
    open: '记下 G、H、F 和父节点并开放',
  },
  pieces: { start: '起点', goal: '终点', wall: '墙' },
  labels: {
    chapters: '章节',
    next: '下一节',
    previous: '上一节',
    sandbox: '去沙盒',
    map: '地图',
    help: '可以拖动怪物、终点或墙。点击格子可以加墙或拆墙。',
    keys: '方向键选择格子，回车键加墙或拆墙，Shift 加方向键移动格子上的东西。',
    reset: '重置地图',
    rewind: '回到第一步',
    play: '播放',
    pause: '暂停',
    forward: '下一步',
    back: '上一步',
    step: '步骤',
    open: '开放列表',
    closed: '关闭列表',
    cell: '格子',
    parent: '父节点',
    empty: '空',
    noLists: '这只怪物不记得去过哪里，也不记得还能去哪里。下一只会在这里记两张列表。',
    code: '伪代码',
    g: '已走步数',
    h: '估计剩余',
    f: 'G + H',
  },
  tell,
};
