export { Grid } from './grid/grid.js';
export type {
  Cell,
  CostFunction,
  Costs,
  EdgeOptions,
  GridLink,
  GridOptions,
  Layout,
  LinkOptions,
  Rectangle,
  Tile,
  Wrap,
} from './grid/types.js';
export type { SavedGrid } from './grid/save-grid.js';
export type { Saved, SavedNumber } from './grid/saved.js';
export type { SavedFinder } from './finder/saved-finder.js';
export { Pathfinder } from './finder/pathfinder.js';
export type {
  Destination,
  GoalTest,
  PathOptions,
  PathSearch,
  PrepareOptions,
  Preparing,
  ReachOptions,
  Result,
  RuleOptions,
} from './finder/types.js';
export type { Range } from './field/range.js';
export type { Opaque, OpaqueFunction } from './graph/opaque.js';
export type { Corners, MoverOptions, Shape, StepPenalty } from './graph/rules.js';
export type { Field } from './field/field.js';
export type { FieldOfView } from './sight/field-of-view.js';
export { Chase } from './chase/chase.js';
export type { SavedChase } from './chase/saving.js';
export type { Intent, Monster, MonsterOptions, MonsterState } from './chase/types.js';
export type { Inspection, IntentOf, PursuerOptions, PursuerState, Wants, Who } from './pursuit/types.js';
export { FreeMover } from './free/free-mover.js';
export type {
  Flow,
  FreeMoverOptions,
  FreeRoute,
  Point,
  RayHit,
  RouteOptions,
  RoutePoint,
} from './free/types.js';
export { Swarm } from './free/swarm/swarm.js';
export type { SavedSwarm } from './free/swarm/saving.js';
export type { Body, BodyIntent, BodyOptions, BodyState, NearestOptions } from './free/swarm/types.js';
