// What comes from a user's URL or from another machine is input.

import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import * as v from 'valibot';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { RedisAddress } from '../../../src/options/redis-address.js';
import { BUILD_VERSION, readBuildVersion } from '../../../src/remote/build-version.js';
import { Packer } from '../../../src/remote/coordinator/packer.js';
import { fileDigest, ManifestSchema, SentJobSchema } from '../../../src/remote/protocol.js';
import { StrategyResolver } from '../../../src/remote/worker/strategy-resolver.js';
import type { Played } from '../../../src/run/batch.js';
import { resultSchema } from '../../../src/run/schemas.js';
import tallyJob from '../../../src/run/tally-job.js';
import { builtFile } from '../../../src/support/paths.js';
import { Session } from '../../../src/workers/session.js';
import { workspace } from '../../support/cli.js';
import { matchOf } from '../../support/matches.js';

const match = await matchOf(['a (1), "b"=random', 'greedy-shed'], 'standard', 3, { gamesCsv: true });
const PLAN = { moveTimeout: 30, cells: [match], strategies: [], fields: [] };
const batch = { match, firstDeal: 4, deals: 2 };
const session = new Session();
session.useWorkers({ workers: 1, moveTimeout: 30 });
afterAll(() => session.endWorkers());

/** A copy of `value`, as it would arrive, with the part at a dotted path replaced. */
function altered(value: unknown, path: string, part: unknown) {
  const copy = JSON.parse(JSON.stringify(value));
  const keys = path.split('.');
  keys.slice(0, -1).reduce((inner, key) => inner[key], copy)[keys.at(-1) as string] = part;
  return copy;
}

function wrongPart(schema: v.GenericSchema, value: unknown) {
  const { issues } = v.safeParse(schema, value, { abortEarly: true });
  return issues && v.getDotPath(issues[0]);
}

describe('a Redis URL', () => {
  it.each([
    ['redis://box', 'redis://box:6379', undefined, undefined],
    [' box:7000\r\n', 'redis://box:7000', undefined, undefined],
    ['REDISS://me:s%2Fe@cret@[::1]:7000/2', 'rediss://[::1]:7000/2', 'me', 's/e@cret'],
    ['redis://cret@box/', 'redis://box:6379', undefined, 'cret'],
  ])('%j is read, and never shows its password', (text, shown, username, password) => {
    const address = new RedisAddress(text);
    expect([address.shown, address.login()]).toEqual([shown, { username, password }]);
    expect(JSON.stringify(address)).not.toContain('cret');
  });

  it.each([
    'http://:cret@box',
    ':cret@box',
    'redis://:se/cret@box',
    'redis://me:12#cret@box',
    'redis://:%cret@box',
    'redis://box?password=cret',
    'redis://:cret@box:99999',
    'redis://',
  ])('%j is refused without being repeated', (text) => {
    expect(() => new RedisAddress(text)).toThrow(/^(?!.*cret)--redis must be redis:/);
  });

  it('must be given one way or the other', () => {
    vi.stubEnv('GO_BOOM_REDIS_URL', undefined);
    expect(() => new RedisAddress('')).toThrow('--redis needs a URL');
  });
});

describe("a build's version", () => {
  const w = workspace();
  cpSync(builtFile(''), w.directory, { recursive: true });

  it('is the same in another folder, whatever the machine has left there', () => {
    w.write('src/.DS_Store', '');
    w.write('src/__pycache__/host.pyc', '');
    expect(readBuildVersion(w.directory)).toBe(BUILD_VERSION);
  });

  it.each(['src/engine/engine.wasm', 'jobs/tally-job.js', 'strategies/lib/index.js'])('changes with %s', (name) => {
    const before = readFileSync(w.path(name));
    appendFileSync(w.path(name), ';');
    expect(readBuildVersion(w.directory)).not.toBe(BUILD_VERSION);
    writeFileSync(w.path(name), before);
  });

  it('changes with a file of a new kind in a new folder', () => {
    const before = readBuildVersion(w.directory);
    w.write('src/new/deep/weights.bin', '');
    expect(readBuildVersion(w.directory)).not.toBe(before);
  });
});

describe('a job', () => {
  const packer = new Packer(PLAN);
  const job = packer.pack(batch);

  it('is taken as a run sends it, with parameters of any name', () => {
    const sent = altered(job, 'match.strategies.0.params', { prototype: 1, constructor: 'b' });
    expect(JSON.parse(JSON.stringify(v.parse(SentJobSchema, sent)))).toEqual(sent);
  });

  it.each([
    ['firstDeal', -1, 'firstDeal'],
    ['deals', 1.5, 'deals'],
    ['match', null, 'match'],
    ['match.players', 8, 'match.players'],
    ['match.rules.decks', 3, 'match.rules'],
    ['match.rules.target', null, 'match.rules'],
    ['match.metric', 'fun', 'match.metric'],
    ['match.seed', 7, 'match.seed'],
    ['match.playOn', undefined, 'match.playOn'],
    ['match.strategies', [], 'match.strategies'],
    ['match.strategies.0.params', { a: {} }, 'match.strategies.0.params'],
    ['match.fields', 'random', 'match.fields'],
  ])('is refused with %s = %j', (path, part, wrong) => {
    expect(wrongPart(SentJobSchema, altered(job, path, part))).toBe(wrong);
  });

  it.each([
    ['moveTimeout', 0],
    ['code.0.files', { data: 'digest' }],
    ['code.0.source.kind', 'url'],
  ])('is of a run that is refused with %s = %j', (path, part) => {
    expect(wrongPart(ManifestSchema, altered(packer.manifest, path, part))).toBe(path);
  });
});

