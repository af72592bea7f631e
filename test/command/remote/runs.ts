import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { hostname } from 'node:os';
import { Queue, Worker } from 'bullmq';
import { describe, expect, it } from 'vitest';
import { RedisAddress } from '../../../src/options/redis-address.js';
import { BUILD_VERSION } from '../../../src/remote/build-version.js';
import { RemoteExecutor } from '../../../src/remote/coordinator/executor.js';
import type { SentJob } from '../../../src/remote/protocol.js';
import { HANG, isRunning, workspace } from '../../support/cli.js';
import { matchOf } from '../../support/matches.js';
import { optionalProgram } from '../../support/program.js';
import { closedPort, eventually, listen, REDIS_SERVER, says, slowLink, startRedis } from '../../support/redis.js';
import { fromRoot } from '../../support/tree.js';

const OPENSSL = optionalProgram('openssl');
const SMALL = '--games 200 --seed 5 --no-report --workers 1';

const WEIGHTED = `import { readFileSync, writeFileSync } from 'node:fs';
import { rankOf } from 'go-boom';
writeFileSync('ran', '');
export default {
  name: 'weighted',
  params: { lean: { default: 0.5, min: -1, max: 1 }, weights: { default: 'weights.json', file: true } },
  setup: ({ weights }) => JSON.parse(readFileSync(weights, 'utf8')),
  choose(view, { params, shared, record }) {
    record('rank', rankOf(view.legal[0]) / 7 - 1, view.seat);
    const score = (card) => shared[rankOf(card) % 3] + params.lean * rankOf(card);
    return view.legal.reduce((best, card) => (score(card) > score(best) ? card : best));
  },
};`;
const PLUGIN = { 'bots/weighted.js': WEIGHTED, 'bots/weights.json': '[3, 1, 2]' };

/** What a run says, less what only a remote one does. */
const ownWords = (stderr: string) => stderr.replace(/^(Playing on|No worker|\d+%).*\n/gm, '');

