import { getOrAdd } from '../../grid/get-or-add.js';
import { checkLimit } from '../errors.js';
import { readExternal, resolvePath } from '../external-files.js';
import { Fields } from '../fields.js';
import type { Projection } from '../pixels/projection.js';
import type { ReadFile } from '../types.js';
import { expectKind, parseTiled } from './document.js';
import { readObject, type TiledObject } from './objects.js';
import { type TileKind, Tileset, WITHOUT_FLIPS } from './tileset.js';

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
export class Library {
  private readonly listings: readonly Listing[];
  /** By kind and path. */
  private readonly files = new Map<string, Promise<unknown>>();
  private readonly nameless: Tileset;
  private readonly projection: Projection;
  private readonly read: ReadFile | undefined;

  constructor(map: Fields, projection: Projection, read: ReadFile | undefined) {
    this.projection = projection;
    this.read = read;
    this.nameless = new Tileset(new Fields({}, 'a tileset'), projection);
    const listed = map.list('tilesets', 'a tileset');
    checkLimit(listed.length, MOST_FILES, 'tilesets');
    this.listings = listed.map((fields) => listingOf(fields, '')).sort((a, b) => a.firstGid - b.firstGid);
  }

  /** The tile for a gid. One that no tileset claims is a plain tile. */
  async tile(gid: number, listings = this.listings): Promise<TileKind> {
    const number = gid & WITHOUT_FLIPS;
    const listing = listings.findLast(({ firstGid }) => firstGid <= number);
    if (listing === undefined) return this.nameless.tile(number - 1);
    listing.tileset ??= await this.openTileset(listing);
    return listing.tileset.tile(number - listing.firstGid);
  }

  /** Reads an object over its template. Without `useTemplate`, it has only what the map itself says. */
  async object(fields: Fields, useTemplate: boolean): Promise<ResolvedObject> {
    const template =
      useTemplate && fields.has('template') ? await this.template(fields.text('template')) : undefined;
    const object = readObject(fields, template?.object);
    return { object, tile: fields.has('gid') ? await this.tileOf(object) : template?.tile };
  }

  private async template(reference: string): Promise<ResolvedObject> {
    const path = resolvePath('', reference);
    const { object, listings } = await this.open('template', path, (file) => {
      const entry = new Fields(file.values.object, 'its object');
      if (entry.has('template')) throw new TypeError('A template cannot be made from another template.');
      return {
        object: readObject(entry),
        listings: file.has('tileset') ? [listingOf(file.child('tileset'), path)] : [],
      };
    });
    return { object, tile: await this.tileOf(object, listings) };
  }

  private async tileOf({ gid }: TiledObject, listings?: Listing[]): Promise<TileKind | undefined> {
    return gid & WITHOUT_FLIPS ? this.tile(gid, listings) : undefined;
  }

  private async openTileset({ fields, from }: Listing): Promise<Tileset> {
    const open = (tileset: Fields): Tileset => {
      if (tileset.has('source')) throw new TypeError('A tileset file cannot refer to another tileset.');
      return new Tileset(tileset, this.projection);
    };
    if (!fields.has('source')) return open(fields);
    const path = resolvePath(from, fields.text('source'));
    // Tiled's own tiles for automapping are in no file, and have no properties that bear on movement.
    if (path.startsWith(':/')) return this.nameless;
    return this.open('tileset', path, open);
  }

  private open<T>(kind: 'tileset' | 'template', path: string, parse: (file: Fields) => T): Promise<T> {
    return getOrAdd(this.files, `${kind} ${path}`, () => {
      checkLimit(this.files.size + 1, MOST_FILES, 'external files');
      return readExternal(this.read, kind, path, (text) => parse(expectKind(parseTiled(text), kind)));
    }) as Promise<T>;
  }
}

function listingOf(fields: Fields, from: string): Listing {
  return { firstGid: fields.whole('firstgid', 0, 1), fields, from };
}
