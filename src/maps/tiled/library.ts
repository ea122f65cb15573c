import { checkLimit } from '../errors.js';
import { readExternal, resolvePath } from '../external-files.js';
import { Fields } from '../fields.js';
import type { ReadFile } from '../types.js';
import { expectKind, parseTiled } from './document.js';
import { readObject, type TiledObject } from './objects.js';
import type { Projection } from '../pixels/projection.js';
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
  /** The tilesets that have been used so far. */
  private readonly tilesets: Tileset[] = [];
  private readonly listings: readonly Listing[];
  private readonly tilesetFiles = new Map<string, Promise<Tileset>>();
  private readonly templateFiles = new Map<string, Promise<ResolvedObject>>();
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

  /** Those of every tile in the tilesets that are used, whether or not the map places it. */
  propertyNames(): string[] {
    const tiles = this.tilesets.flatMap(({ described }) => [...described.values()]);
    return tiles.flatMap(({ properties }) => Object.keys(properties));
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
    if (!fields.has('gid')) return { object, tile: template?.tile };
    return { object, tile: object.gid & WITHOUT_FLIPS ? await this.tile(object.gid) : undefined };
  }

  private template(reference: string): Promise<ResolvedObject> {
    const path = resolvePath('', reference);
    return this.once(this.templateFiles, path, async () => {
      const { object, listings } = await readExternal(this.read, 'template', path, (text) => {
        const file = expectKind(parseTiled(text), 'template');
        const entry = new Fields(file.values.object, 'its object');
        if (entry.has('template')) throw new TypeError('A template cannot be made from another template.');
        return {
          object: readObject(entry),
          listings: file.has('tileset') ? [listingOf(file.child('tileset'), path)] : [],
        };
      });
      return { object, tile: object.gid & WITHOUT_FLIPS ? await this.tile(object.gid, listings) : undefined };
    });
  }

  private async openTileset({ fields, from }: Listing): Promise<Tileset> {
    const open = (tileset: Fields): Tileset => {
      if (tileset.has('source')) throw new TypeError('A tileset file cannot refer to another tileset.');
      this.tilesets.push(new Tileset(tileset, this.projection));
      return this.tilesets.at(-1)!;
    };
    if (!fields.has('source')) return open(fields);
    const path = resolvePath(from, fields.text('source'));
    // Tiled's own tiles for automapping are in no file, and have no properties that bear on movement.
    if (path.startsWith(':/')) return this.nameless;
    return this.once(this.tilesetFiles, path, () =>
      readExternal(this.read, 'tileset', path, (text) => open(expectKind(parseTiled(text), 'tileset'))),
    );
  }

  private once<T>(files: Map<string, Promise<T>>, path: string, load: () => Promise<T>): Promise<T> {
    const known = files.get(path);
    if (known !== undefined) return known;
    checkLimit(this.tilesetFiles.size + this.templateFiles.size + 1, MOST_FILES, 'external files');
    const loading = load();
    files.set(path, loading);
    return loading;
  }
}

function listingOf(fields: Fields, from: string): Listing {
  return { firstGid: fields.whole('firstgid', 0, 1), fields, from };
}
