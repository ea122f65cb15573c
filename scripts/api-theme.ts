// Lays the whole API out on one page. The Markdown plugin renders the signatures, comments and tables.
import {
  type DeclarationReflection,
  type Reflection,
  ReflectionKind,
  type SignatureReflection,
} from 'typedoc';
import { type MarkdownPageEvent, MarkdownTheme, MarkdownThemeContext } from 'typedoc-plugin-markdown';

const INTRODUCTION = `<!-- Made from the doc comments in src by npm run docs:api. Edit those, not this page. -->

# API reference

Every public name, by entry point. [Recipes](recipes.md) shows them by task. These rules hold throughout:

- A cell is any object with whole-number \`x\` and \`y\`. Cells that a call returns are yours to keep. A point has
  fractions, and is what \`FreeMover\` and \`Swarm\` take.
- A cell off the grid is a \`RangeError\`, even for \`has\` and \`costTo\`. Test a pointer's cell with \`grid.contains\`.
- A step costs its length times the cost of the cell that it enters. The start is never paid for.
- Every path is a cheapest one, to within 1e-6 as a share of its cost, unless you pass \`weight\`.
- An edit to a grid is seen by the next call on everything made from it. Only a field of view is a snapshot.
- "No path" is a result. Bad input is a \`TypeError\` or \`RangeError\` that names it, and changes nothing.`;

const entryPointOf = ({ name }: Reflection): string => (name === 'index' ? 'gridchase' : `gridchase/${name}`);
const isValue = (member: Reflection): boolean =>
  !member.kindOf([ReflectionKind.Interface, ReflectionKind.TypeAlias]);

/** These come first, in this order. Then the other things that can be called, and then the types. */
const LEADING = [
  'Grid',
  'Pathfinder',
  'Chase',
  'FreeMover',
  'Swarm',
  'loadMap',
  'loadTiled',
  'loadLdtk',
  'explain',
  'drawCrowd',
];

/** What the plugin prints that tells a reader nothing. */
const CLUTTER = [/<a id="[^"]*"><\/a> /g, /(?<=`Iterable`\\<[^<>]*), `any`, `any`/g, /`this`: `void`, /g];

export class OnePageTheme extends MarkdownTheme {
  override render(page: MarkdownPageEvent<Reflection>): string {
    return page.model.isProject() ? new OnePage(this, page, this.application.options).render() : '';
  }
}

class OnePage extends MarkdownThemeContext {
  private readonly modules = this.page.project.children ?? [];

  override urlTo({ name }: Reflection): string {
    return `#${name.toLowerCase()}`;
  }

  render(): string {
    const sections = this.modules.flatMap((module) => [
      `## \`${entryPointOf(module)}\``,
      ...this.exportsOf(module).flatMap((member) => this.section(member, `### ${member.name}`)),
    ]);
    const page = [INTRODUCTION, this.contents(), ...sections].filter(Boolean).join('\n\n');
    return CLUTTER.reduce((text, clutter) => text.replaceAll(clutter, ''), page);
  }

  private exportsOf({ children = [] }: DeclarationReflection): DeclarationReflection[] {
    const rank = (member: Reflection): number =>
      LEADING.includes(member.name)
        ? LEADING.indexOf(member.name)
        : LEADING.length + (isValue(member) ? 0 : 1);
    return children.toSorted((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, 'en'));
  }

  private contents(): string {
    const items = this.modules.map((module) => {
      const links = this.exportsOf(module).map((member) => {
        const link = `[${member.name}](${this.urlTo(member)})`;
        return isValue(member) ? `**${link}**` : link;
      });
      return `\`${entryPointOf(module)}\`: ${links.join(', ')}`;
    });
    return items.join('\n\n');
  }

  private section(member: DeclarationReflection, heading: string): string[] {
    const { partials } = this;
    const children = member.children ?? [];
    const isProperty = (child: Reflection): boolean => child.kindOf(ReflectionKind.Property);
    const properties = children.filter(isProperty);
    const calls = children.filter((child) => !isProperty(child));
    return [
      heading,
      member.type ? partials.declarationTitle(member) : '',
      ...this.prose(member),
      ...member.getAllSignatures().flatMap((call) => [this.signature(call), ...this.prose(call)]),
      properties.length > 0 ? partials.propertiesTable(properties) : '',
      ...calls.flatMap((call) => {
        const title = call.kindOf(ReflectionKind.Constructor)
          ? `new ${member.name}`
          : `${member.name}.${call.name}`;
        return this.section(call, `#### ${title}`);
      }),
    ];
  }

  private signature(call: SignatureReflection): string {
    const title = this.partials.signatureTitle(call);
    return call.kindOf(ReflectionKind.GetSignature) ? title.replace('()', '') : title;
  }

  private prose({ comment }: Reflection): string[] {
    if (!comment) return [];
    const examples = comment.getTags('@example').map(({ content }) => this.helpers.getCommentParts(content));
    return [this.helpers.getCommentParts(comment.summary), ...examples.map((code) => this.withImports(code))];
  }

  /** A doc comment leaves out the library's imports, which a block needs in order to run. */
  private withImports(example: string): string {
    const imports = this.modules.flatMap((module) => {
      const names = this.exportsOf(module)
        .filter(isValue)
        .map(({ name }) => name);
      const used = names.filter((name) => new RegExp(`\\b${name}[.(]`).test(example));
      return used.length > 0
        ? [`import { ${used.sort().join(', ')} } from '${entryPointOf(module)}';\n`]
        : [];
    });
    return example.replace(/```ts\n((?:import .*\n)*)\n?/, `\`\`\`ts\n$1${imports.join('')}\n`);
  }
}
