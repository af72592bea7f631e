import { spawn } from 'node:child_process';
import { Pipes } from '../../src/plugins/program/pipes.js';
import { type Bench, goBoom, interleave, printFigures, run } from '../measure.js';

const PYTHON = process.env.GO_BOOM_PYTHON || 'python3';
const QUESTION = { type: 'choose', legal: ['10C', 'JC'], seat: 0 };

function echoesPerSecond(count: number): number {
  const pipes = new Pipes();
  const child = spawn(PYTHON, ['bench/python/echo.py'], { stdio: pipes.stdio });
  pipes.close(pipes.stdio);
  const echo = (): void => {
    pipes.write(`${JSON.stringify(QUESTION)}\n`);
    JSON.parse(pipes.read() as string);
  };
  echo();
  const start = performance.now();
  for (let done = 0; done < count; done++) echo();
  child.kill();
  pipes.close();
  return count / ((performance.now() - start) / 1000);
}

export function python(bench: Bench): void {
  run([PYTHON, '-c', 'import gymnasium']);
  const bots = interleave(bench, () => {
    const { decisions, wall } = goBoom(bench, 'tournament ./bench/python/play_high.py --players 4', bench.scaled(3000));
    const startUp = goBoom(bench, 'tournament ./bench/python/play_high.py --players 4', 4).wall;
    return { bot: decisions / (wall - startUp), echo: echoesPerSecond(decisions) };
  });
  const steps = interleave(bench, () => {
    const { stdout } = run([PYTHON, '-B', 'bench/python/steps.py', String(bench.scaled(2000))], {
      PYTHONPATH: 'python',
    });
    const [single, vector] = stdout.split(' ').map(Number);
    return { single, vector };
  });
  printFigures('Python, by the clock', [
    ['bare JSON echoes a second', bots.map(({ echo }) => echo)],
    ['decisions a second of play_high.py in a tournament', bots.map(({ bot }) => bot)],
    ['decisions for each echo', bots.map(({ bot, echo }) => bot / echo), ['at least', 0.5]],
    ['steps a second of GoBoomEnv', steps.map(({ single }) => single)],
    ['steps a second of GoBoomVectorEnv with 1,024 games', steps.map(({ vector }) => vector), ['at least', 1e6]],
    [
      'steps of the vector for each of the single one',
      steps.map(({ single, vector }) => vector / single),
      ['at least', 20],
    ],
  ]);
}
