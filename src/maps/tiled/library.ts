import { getOrAdd } from '../../grid/get-or-add.js';
import { checkLimit } from '../errors.js';
import { readExternal, resolvePath } from '../external-files.js';
import { Fields } from '../fields.js';
import type { Projection } from '../pixels/projection.js';
import type { ReadFile } from '../types.js';
import { expectKind, parseTiled } from './document.js';
import { readObject, type TiledObject } from './objects.js';
import { readTileset, type TileKind, type Tileset, WITHOUT_FLIPS } from './tileset.js';

const MOST_FILES = 2 ** 12;

/** A tileset as a map or a template lists it. */
interface Listing {
  firstGid: number;
  fields: Fields;
  /** The file that lists it, or `''` for the map. */
  from: string;
  tileset?: Tileset;
}

/** An object with its template applied, and the tile that it shows, if any. */
export interface ResolvedObject {
  object: TiledObject;
  tile: TileKind | undefined;
}

/** The tilesets and templates of a map. Each file is read once, when the first thing that uses it is met. */
export interface Library {
  /** The tile for a gid. One that no tileset claims is a plain tile. */
  tile(gid: number): Promise<TileKind>;
  /** Reads an object over its template. Without `useTemplate`, it has only what the map itself says. */
  object(fields: Fields, useTemplate: boolean): Promise<ResolvedObject>;
}

export function libraryOf(map: Fields, projection: Projection, read: ReadFile | undefined): Library {
  /** By kind and path. */
  const files = new Map<string, Promise<unknown>>();
  const nameless = readTileset(new Fields({}, 'a tileset'), projection);
  const listed = map.list('tilesets', 'a tileset');
  checkLimit(listed.length, MOST_FILES, 'tilesets');
  const mapListings = listed.map((fields) => listingOf(fields, '')).sort((a, b) => a.firstGid - b.firstGid);
  return { tile, object };

  async function tile(gid: number, listings = mapListings): Promise<TileKind> {
    const number = gid & WITHOUT_FLIPS;
    const listing = listings.findLast(({ firstGid }) => firstGid <= number);
    if (listing === undefined) return nameless.tile(number - 1);
    listing.tileset ??= await openTileset(listing);
    return listing.tileset.tile(number - listing.firstGid);
  }

  async function object(fields: Fields, useTemplate: boolean): Promise<ResolvedObject> {
    const template =
      useTemplate && fields.has('template') ? await openTemplate(fields.text('template')) : undefined;
    const object = readObject(fields, template?.object);
    return { object, tile: fields.has('gid') ? await tileOf(object) : template?.tile };
  }

  async function openTemplate(reference: string): Promise<ResolvedObject> {
    const path = resolvePath('', reference);
    const { object, listings } = await open('template', path, (file) => {
      const entry = new Fields(file.values.object, 'its object');
      if (entry.has('template')) throw new TypeError('A template cannot be made from another template.');
      return {
        object: readObject(entry),
        listings: file.has('tileset') ? [listingOf(file.child('tileset'), path)] : [],
      };
    });
    return { object, tile: await tileOf(object, listings) };
  }

  async function tileOf({ gid }: TiledObject, listings?: Listing[]): Promise<TileKind | undefined> {
    return gid & WITHOUT_FLIPS ? tile(gid, listings) : undefined;
  }

  async function openTileset({ fields, from }: Listing): Promise<Tileset> {
    const parse = (tileset: Fields): Tileset => {
      if (tileset.has('source')) throw new TypeError('A tileset file cannot refer to another tileset.');
      return readTileset(tileset, projection);
    };
    if (!fields.has('source')) return parse(fields);
    const path = resolvePath(from, fields.text('source'));
    // Tiled's own tiles for automapping are in no file, and have no properties that bear on movement.
    if (path.startsWith(':/')) return nameless;
    return open('tileset', path, parse);
  }

  function open<T>(kind: 'tileset' | 'template', path: string, parse: (file: Fields) => T): Promise<T> {
    return getOrAdd(files, `${kind} ${path}`, () => {
      checkLimit(files.size + 1, MOST_FILES, 'external files');
      return readExternal(read, kind, path, (text) => parse(expectKind(parseTiled(text), kind)));
    }) as Promise<T>;
  }
}

function listingOf(fields: Fields, from: string): Listing {
  return { firstGid: fields.whole('firstgid', 0, 1), fields, from };
}
