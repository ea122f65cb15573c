import { joinReports, type Report, type Score, type Settings } from '../support/case.js';
import { type Family, generateMap } from '../support/generate.js';
import { evenlySpaced } from '../support/map.js';
import { overMaps } from '../support/score.js';
import type { Table } from '../support/table.js';
import { timeEach } from '../support/timing.js';
import { briefly, halves, type Phrase, sizesOf, withOptions } from './feature.js';
import { type Question, Scene } from './scene.js';

const HANDFUL = 5;
const TARGET = 3;
const FAMILIES: Family[] = ['rooms', 'caves', 'open'];

const EVERYDAY: Record<string, Phrase> = {
  'within: 3': withOptions({ within: 3 }),
  'closest, on a wall': (scene, { from }) => ({ from, to: scene.wall(), options: { closest: true } }),
  [`${HANDFUL} goals`]: (scene, { from, to }) => ({
    from,
    to: [to, ...Array.from({ length: HANDFUL - 1 }, () => scene.floor())],
  }),
  // Cells off the route would change nothing, so these stand on it.
  [`${HANDFUL} cells to avoid`]: (scene, { from, to }) => {
    const route = scene.ask({ from, to }).path ?? [];
    return { from, to, options: { avoid: evenlySpaced(route.slice(1, -1), HANDFUL) } };
  },
};

/** The options that games use all the time, each against a plain query to the cell where it ends. */
export function everyday(settings: Settings): Report {
  return joinReports(sizesOf(settings).map((size) => atSize(size, briefly(settings))));
}

function atSize(size: number, settings: Settings): Report {
  const maps = FAMILIES.map((family) =>
    generateMap(family, size, settings.quick ? 10 : size > 64 ? 80 : 200),
  );
  const scenes = ([4, 8] as const).flatMap((moves) =>
    maps.map((map) => ({ place: `${map.name}, ${moves}-way`, scene: new Scene(map, { mover: { moves } }) })),
  );
  const rows: Table['rows'] = [];
  const scores = Object.entries(EVERYDAY).map(([name, phrase]): Score => {
    const ratios = scenes.map(({ place, scene }): [string, number] => {
      const { special, plain } = compare(scene, phrase, settings);
      rows.push([name, place, special.mean, special.slowest, plain.mean, special.mean / plain.mean]);
      return [place, special.mean / plain.mean];
    });
    return {
      label: `${name}, ${size} x ${size}`,
      against: 'a plain query',
      target: TARGET,
      ...overMaps(ratios),
    };
  });
  const columns = {
    Query: 'text',
    Map: 'text',
    Mean: 'time',
    'Slowest 1%': 'time',
    'Plain query': 'time',
    Ratio: 'ratio',
  } as const;
  return { tables: [{ title: `Everyday options, ${size} x ${size}`, columns, rows }], scores };
}

function compare(scene: Scene, phrase: Phrase, settings: Settings) {
  const special: Question[] = [];
  const plain: Question[] = [];
  for (const query of scene.map.queries) {
    const question = phrase(scene, query);
    const end = scene.ask(question).path?.at(-1);
    if (!end) continue;
    special.push(question);
    plain.push({ from: question.from, to: end });
  }
  for (const question of evenlySpaced(special, 2)) scene.check(question);
  const time = (questions: Question[]) => {
    const [timed, others] = halves(questions);
    return timeEach(timed, (question) => scene.ask(question), settings, undefined, others);
  };
  return { special: time(special), plain: time(plain) };
}
