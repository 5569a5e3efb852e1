// What a step can do beyond giving one image, each shown by the smallest step that needs it.
import { describe, expect, it, vi } from 'vitest';
import {
  add,
  bitwiseNot,
  cartToPolar,
  connectedComponents,
  explain,
  meanShiftProc,
  multiply,
  read,
} from 'wgcv';
import { listInput, listRecipe } from '../../src/core/list.ts';
import { recipe } from '../../src/core/recipe.ts';
import { shaderFromText } from '../../src/core/shader.ts';
import { MAX_COST } from '../../src/plan/commands.ts';
import { LEAST_INDIRECT_THREADS } from '../../src/plan/dispatches.ts';
import { readLists } from '../../src/run/read-list.ts';
import { context, tiled } from '../support/context.ts';
import { testContext } from '../support/faults.ts';
import { generate, noise, upload } from '../support/host.ts';
import { planOn } from '../support/planning.ts';

const main = (body: string) =>
  shaderFromText(
    'test',
    `@compute @workgroup_size(GROUP_X, GROUP_Y) fn main(@builtin(global_invocation_id) id: vec3u) { ${body} }`,
  );
const eachPixel = (body: string) => main(`let at = run_origin(id); if (past_tile(at)) { return; } ${body}`);
const numbers = (width, height, range: [number, number] = [0, 1000]) =>
  noise({ width, height, channels: 1, depth: 'i32' }, 1, range);

describe('several results', () => {
  const [x, y] = [1, 2].map((seed) => noise({ width: 150, height: 260, channels: 1, depth: 'f32' }, seed));

  it('come from one pass, and are the same alone, fused and in tiles', async () => {
    const { magnitude, angle } = cartToPolar(upload(x), upload(y));
    const product = multiply(magnitude, angle);
    expect([explain([magnitude, angle]).length, explain(angle).length, explain(product).length]).toEqual([
      1, 1, 1,
    ]);
    const [lengths, angles] = await read([magnitude, angle]);
    expect([await read(magnitude), await read(angle)]).toEqual([lengths, angles]);
    expect(await read(product)).toEqual(lengths.map((length, index) => length * angles[index]));
    const small = cartToPolar(upload(x, tiled), upload(y, tiled));
    expect(await read([small.magnitude, small.angle])).toEqual([lengths, angles]);
  });

  it('may differ in format', () => {
    const { color, position } = meanShiftProc(upload(noise({ ...x, channels: 3, depth: 'u8' })), {
      sp: 1,
      sr: 9,
    });
    expect(explain([color, position])).toHaveLength(1);
  });
});

describe('a list', () => {
  const host = numbers(200, 190);
  const large = (image, capacity) =>
    listRecipe(image, {
      kind: 'kernels',
      tiling: 'anywhere',
      name: 'large',
      list: { capacity, itemWords: 1 },
      inputs: { src: { image } },
      kernels: [
        {
          run: 1,
          wgsl: eachPixel('if (src_at(at).x >= 900) { list_set(list_reserve(1), 0, u32(src_at(at).x)); }'),
        },
      ],
    });
  const doubled = (list) =>
    listRecipe(list.memory, {
      kind: 'kernels',
      tiling: 'none',
      name: 'doubled',
      list,
      inputs: { src: listInput(list) },
      kernels: [
        {
          threads: { itemsOf: 'src' },
          wgsl: main(
            'let i = thread_index(id); if (!past_line(i) && i < src_count()) { list_set(list_reserve(1), 0, 2 * src_item(i, 0)); }',
          ),
        },
      ],
    });
  const expected = Uint32Array.from(host.data.filter((value) => value >= 900)).toSorted();

  it.each([context, tiled])(
    'is gathered over all tiles, and feeds a line of threads in the same wait',
    async (on) => {
      const { waits } = on.stats();
      const [{ count, words }] = await readLists([doubled(large(upload(host, on), 8000))]);
      expect([count, on.stats().waits - waits]).toEqual([expected.length, 1]);
      expect(words.toSorted()).toEqual(expected.map((value) => 2 * value));
    },
  );

  it('that may be long gives its own grid', async () => {
    const indirect = vi.spyOn(GPUComputePassEncoder.prototype, 'dispatchWorkgroupsIndirect');
    const lists = [host, numbers(9, 9, [0, 9])].map((each) =>
      doubled(large(upload(each), LEAST_INDIRECT_THREADS)),
    );
    const [all, none] = await readLists(lists);
    expect([all.words.toSorted(), none.count]).toEqual([expected.map((value) => 2 * value), 0]);
    expect(indirect).toHaveBeenCalledTimes(2);
    indirect.mockRestore();
  });

  it('counts what it has no room for, and may be empty', async () => {
    const short = large(upload(host), 100);
    const [first, second, none] = await readLists([
      short,
      doubled(short),
      doubled(large(upload(numbers(9, 9, [0, 9])), 100)),
    ]);
    expect([first.count, first.words.length, second.count, none.count]).toEqual([
      expected.length,
      100,
      100,
      0,
    ]);
  });
});

