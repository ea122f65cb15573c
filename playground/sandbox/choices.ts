import type { TiledSurvey } from 'gridchase/maps';

/** What can be chosen in a file, since it may hold several maps or name its walls in its own way. */
export type Choices =
  | ({ format: 'tiled' } & TiledSurvey)
  | { format: 'ldtk'; layers: string[]; levels: string[] }
  | { format: 'plain' }
  /** XML or JSON that is damaged, or from some other program. */
  | { format: 'unknown' };

type Json = Partial<Record<string, unknown>>;

export function parseJson(text: string): Json {
  try {
    return (JSON.parse(text) as Json | null) ?? {};
  } catch {
    return {};
  }
}

/** The objects in a list that may be anything, as the file has not been checked yet. */
function each(list: unknown): Json[] {
  return Array.isArray(list) ? (list.filter(Boolean) as Json[]) : [];
}

function names(values: unknown[]): string[] {
  return [...new Set(values.filter((value) => typeof value === 'string'))];
}

export async function choicesIn(text: string): Promise<Choices> {
  if (!/^\s*(<[?!a-z]|\{)/i.test(text)) return { format: 'plain' };
  const json = parseJson(text);
  if (json.defs) return ldtkChoices(json);
  // A level that LDtk saved by itself has only its costs to choose.
  if (json.layerInstances) return { format: 'plain' };
  const { surveyTiled } = await import('gridchase/maps');
  return surveyTiled(text).then(
    (survey) => ({ format: 'tiled', ...survey }),
    () => ({ format: 'unknown' }),
  );
}

function ldtkChoices(json: Json): Choices {
  const levels = [json, ...each(json.worlds)].flatMap((world) =>
    each(world.levels).map(({ identifier }) =>
      world === json ? identifier : `${String(world.identifier)}/${String(identifier)}`,
    ),
  );
  const grids = each((json.defs as Json).layers).filter(({ type }) => type === 'IntGrid');
  return { format: 'ldtk', levels: names(levels), layers: names(grids.map(({ identifier }) => identifier)) };
}
