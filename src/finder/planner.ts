import type { MoverGraph } from '../graph/mover-graph.js';
import { jumpSearch } from '../jump/jump-solver.js';
import type { Preparation } from '../prepare/preparation.js';
import { fixedPoint } from '../search/fixed-point.js';
import { Scratch } from '../search/scratch.js';
import type { Solver } from '../search/solver.js';
import { stepByStep } from '../search/steps.js';
import { straightLine } from '../search/straight-line.js';

/** Quickest first. The first to accept a request answers it, and the last accepts all. */
const SOLVERS: readonly Solver[] = [straightLine, jumpSearch, fixedPoint, stepByStep];

/** What one mover's questions are answered with. */
export class Planner {
  readonly graph: MoverGraph;
  readonly preparation: Preparation | undefined;
  readonly solvers: readonly Solver[];
  private lent: Scratch | undefined = undefined;

  constructor(graph: MoverGraph, preparation?: Preparation, solvers = SOLVERS) {
    this.graph = graph;
    this.preparation = preparation;
    this.solvers = preparation === undefined ? solvers : [preparation, ...solvers];
  }

  get scratch(): Scratch {
    return (this.lent ??= Scratch.for(this.graph.geometry.cellCount));
  }
}
