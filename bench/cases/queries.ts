import type { Report, Settings } from '../support/case.js';
import { overMaps, overTimings } from '../support/score.js';
import type { Table } from '../support/table.js';
import type { Timing } from '../support/timing.js';
import { Contest, type PeerTiming } from './contest.js';
import type { Mode } from './modes.js';

interface Race {
  name: string;
  ours: Timing;
  theirs: PeerTiming;
  extra?: number[];
}

/** Plain queries against the mode's rival. */
export function unprepared(mode: Mode, target: number, settings: Settings, label = mode.label): Report {
  const races = settings.maps.map((map) => {
    const contest = Contest.of(mode, map, settings);
    return { name: map.name, theirs: contest.rival(), ours: contest.unprepared() };
  });
  return reportOf(label, mode, target, races);
}

/** The same queries after `prepare()`, with what it took. */
export function prepared(mode: Mode, target: number, settings: Settings): Report {
  const races = settings.maps.map((map) => {
    const contest = Contest.of(mode, map, settings);
    const theirs = contest.rival();
    const { finder, time, floods } = contest.prepare();
    return { name: map.name, theirs, ours: contest.time(finder), extra: [time, floods] };
  });
  const columns = { 'prepare()': 'time', 'In floods': 'number' } as const;
  return reportOf(`${mode.label}, prepared`, mode, target, races, columns);
}

function reportOf(label: string, mode: Mode, target: number, races: Race[], more?: Table['columns']): Report {
  const against = mode.rival.name;
  const ratioOf = ({ ours, theirs }: Race): number => theirs.mean / ours.mean;
  const table: Table = {
    title: label,
    columns: {
      Map: 'text',
      gridchase: 'time',
      'Slowest 1%': 'time',
      [against]: 'time',
      'Its slowest 1%': 'time',
      'Speed-up': 'ratio',
      ...more,
    },
    rows: races.map((race) => {
      const { name, ours, theirs, extra = [] } = race;
      return [name, ours.mean, ours.slowest, theirs.mean, theirs.slowest, ratioOf(race), ...extra];
    }),
  };
  const unanswered = races.reduce((sum, { theirs }) => sum + theirs.unanswered, 0);
  const asked = races.reduce((sum, { theirs }) => sum + theirs.each.length, 0);
  if (unanswered > 0)
    table.notes = [`${against} returned no path for ${unanswered} of the ${asked} queries.`];
  const ratios = overMaps(races.map((race) => [race.name, ratioOf(race)]));
  const time = overTimings(races.map(({ ours }) => ours));
  return { tables: [table], scores: [{ label, against, target, isSpeedUp: true, time, ...ratios }] };
}
