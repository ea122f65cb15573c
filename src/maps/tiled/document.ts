import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { isRecord } from '../../grid/checks.js';
import { checkLimit, printable, quote } from '../errors.js';
import { Fields, numeric } from '../fields.js';
import { refuseOtherFile } from '../other-files.js';
import { checkParts, checkText, parseJson, withPlainLineEnds } from '../source.js';

export const MOST_NESTING = 64;

type Entry = Record<string, unknown>;

const LAYER_TAGS = ['layer', 'objectgroup', 'imagelayer', 'group'];

/** A map from its text, or from JSON that an engine has parsed already. */
export function documentOf(source: unknown): unknown {
  // Bytes, a response or a promise are not parsed JSON, and `checkText` says what to pass.
  const parsed = Object.prototype.toString.call(source) === '[object Object]';
  return parsed ? source : parseTiled(checkText(source));
}

/** Parses a map, tileset or template. XML comes back in the shape of Tiled's JSON, with numbers as text. */
export function parseTiled(text: string): unknown {
  if (/^\s*[{[]/.test(text)) return parseJson(text);
  if (!/^\s*</.test(text)) throw new TypeError('The file is not from Tiled: it is neither XML nor JSON.');
  const root = parseRoot(text);
  if (!['map', 'tileset', 'template'].includes(root.name)) {
    throw new TypeError(`The XML is not from Tiled: its root element is ${quote(root.name)}.`);
  }
  return { ...convert(root, 0), type: root.name };
}

/** What a parsed file is. Files from before Tiled 1.0 do not say. */
export function kindOf(document: unknown): string | undefined {
  if (!isRecord(document)) return undefined;
  const { type } = document;
  if (type === 'map' || type === 'tileset' || type === 'template') return type;
  if ('layers' in document) return 'tilewidth' in document || 'tilesets' in document ? 'map' : undefined;
  if ('object' in document) return 'template';
  return 'tilewidth' in document ? 'tileset' : undefined;
}

export function expectKind(document: unknown, kind: 'map' | 'tileset' | 'template'): Fields {
  refuseOtherFile(document);
  const found = kindOf(document);
  if (found === kind) return new Fields(document, `the ${kind}`);
  if (kind === 'map' && isRecord(document) && 'jsonVersion' in document)
    throw new TypeError('The file is an LDtk project, not a Tiled map. Read it with loadLdtk or loadMap.');
  const cure = kind === 'map' && found ? ' Give the map that uses it.' : '';
  throw new TypeError(
    found ? `The file is a Tiled ${found}, not a ${kind}.${cure}` : `The file is not a Tiled ${kind}.`,
  );
}

function parseRoot(text: string): XmlElement {
  checkParts(text, '<', 'XML tags');
  // XML allows nothing before its declaration, but a map in a template string starts with a line end.
  // The parser's own handling of CRLF takes quadratic time.
  const xml = withPlainLineEnds(text.trimStart());
  try {
    return parseXml(xml).root as XmlElement;
  } catch (error) {
    // The parser is recursive, so its only other failure is a full stack.
    if (!(error instanceof XmlError)) checkLimit(Infinity, MOST_NESTING, 'levels of nesting');
    const [cause] = (error as XmlError).message.split('\n');
    throw new TypeError(`The XML is cut short or damaged: ${printable(cause.slice(-200))}.`, {
      cause: error,
    });
  }
}

function childrenOf(element: XmlElement, depth: number): XmlElement[] {
  checkLimit(depth, MOST_NESTING, 'levels of nesting');
  return element.children.filter((child) => child instanceof XmlElement);
}

function convert(element: XmlElement, depth: number): Entry {
  const entry: Entry = { ...element.attributes };
  const lists: Record<string, Entry[]> = {};
  const holdsOne = element.name === 'template' || element.name === 'tile';
  for (const child of childrenOf(element, depth)) {
    const { name, attributes } = child;
    if (name === 'properties') entry.properties = propertiesOf(child, depth);
    else if (name === 'data') Object.assign(entry, dataOf(child, depth));
    else if (name === 'image')
      Object.assign(entry, { imagewidth: attributes.width, imageheight: attributes.height });
    else if (name === 'polygon' || name === 'polyline') entry[name] = pointsOf(attributes.points ?? '');
    else if (['ellipse', 'capsule', 'point', 'text'].includes(name)) entry[name] = true;
    else if (name === 'tileoffset' || name === 'grid') entry[name] = { ...attributes };
    else if (['tileset', 'object', 'tile', ...LAYER_TAGS].includes(name)) {
      const converted = convert(child, depth + 1);
      if (holdsOne) entry[name] = converted;
      else if (LAYER_TAGS.includes(name))
        (lists.layers ??= []).push({ ...converted, type: name === 'layer' ? 'tilelayer' : name });
      else (lists[`${name}s`] ??= []).push(converted);
    }
  }
  return Object.assign(entry, lists);
}

/** Reads a `<data>` or a `<chunk>`. */
function dataOf(element: XmlElement, depth: number): Entry {
  const children = childrenOf(element, depth);
  const chunks = children.filter(({ name }) => name === 'chunk').map((chunk) => dataOf(chunk, depth + 1));
  if (chunks.length > 0) return { ...element.attributes, chunks };
  const gids = children
    .filter(({ name }) => name === 'tile')
    .map((tile) => numeric(tile.attributes.gid ?? 0));
  return { ...element.attributes, data: children.length > 0 ? gids : element.text };
}

function pointsOf(text: string): Entry[] {
  checkParts(text, ' \n\t', 'points in one shape');
  return (text.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(',', 2);
    return { x, y };
  });
}

function propertiesOf(element: XmlElement, depth: number): Entry {
  const properties = childrenOf(element, depth).filter(({ name }) => name === 'property');
  return Object.fromEntries(properties.map((it) => [it.attributes.name ?? '', valueOf(it, depth + 1)]));
}

function valueOf(property: XmlElement, depth: number): unknown {
  const { type } = property.attributes;
  const children = childrenOf(property, depth);
  if (type === 'class') return children.length > 0 ? propertiesOf(children[0], depth) : {};
  if (type === 'list') return children.map((item) => ({ value: valueOf(item, depth + 1) }));
  const value = property.attributes.value ?? (children.length > 0 ? '' : property.text);
  if (type === 'bool' && (value === 'true' || value === 'false')) return value === 'true';
  return type === 'int' || type === 'float' || type === 'object' ? numeric(value) : value;
}
