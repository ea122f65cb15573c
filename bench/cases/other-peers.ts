import { PEERS } from '../peers/index.js';
import type { Report, Settings } from '../support/case.js';
import { generateMap } from '../support/generate.js';
import { evenlySpaced } from '../support/map.js';
import { overMaps } from '../support/score.js';
import { mean } from '../support/timing.js';
import { Contest, timePeer } from './contest.js';
import { mapFor, type Mode } from './modes.js';

/** No target depends on these peers and they are slow, so they get one pass over this many queries a map. */
const SAMPLE = 10;

/** The peers other than the mode's rival, against our unprepared times for the same queries. */
export function otherPeers(mode: Mode, settings: Settings): Report {
  const label = `${mode.label}, other peers`;
  const peers = PEERS.filter(
    (peer) => peer !== mode.rival && peer.moves.includes(mode.moves) && (peer.terrain || !mode.terrain),
  );
  const warmUp = mapFor(mode, generateMap('rooms', 64));
  for (const peer of peers)
    timePeer(peer, mode.moves, warmUp, { passes: 1, milliseconds: settings.milliseconds });

  const results = settings.fewMaps.map((map) => {
    const contest = Contest.of(mode, map, settings);
    const sample = { ...contest.map, queries: evenlySpaced(contest.map.queries, SAMPLE) };
    const ours = mean(evenlySpaced(contest.unprepared().each, SAMPLE));
    const theirs = peers.map(
      (peer) => timePeer(peer, mode.moves, sample, { passes: 1, milliseconds: 50 }).mean,
    );
    return { name: map.name, ours, theirs };
  });
  const peerColumns = Object.fromEntries(peers.map(({ name }) => [name, 'time' as const]));
  return {
    tables: [
      {
        title: label,
        columns: { Map: 'text', gridchase: 'time', ...peerColumns },
        rows: results.map(({ name, ours, theirs }) => [name, ours, ...theirs]),
        notes: [`The mean of ${SAMPLE} evenly spaced queries a map.`],
      },
    ],
    scores: peers.map((peer, i) => ({
      label: mode.label,
      against: peer.name,
      isSpeedUp: true,
      ...overMaps(results.map(({ name, ours, theirs }) => [name, theirs[i] / ours])),
    })),
  };
}
