import type { Question } from '../finder/question.js';

/** Checked requests in one flat array, which posts many times faster than an object for each. */
export interface Questions {
  count: number;
  numbers: Float64Array<ArrayBuffer>;
}

export function writeQuestions(requests: readonly Question[]): Questions {
  const numbers: number[] = [];
  for (const {
    start,
    cells,
    isList,
    within,
    inSight,
    closest,
    avoid,
    turnCost,
    weight,
    maxCost,
    maxExpansions,
  } of requests) {
    numbers.push(start, cells.length);
    for (const cell of cells) numbers.push(cell);
    numbers.push(Number(isList), within, Number(inSight), Number(closest), avoid.length);
    for (const cell of avoid) numbers.push(cell);
    numbers.push(turnCost, weight, maxCost, maxExpansions);
  }
  return { count: requests.length, numbers: new Float64Array(numbers) };
}

/** Gives the requests back one at a time, since a worker may not have time for them all. */
export function* readQuestions({ numbers }: Questions): Generator<Question> {
  let at = 0;
  const readCells = (): number[] => {
    const cells: number[] = [];
    for (let left = numbers[at++]; left > 0; left--) cells.push(numbers[at++] | 0);
    return cells;
  };
  while (at < numbers.length) {
    yield {
      start: numbers[at++] | 0,
      cells: readCells(),
      isList: numbers[at++] === 1,
      within: numbers[at++] | 0,
      inSight: numbers[at++] === 1,
      test: undefined,
      stepPenalty: undefined,
      closest: numbers[at++] === 1,
      avoid: readCells(),
      turnCost: numbers[at++],
      weight: numbers[at++],
      maxCost: numbers[at++],
      maxExpansions: numbers[at++],
    };
  }
}
