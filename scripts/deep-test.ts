// Runs the property tests on many more cases than CI, from a new first seed. Arguments are Vitest's.
import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { createVitest, parseCLI } from 'vitest/node';

const RUNNERS = ['forSeeds', 'forSeedsAsync', 'forSamples', 'byDepth'];

function callsUnder(node: ts.Node): ts.CallExpression[] {
  const calls = ts.isCallExpression(node) ? [node] : [];
  node.forEachChild((child) => void calls.push(...callsUnder(child)));
  return calls;
}

const isTest = (node: ts.Node): node is ts.CallExpression =>
  ts.isCallExpression(node) && /^(test|it)\b/.test(node.expression.getText());

/** The tests that call a function, themselves or through other functions of their file. */
function testsCalling(name: string, source: ts.SourceFile): ts.CallExpression[] {
  const calls = callsUnder(source).filter(({ expression }) => expression.getText() === name);
  return calls.flatMap((call) => {
    const test = ts.findAncestor(call, isTest);
    if (test) return [test];
    const helper = ts.findAncestor(call, ts.isFunctionDeclaration)?.name?.text;
    const tests = helper ? testsCalling(helper, source) : [];
    if (tests.length === 0) throw new Error(`${source.fileName}: cannot tell which test calls ${name}`);
    return tests;
  });
}

/** A file's property tests, each as `file:line`. Vitest fails on a line that has no test. */
function propertiesIn(file: string): string[] {
  const source = ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true);
  const tests = new Set(RUNNERS.flatMap((runner) => testsCalling(runner, source)));
  return [...tests].map(
    (test) => `${file}:${source.getLineAndCharacterOfPosition(test.arguments.pos).line + 1}`,
  );
}

process.env.SEED ??= String(randomInt(10_000, 1_000_000_000));
process.env.DEPTH ??= '50';
const settings = `SEED=${process.env.SEED} DEPTH=${process.env.DEPTH}`;
console.log(settings);

const { filter, options } = parseCLI(['vitest', ...process.argv.slice(2)]);
const vitest = await createVitest('test', { ...options, watch: false, includeTaskLocation: true });
try {
  const files = await vitest.globTestSpecifications(filter);
  const properties = files.flatMap(({ moduleId }) => propertiesIn(moduleId));
  if (properties.length === 0) throw new Error(`No property test matches ${filter.join(' ')}`);
  await vitest.start(properties);
} finally {
  await vitest.close();
}
console.log(`This run had ${settings}`);
