import type { Param, Params } from '../core/params.ts';
import type { Shader } from '../core/shader.ts';
import { givenName, ownName, userShader } from './user-shader.ts';

/** How `pixel` reads an image: only as a colour at `at`, also by position within its reach, or only by position. */
export type Access = 'plain' | 'near' | 'sampled';

export const hasWords = ({ values }: Param): boolean => !!values?.some((value) => typeof value === 'string');

/** By the name that a user knows it by: a declaration, in which `NAME` stands for the name that it gets. */
type Declarations = Map<string, string>;

/** The step's inputs are `in0`, `in1`, …, whatever the user calls them. */
function declareImage(declarations: Declarations, name: string, index: number, access: Access): void {
  const input = `in${index}`;
  declarations.set(`${name}_WHITE`, `const NAME = ${input}_WHITE;`);
  declarations.set(`${name}_CHANNELS`, `const NAME = ${input}_CHANNELS;`);
  declarations.set(`${name}_size`, `fn NAME() -> vec2i { return params.size${index}; }`);
  if (access === 'plain') return;
  declarations.set(`${name}_pixel`, `fn NAME(at: vec2i) -> vec4f { return vec4f(${input}_sample(at)); }`);
  declarations.set(
    `${name}_linear`,
    `fn NAME(position: vec2f) -> vec4f {
      let at = vec2i(floor(position));
      let part = fract(position);
      let top = mix(vec4f(${input}_sample(at)), vec4f(${input}_sample(at + vec2i(1, 0))), part.x);
      let bottom = mix(vec4f(${input}_sample(at + vec2i(0, 1))), vec4f(${input}_sample(at + 1)), part.x);
      return mix(top, bottom, part.y);
    }`,
  );
}

/** The map that calls `pixel` in floats, whatever the depths. It is one line, so that any mistake there is in the call. */
function mapCode(accesses: readonly Access[]): string {
  const args: string[] = [];
  const colors: string[] = [];
  accesses.forEach((access, index) => {
    if (access === 'sampled') return;
    // The first image that is read nearby also arrives pixel for pixel, as `centre`, to give the alpha.
    const input = access === 'plain' ? `in${index}` : args.length === 0 && 'centre';
    if (input) args.push(`color${index}: ${input}_Pixel`);
    colors.push(input ? `vec4f(color${index})` : `vec4f(in${index}_sample(at))`);
  });
  const call = `${ownName('pixel')}(${[...colors, 'at'].join(', ')})`;
  return `fn map(${[...args, 'at: vec2i'].join(', ')}) -> dst_Pixel { return dst_saturate(${call}); }`;
}

/** The shader of a map step that runs a user's `pixel` function, with all the names that the manual gives it. */
export function shaderFor(
  name: string,
  text: string,
  params: Params,
  images: ReadonlyMap<string, Access>,
): Shader {
  const declarations: Declarations = new Map([['dst_size', 'fn NAME() -> vec2i { return params.size; }']]);
  const withheld = new Map<string, string>();
  for (const [key, param] of Object.entries(params)) {
    if (!hasWords(param)) continue;
    param.values!.forEach((value, index) => {
      const constant = `${key}_${String(value).replace(/\W/g, '_')}`;
      if (!declarations.has(constant)) declarations.set(constant, `const NAME = ${index};`);
    });
  }
  [...images].forEach(([key, access], index) => {
    declareImage(declarations, key, index, access);
    for (const helper of access === 'plain' ? [`${key}_pixel`, `${key}_linear`] : []) {
      withheld.set(
        helper,
        `${helper} reads other positions, so the op needs a reach, or '${key}' among its samples`,
      );
    }
  });

  const accesses = [...images.values()];
  const code = [...declarations].map(([given, declaration]) => declaration.replace('NAME', givenName(given)));
  const colors = accesses.filter((access) => access !== 'sampled').length;
  const user = { name, text, params, colors, given: new Set(declarations.keys()), withheld };
  return userShader(user, [...code, mapCode(accesses)].join('\n'));
}
