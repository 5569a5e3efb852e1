import { expect, it } from 'vitest';
import { Job } from '../../src/gpu/job.ts';
import { moduleOf } from '../../src/wgsl/compose.ts';
import { link } from '../../src/wgsl/module.ts';
import { context, tiled } from '../support/context.ts';
import { noise, upload } from '../support/host.ts';
import { diceOf, MOVES } from './moves.ts';

// A warm call finds its pipeline by key alone, so a key that left something out would run the wrong code.
it('gives programs with equal keys equal modules', () => {
  const known = new Map<string, string>();
  let repeats = 0;
  for (let seed = 0; seed < 600; seed++) {
    const dice = diceOf(seed);
    const format = dice.pick(
      { depth: 'u8', channels: 4, alpha: true },
      { depth: 'u8', channels: 1 },
      { depth: 'f32', channels: 3 },
    );
    const host = noise({ ...format, width: dice.int(20, 160), height: dice.int(20, 160) });
    const source = Object.assign(upload(host, dice.pick(context, tiled)), {
      opaque: !!format.alpha && seed % 2 === 0,
    });
    const images = [source];
    for (let steps = dice.int(1, 3); steps > 0; steps--) {
      images.push(MOVES[dice.pick(...Object.keys(MOVES))](images.at(-1), dice, dice.pick(...images)));
    }
    const job = new Job(source.context.engine, images.slice(-1));
    const programs = new Set(
      job.plan().commands.flatMap((command) => (command.kind === 'dispatch' ? command.program : [])),
    );
    for (const program of programs) {
      const module = moduleOf(program, true);
      const text = JSON.stringify([module.overrides, module.storage]) + link(module);
      repeats += Number(known.has(program.key));
      expect(text === (known.get(program.key) ?? text), `seed ${seed}: ${module.label}`).toBe(true);
      known.set(program.key, text);
    }
    job.close();
    source.dispose();
  }
  expect(Math.min(known.size, repeats)).toBeGreaterThan(300);
});