describe.skipIf(!REDIS_SERVER).concurrent('--redis', () => {
  // Each way takes longer than the 8 s after which a silent run or worker is gone.
  it('sends a large file over slow links', async (test) => {
    const w = workspace({ ...PLUGIN, 'bots/weights.json': '[3, 1, 2]'.padEnd(10 * 2 ** 18) });
    const redis = await startRedis(test);
    const link = await slowLink(redis.port, 2 ** 18);
    test.onTestFinished(() => void link.close());
    const flag = `--redis redis://127.0.0.1:${link.port}`;
    const worker = await redis.worker(workspace(), `${flag} --accept-code`);
    const { stderr } = await w.succeed(`tournament ./bots/weighted.js random ${SMALL} --out run ${flag}`);
    expect(stderr + worker.output.stderr).not.toMatch(/Lost|No worker|refuses/);
    expect(w.csv('run/summary.csv')[0].games).toBe('200');
  });

  it("reports a plugin's faults as a local run does, and the worker lives on", async (test) => {
    const files = {
      'bots/thrower.js': "import { fail } from '../fail.js';\nexport default { name: 'thrower', choose: fail };",
      'fail.js': "export function fail() {\n  throw new RangeError('no idea');\n}",
      'sleeper.js': `export default { name: 'sleeper', choose: () => ${HANG} };`,
      'fickle.js':
        "let turns = 0;\nexport default { name: 'fickle', choose: ({ legal }) => legal[turns++ % legal.length] };",
      'unready.js': "export default { name: 'unready', choose() {},\n  setup() { throw new Error('no weights'); } };",
      'crasher.js': "export default { name: 'crasher', choose: () => process.kill(process.pid, 'SIGKILL') };",
    };
    const [here, w] = [workspace(files), workspace(files)];
    const redis = await startRedis(test);
    const worker = await redis.worker(workspace(), `--redis ${redis.url} --accept-code`);
    const crashed = await w.run(`tournament ./crasher.js ${SMALL} --out crash --redis ${redis.url}`);
    expect(crashed.status).toBe(3);
    expect(crashed.stderr).toMatch(/go-boom: crasher is at fault: it crashed Node \(SIGKILL\)/);
    expect(crashed.stderr).toContain(`A batch crashed on worker ${hostname()}:${worker.child.pid}.`);
    expect(w.read('crash/run.json')).toContain('crasher');

    // With two plugins at the table, the timeout is confirmed on a fresh pool. The one that is left does not repeat.
    const exclude = './unready.js ./sleeper.js ./fickle.js --players 3 --move-timeout 1 --on-fault exclude';
    for (const [words, status, text] of [
      ['./bots/thrower.js random', 3, /code: {3}.\/fail.js:2/],
      [exclude, 0, /did not return within 1 s.*fickle.*repeat/s],
    ] as const) {
      const command = `tournament ${words} ${SMALL} --out run --force`;
      const [local, remote] = await Promise.all([here.run(command), w.run(`${command} --redis ${redis.url}`)]);
      expect([remote.status, ownWords(remote.stderr)]).toEqual([status, ownWords(local.stderr)]);
      expect(remote.stderr).toMatch(text);
    }
    await redis.expectTidy();
  });

  it('gives the files of a local run, for several runs at once, and leaves nothing in Redis', async (test) => {
    const experiment = 'strategies: [random, "a,b (c)=greedy-shed"]\nvariants: [standard, double-deck]\nplayers: 2-3\n';
    const files = { ...PLUGIN, 'sweep.yaml': experiment };
    const [here, there] = [workspace(files), workspace(files)];
    const redis = await startRedis(test);
    await redis.worker(workspace(PLUGIN));
    const commands = {
      sweep: `run sweep.yaml --games-csv ${SMALL}`,
      duel: 'duel greedy-shed random --field random --seed 5 --no-report --workers 1',
      tune: 'tune ./bots/weighted.js --field random --players 2 --games 1000 --seed 5 --workers 1',
    };
    await Promise.all(
      Object.entries(commands).map(async ([out, command]) => {
        await there.succeed(`${command} --out ${out} --redis ${redis.url}`);
        await here.succeed(`${command} --out ${out}`);
        expect(Object.keys(here.csvFiles(out))).not.toEqual([]);
        expect(there.csvFiles(out)).toEqual(here.csvFiles(out));
      }),
    );
    await redis.expectTidy();
  });

  it('runs a plugin only from below the worker with the same hash, or when it accepts code', async (test) => {
    const w = workspace(PLUGIN);
    const wary = workspace({ ...PLUGIN, 'bots/weighted.js': `${WEIGHTED}// edited` });
    const open = workspace();
    const redis = await startRedis(test);
    const command = `tournament ./bots/weighted.js random ${SMALL}`;
    const run = w.start(`${command} --out remote --redis ${redis.url}`);
    await redis.worker(wary);
    await says(run, 'cannot play this run. Its copy of the plugin "./bots/weighted.js" differs');
    await says(run, `No worker at ${redis.url} can play this run`);
    // What is sent is the plugin as the run found it.
    w.write('bots/weighted.js', 'not JavaScript');
    await redis.worker(open, `--redis ${redis.url} --accept-code`);
    expect((await run.ended).status).toBe(0);
    expect([wary, open].map(({ path }) => existsSync(path('ran')))).toEqual([false, true]);
    const local = workspace(PLUGIN);
    await local.succeed(`${command} --out local`);
    expect(w.csvFiles('remote')).toEqual(local.csvFiles('local'));
  });

  it('is refused by a worker whose plugin reads other data, and so plays other cards', async (test) => {
    const reads = `import { readFileSync } from 'node:fs';
export default { name: 'reads', setup: () => Number(readFileSync('end')), choose: (view, { shared }) => view.legal.at(shared) };`;
    const redis = await startRedis(test);
    const w = workspace({ 'reads.js': reads, end: '0' });
    const run = w.start(`tournament ./reads.js random ${SMALL} --out run --redis ${redis.url}`);
    await redis.worker(workspace({ 'reads.js': reads, end: '-1' }));
    await says(run, 'other cards');
    await redis.worker(workspace({ 'reads.js': reads, end: '0' }));
    expect((await run.ended).status).toBe(0);
    await w.succeed(`tournament ./reads.js random ${SMALL} --out local`);
    expect(w.csvFiles('run')).toEqual(w.csvFiles('local'));
  });

  it('is refused a Redis that is too old', async (test) => {
    const info = '# Server\r\nredis_version:4.0.14\r\nredis_mode:standalone\r\n';
    const answerTo = (command: string) => (/info/i.test(command) ? `$${info.length}\r\n${info}\r\n` : '+OK\r\n');
    const server = createServer((socket) =>
      socket
        .on('data', (data) => socket.write(String(data).split(/^\*/m).slice(1).map(answerTo).join('')))
        .on('error', () => {}),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    test.onTestFinished(() => void server.close());
    const { status, stderr } = await workspace().run(
      `tournament random ${SMALL} --redis redis://127.0.0.1:${server.address().port}`,
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining('has version 4.0.14. Use 5.0.0 or later.')]);
  });

  it('passes over other versions, bad jobs and bad results', async (test) => {
    const w = workspace();
    const redis = await startRedis(test);
    const { client } = redis;
    // With the keys and fields of release 0.1.0.
    const enrol = (kind: string, id: string, entry: object) =>
      client.multi().set(`go-boom:${kind}:${id}`, JSON.stringify(entry)).sadd(`go-boom:${kind}s`, id).exec();
    const presence = { threads: 1, acceptsCode: false };
    await enrol('worker', 'old', { ...presence, name: 'old', version: '0.1.0+0' });
    const run = w.start(`tournament random ${SMALL} --out run --redis ${redis.url}`);
    await says(run, 'Worker old cannot play this run. It runs go-boom 0.1.0+0, but this is');

    const [id] = await client.smembers('go-boom:runs');
    const options = { connection: client, prefix: 'go-boom:queue' };
    await enrol('worker', 'broken', { ...presence, name: 'broken', version: BUILD_VERSION });
    const broken = new Worker(id, null, options);
    let data: SentJob | undefined;
    for (const reply of ['nonsense', { worker: 'broken', result: { tally: { deals: 0 } } }]) {
      const job = await eventually(async () => (await broken.getNextJob('token')) ?? Promise.reject(new Error('none')));
      await job.moveToCompleted(reply, 'token', false);
      data = job.data;
    }
    await broken.close();
    await says(run, 'Worker broken cannot play this run. It sent a result that is not valid: "tally.sections"');
    await eventually(async () => expect(await client.get(`go-boom:run:${id}`)).toContain('"dismissed":["broken"]'));

    await enrol('run', 'later', { version: '9.0.0+0', dismissed: [] });
    await enrol('run', 'odd', { version: BUILD_VERSION, dismissed: [] });
    await client.hset(
      'go-boom:run:odd:code',
      'manifest',
      JSON.stringify({ moveTimeout: 1, code: [], sampled: [], cell: data?.match }),
    );
    const queue = new Queue('odd', options);
    await queue.add('batch', { ...data, match: { ...data?.match, players: 99 } });
    await queue.close();
    const copy = workspace();
    for (const name of ['dist', 'package.json']) cpSync(fromRoot(name), copy.path(name), { recursive: true });
    symlinkSync(fromRoot('node_modules'), copy.path('node_modules'), 'junction');
    const start = (words) => copy.launch(process.execPath, ['dist/src/cli/main.js', ...words.split(' ')]);
    const worker = await redis.worker({ ...copy, start });
    await says(worker, 'but the run is from 9.0.0+0');
    await says(worker, 'The job is not valid: "match.players"');
    expect((await run.ended).status).toBe(0);
    expect(w.csv('run/summary.csv')[0].games).toBe('200');

    // What a run of release 0.1.0 reads, to tell that the versions differ.
    const own = (await client.smembers('go-boom:workers')).find((name) => name.includes('-'));
    const entry = JSON.parse((await client.get(`go-boom:worker:${own}`)) as string);
    expect(entry).toMatchObject({ ...presence, name: expect.any(String), version: BUILD_VERSION });
    await enrol('run', 'odd', { version: BUILD_VERSION, dismissed: [own] });
    await says(worker, 'Run odd: left.');

    copy.write('dist/jobs/tally-job.js', '// An upgrade.');
    await enrol('run', 'next', { version: BUILD_VERSION, dismissed: [] });
    await says(worker, 'Run next: this worker refuses it. Its go-boom has changed since it started.');
  });

  it('takes code that comes late in a run, and ends all that plays for a run with it', async (test) => {
    const stuck = `import { writeSync } from 'node:fs';
export default { name: 'stuck', choose() { writeSync(2, 'stuck in ' + process.pid + '.'); ${HANG} } };`;
    const [w, away] = [workspace({ 'stuck.js': stuck }), workspace({ 'tmp/.keep': '' })];
    const redis = await startRedis(test);
    const worker = await redis.worker(away, `--redis ${redis.url} --accept-code`, { TMPDIR: away.path('tmp') });
    const plan = { moveTimeout: 300, cells: [await matchOf(['random'], 'standard', 2)], strategies: [], fields: [] };
    const executor = new RemoteExecutor(new RedisAddress(redis.url), plan, () => {});
    const play = async (strategy: string, deals: number) =>
      executor.play({ match: await matchOf([strategy], 'standard', 2), firstDeal: 0, deals }, test.signal);

    // Of all these results, Redis keeps only the last few.
    for (let batch = 0; batch < 60; batch++) expect(await play('random', 3)).toMatchObject({ tally: { deals: 3 } });
    const [events] = await redis.client.keys('go-boom:queue:*:events');
    await eventually(async () => expect(await redis.client.xlen(events)).toBeLessThan(120));
    expect(await redis.jobs()).toEqual([]);

    const never = expect(play(w.path('stuck.js'), 1)).rejects.toThrow('aborted');
    await says(worker, 'stuck in');
    const pid = Number(/stuck in (\d+)/.exec(worker.output.stderr)?.[1]);
    await Promise.all([executor.close(), never]);
    await says(worker, 'left.', 2);
    expect(isRunning(pid)).toBe(false);
    expect(readdirSync(away.path('tmp'), { recursive: true }).join()).not.toContain('bundle');
    await redis.expectTidy();
  });

  it('refuses a cluster', async (test) => {
    const busPort = await closedPort();
    const redis = await startRedis(test, (port) => `--port ${port} --cluster-enabled yes --cluster-port ${busPort}`);
    const { status, stderr } = await workspace().run(`tournament random --redis ${redis.url}`);
    expect([status, stderr]).toEqual([
      2,
      `go-boom: Redis at ${redis.url} runs in cluster mode. Use a single, plain Redis server instead.\n`,
    ]);
  });

  it.skipIf(!OPENSSL)('works over TLS with a password from the environment, which shows nowhere', async (test) => {
    const w = workspace();
    const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem';
    const subject = '-subj /CN=test -addext subjectAltName=IP:127.0.0.1';
    await w.launch(OPENSSL as string, `${request} ${subject}`.split(' ')).ended;
    const tls = `--tls-cert-file ${w.path('cert.pem')} --tls-key-file ${w.path('key.pem')} --tls-auth-clients no`;
    const redis = await startRedis(test, (port) => `--port 0 --tls-port ${port} ${tls} --requirepass hunter/2@`);
    const place = `127.0.0.1:${redis.port}/3`;
    const trust = { NODE_EXTRA_CA_CERTS: w.path('cert.pem') };
    const env = { ...trust, GO_BOOM_REDIS_URL: `rediss://:hunter%2F2%40@${place}` };
    const worker = await redis.worker(w, '', env);
    const run = await w.run('tournament random greedy-shed --redis --games 100 --out run', env);
    expect([run.status, run.stderr]).toEqual([0, expect.stringContaining('Playing on 1 worker')]);
    const written = [run.stdout, run.stderr, worker.output.stderr, w.read('run/run.json'), w.read('run/report.html')];
    expect(written.join()).not.toContain('hunter');

    const wrong = await w.run(`worker --redis rediss://:hunter3@${place}`, trust);
    expect([wrong.status, wrong.stderr]).toEqual([
      2,
      `go-boom: Redis at rediss://${place} refused the user or password. Check them in the URL.\n`,
    ]);
    const distrustful = await w.run(`worker --redis ${env.GO_BOOM_REDIS_URL}`);
    expect(distrustful.stderr).toMatch(/^go-boom: Cannot reach .*self-signed.*NODE_EXTRA_CA_CERTS\.\n$/);
  });
});