describe('a kernel that repeats', () => {
  /** Each round moves the greatest value one pixel further to the right, and counts itself in the last row. */
  const spread = (image, repeat) =>
    recipe(image, {
      kind: 'kernels',
      tiling: 'none',
      name: 'spread',
      inputs: { src: { image, region: 'all' } },
      scratch: {
        now: { bytes: () => 256 },
        next: { bytes: () => 256 },
        rounds: { bytes: () => 4, zeroed: 'once' },
      },
      kernels: [
        { run: 1, scratch: { now: 'i32' }, wgsl: eachPixel('now[at.x] = src_at(vec2i(at.x, 0)).x;') },
        {
          run: 1,
          repeat: { ...repeat, swap: ['now', 'next'] },
          scratch: { now: 'i32', next: 'i32', rounds: 'u32' },
          wgsl: eachPixel(`let value = max(now[at.x], now[max(at.x - 1, 0)]);
            next[at.x] = value;
            rounds[0] = round_number() + 1;
            ${repeat.untilSettled ? 'if (value != now[at.x]) { repeat_again(); }' : ''}`),
        },
        {
          run: 1,
          scratch: { now: 'i32', rounds: 'u32' },
          wgsl: eachPixel('store(at, dst_Run(vec4i(select(now[at.x], i32(rounds[0]), at.y == 1))));'),
        },
      ],
    });
  const spike = generate({ width: 40, height: 2, channels: 1, depth: 'i32' }, (x) => (x === 30 ? 7 : 0));

  it.each([
    [{ rounds: 3 }, 33, 3],
    [{ rounds: 4 }, 34, 4],
    [{ rounds: 5, untilSettled: true }, 35, 5],
    [{ rounds: 50, untilSettled: true }, 39, 10],
    [{ rounds: 51, untilSettled: true }, 39, 10],
  ])('runs %j, and stops without the host', async (repeat, reached, rounds) => {
    const { waits } = context.stats();
    const values = await read(spread(upload(spike), repeat));
    expect(values).toEqual(generate(spike, (x, y) => (y ? rounds : x >= 30 && x <= reached ? 7 : 0)).data);
    expect(context.stats().waits - waits).toBe(1);
  });
});

describe('tiling', () => {
  const runningSums = (image, tiling) =>
    recipe(image, {
      kind: 'kernels',
      tiling,
      name: 'sums',
      inputs: { src: { image } },
      kernels: [
        {
          run: 1,
          wgsl: eachPixel(`let along = vec2i(${tiling === 'rows' ? '1, 0' : '0, 1'});
            var sum = vec4i();
            for (var place = at; all(place >= tile_start()); place -= along) { sum += src_at(place); }
            store(at, dst_Run(sum));`),
        },
      ],
    });

  it.each(['rows', 'columns'])('by %s keeps them whole, across bands too', async (tiling) => {
    const ones = generate({ width: 200, height: 190, channels: 1, depth: 'i32' }, () => 1);
    const expected = generate(ones, (x, y) => (tiling === 'rows' ? x : y) + 2).data;
    for (const on of [context, tiled]) {
      const sums = add(runningSums(bitwiseNot(bitwiseNot(upload(ones, on))), tiling), 1);
      expect(explain(sums).filter(({ steps }) => steps.includes('sums')).length > 1).toBe(on === tiled);
      expect(await read(sums)).toEqual(expected);
    }
  });

  it.each([
    ['a grid', { run: 1, wgsl: eachPixel('store(at, dst_Run(src_at(at)));') }],
    [
      'a line',
      {
        run: 1,
        threads: 64 * 64,
        wgsl: main(
          'let i = thread_index(id); let at = vec2i(vec2u(i % 64, i / 64)); if (!past_line(i)) { store(at, dst_Run(src_at(at))); }',
        ),
      },
    ],
  ])('that is forbidden still splits the submits of %s', async (_, kernel) => {
    const own = await testContext();
    const host = numbers(64, 64);
    const image = upload(host, own);
    const kernels = [{ ...kernel, cost: (4 * MAX_COST) / 64 ** 2 }];
    const spend = vi.spyOn((own.engine as any).batch, 'spend');
    const copy = recipe(image, {
      kind: 'kernels',
      tiling: 'none',
      name: 'copy',
      inputs: { src: { image, region: 'all' } },
      kernels,
    });
    expect(await read(copy)).toEqual(host.data);
    expect(Math.max(...spend.mock.calls.map(([cost]) => cost as number))).toBeLessThanOrEqual(MAX_COST);
    expect(own.stats().submits).toBeGreaterThan(4);
  });

  it('splits the union-find of a very large mask', async () => {
    const mask = { width: 16384, height: 16384, channels: 1 };
    const { dearest } = await planOn(mask, connectedComponents, { memoryBudget: 2 ** 32 }, 2 ** 31 - 256);
    expect(dearest).toBeLessThanOrEqual(MAX_COST);
  });
});

it('holds a temporary that is read whole in one band, however small the tiles get', async () => {
  const perPixel = { bytes: ({ width, height }) => 40 * width * height };
  // So much scratch that tiles must be smaller than the temporary.
  const each = (value) => ({ a: value, b: value, c: value, d: value, e: value });
  const readsAll = (image) =>
    recipe(image, {
      kind: 'kernels',
      tiling: 'anywhere',
      name: 'readsAll',
      inputs: { src: { image: bitwiseNot(image), region: 'all' } },
      scratch: each(perPixel),
      kernels: [{ wgsl: eachPixel('store(at, src_run(at));'), scratch: each('u32') }],
    });
  const { workingBytes, gathered } = await planOn({ width: 6000, height: 4000 }, readsAll);
  expect(gathered).toBe(0);
  expect(workingBytes).toBeLessThan(320 * 2 ** 20);
});