describe("a job's strategy", async () => {
  const source = "export default { name: 'mine', params: { data: { default: '', file: true } }, choose() {} };";
  const w = workspace({ 'home/mine.js': source, 'away/mine.js': source, 'away/node_modules/mine.js': source });
  const packer = new Packer(PLAN);
  packer.pack({ ...batch, match: await matchOf([w.path('home/mine.js'), 'random'], 'standard', 2) });
  const [mine, random] = packer.manifest.code;
  const mineAt = (path: string) => altered(mine, 'source.path', path);
  const outside = w.path('home/mine.js');
  const withFile = { ...mine, files: { data: { path: outside, digest: fileDigest(outside) } } };

  async function resolve(code: typeof mine, folder: string, sent = {}, download?) {
    const cwd = vi.spyOn(process, 'cwd').mockReturnValue(w.path(folder));
    const resolver = new StrategyResolver(download);
    onTestFinished(() => resolver.discard());
    await resolver.find([code]).finally(() => cwd.mockRestore());
    await resolver.describe(session.loading().describe);
    return resolver.strategyOf({ label: 'one', params: {}, code: 0, ...sent });
  }

  it("is the worker's own copy, whatever else the run names", async () => {
    const { source } = await resolve(altered(mine, 'source.bundleUrl', 'data:text/javascript,'), 'away');
    expect(source).toEqual({
      kind: 'module',
      path: w.path('away/mine.js'),
      bundleUrl: expect.stringMatching(/^file:/),
    });
  });

  it.each([
    ['a plugin outside the folder', mine, 'empty', {}, 'It does not have the plugin'],
    ['a path that climbs out', mineAt('../home/mine.js'), 'empty', {}, 'It does not have the plugin'],
    ['an installed program', mineAt('away/node_modules/mine.js'), '.', {}, 'It does not have the plugin'],
    ['a file with no digest', mine, 'away', { params: { data: outside } }, 'has no digest'],
    ['a file outside the folder', withFile, 'empty', {}, 'It does not have the file'],
    ['an unknown parameter', random, '.', { params: { depth: 1 } }, 'Unknown random parameter'],
    ['an unknown built-in', { ...random, name: 'oracle' }, '.', {}, 'no built-in strategy'],
    ['code that the run did not list', random, '.', { code: 1 }, 'has no code'],
  ])('cannot be %s', async (_, code, folder, sent, message) => {
    await expect(resolve(code, folder, sent)).rejects.toThrow(message);
  });

  it('cannot have a file that was sent with other contents', async () => {
    await expect(resolve(withFile, 'empty', {}, async () => Buffer.from('other'))).rejects.toThrow('another digest');
  });
});

describe('a result', async () => {
  const played = (await session.attempt(tallyJob, batch)) as Played;
  const schema = resultSchema(batch);
  const position = { game: 1, seat: 0, round: 2, hand: [3, 4], legal: [4] };
  const fault = { kind: 'threw', detail: 'no idea', strategy: 1, phase: 'choose', location: './a.js:1', position };

  it.each([
    ['as a thread gives it', played],
    ['with a section of any name', altered(played, 'tally.sections.prototype', [1, '9007199254740993'])],
    ['as a fault', { fault }],
    ['as a fault of nobody', { fault: { kind: 'crash', detail: 'ran out of memory' } }],
  ])('is taken whole %s', (_, result) => {
    expect(v.parse(schema, result)).toEqual(result);
  });

  it.each([
    ['tally', 'tally.deals', 3],
    ['tally', 'tally.sections.pairs', played.tally.sections.pairs.slice(0, -1)],
    ['tally', 'tally.sections.table/rounds_per_game.0', 3],
    ['tally', 'tally.sections.table/rounds_per_game.1', -2],
    ['tally.sections', 'tally.sections.table/rounds_per_game.1', -1e15],
    ['tally.sections', 'tally.sections.table/rounds_per_game.1', 0.5],
    ['tally.sections', 'tally.sections.table/rounds_per_game.3', '1e3'],
    ['tally', 'tally.sections.lengths', []],
    ['tally', 'tally.sections.lengths', undefined],
    ['tally', 'tally.sections.faults', [0]],
    ['gameRows', 'gameRows', ''],
    ['gameRows', 'gameRows', `${played.gameRows}more`],
    ['gameRows', 'gameRows', played.gameRows.replace('greedy-shed', '=1+1')],
    ['seconds', 'seconds', null],
    ['timings.1.decisions', 'timings.1.decisions', '5'],
    ['tally', 'fault', fault],
  ])('has a wrong %s after a change to %s', (wrong, path, part) => {
    expect(wrongPart(schema, JSON.parse(JSON.stringify(altered(played, path, part))))).toBe(wrong);
  });

  it.each([
    ['fault.strategy', 2],
    ['fault.kind', 'sulked'],
    ['fault.phase', 'lunch'],
    ['fault.position.game', '0; echo'],
    ['fault.position.hand.0', 64],
  ])('is refused with %s = %j', (path, part) => {
    expect(wrongPart(schema, altered({ fault }, path, part))).toBe(path);
  });
});
