import { chaseCases } from '../chase/index.js';
import { everyday } from '../features/everyday.js';
import { features } from '../features/index.js';
import { shapes } from '../features/shapes.js';
import { sight } from '../features/sight.js';
import { freeRoutes } from '../free/routes.js';
import { subdividedSteps } from '../free/subdivide.js';
import { swarmSteps } from '../free/swarm.js';
import { loading } from '../loading.js';
import { orders } from '../orders.js';
import { type Case, joinReports, type Report } from '../support/case.js';
import { twoWorkers } from '../workers.js';
import { preparedAfterDoors, toggleThenQuery } from './doors.js';
import { afterEdits } from './edits.js';
import { highEffort } from './effort.js';
import { firstPath } from './first-path.js';
import { floors } from './floors.js';
import { memory } from './memory.js';
import { mining } from './mining.js';
import { EIGHT_WAY, FOUR_WAY, MODES, TERRAIN } from './modes.js';
import { nearest } from './nearest.js';
import { otherPeers } from './other-peers.js';
import { prepared, unprepared } from './queries.js';
import { gameRules, moverRules, specialCells } from './rules.js';
import { saving } from './saving.js';
import { shortQuery } from './short-query.js';
import { startUp } from './start-up.js';

const UNIFORM = [EIGHT_WAY, FOUR_WAY];

/** Every case by its name on the command line, in the order of a full run. The numbers are the targets. */
export const CASES: Record<string, Case> = {
  '8-way': (settings) => unprepared(EIGHT_WAY, 55, settings),
  '8-way-prepared': (settings) => prepared(EIGHT_WAY, 183, settings),
  '4-way': (settings) => unprepared(FOUR_WAY, 1.5, settings),
  '4-way-prepared': (settings) => prepared(FOUR_WAY, 3, settings),
  terrain: (settings) => unprepared(TERRAIN, 20, settings),
  'terrain-prepared': (settings) => prepared(TERRAIN, 75, settings),
  effort: highEffort,
  mining,
  small: (settings) =>
    unprepared(EIGHT_WAY, 8, { ...settings, maps: settings.smallMaps }, 'Maps up to 64 x 64, 8-way'),
  'first-path': (settings) => joinReports(UNIFORM.map((mode) => firstPath(mode, 2, settings))),
  toggle: (settings) => joinReports(MODES.map((mode) => toggleThenQuery(mode, 1.5, settings))),
  short: (settings) => joinReports(UNIFORM.map((mode) => shortQuery(mode, 1.5, settings))),
  doors: (settings) => joinReports(MODES.map((mode) => preparedAfterDoors(mode, settings))),
  edits: afterEdits,
  memory,
  rules: (settings) => gameRules(8, settings),
  'rules-4-way': (settings) => gameRules(4, settings),
  curve: (settings) => specialCells(8, undefined, settings),
  'curve-4-way': (settings) => specialCells(4, undefined, settings),
  'curve-wrap': (settings) => specialCells(8, 'xy', settings),
  'mover-rules': moverRules,
  nearest,
  floors,
  everyday,
  features,
  sight,
  shapes,
  saving,
  chase: chaseCases,
  routes: freeRoutes,
  swarm: swarmSteps,
  subdivide: subdividedSteps,
  orders,
  workers: async (settings) => {
    const reports: Report[] = [];
    for (const mode of MODES) reports.push(await twoWorkers(mode, 1.6, settings));
    return joinReports(reports);
  },
  loading,
  'start-up': startUp,
  peers: (settings) => joinReports(MODES.map((mode) => otherPeers(mode, settings))),
};