describe.concurrent('without a server', () => {
  it.for(['closed', 'silent'])('says in one line that a %s port is out of reach', async (kind, test) => {
    const w = workspace();
    const silent = await listen();
    test.onTestFinished(() => void silent.close());
    const place = `127.0.0.1:${kind === 'silent' ? silent.port : await closedPort()}`;
    const { status, stderr } = await w.run(`tournament random --out run --redis redis://me:hunter2@${place}`);
    const reason = kind === 'silent' ? 'no answer within 5 s' : `connect ECONNREFUSED ${place}`;
    expect([status, stderr.split('. ')[0]]).toEqual([1, `go-boom: Cannot reach Redis at redis://${place} (${reason})`]);
    expect(stderr).toMatch(/^.*\n$/);
    expect(existsSync(w.path('run'))).toBe(false);
  });

  it('hides the password of a URL that was typed in the wrong place', async () => {
    const { stderr } = await workspace().run('worker redis://me:hunter2@127.0.0.1');
    expect(stderr).toContain('"redis://me:***@127.0.0.1" is one argument too many');
  });

  it('loads nothing of Redis without the flag, even with a URL in the environment', async () => {
    const w = workspace({
      'watch.cjs': "process.on('exit', () => console.error('loaded:', Object.keys(require.cache).join()));",
    });
    const env = { GO_BOOM_REDIS_URL: `redis://127.0.0.1:${await closedPort()}`, NODE_OPTIONS: '--require ./watch.cjs' };
    const { status, stderr } = await w.run(`tournament random ${SMALL}`, env);
    expect(status).toBe(0);
    expect(stderr).toContain('To use GO_BOOM_REDIS_URL, add --redis.');
    expect(stderr).toMatch(/loaded:.*watch.cjs/);
    expect(stderr).not.toMatch(/ioredis|bullmq/);
    expect((await w.run(`tournament random ${SMALL} --redis --force`, env)).stderr).toMatch(/loaded:.*ioredis/);
  });
});
