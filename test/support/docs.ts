import { expect, it } from 'vitest';
import { RUNTIME } from './platform.ts';

/**
 * Runs every code block of a page, and gives its top-level names to the check with the same title.
 * `only` names the runtime of each block that needs a particular one.
 */
export function testExamples(
  examples: Record<string, () => Promise<any>>,
  checks: Record<string, (names: any) => unknown>,
  only: Record<string, typeof RUNTIME> = {},
) {
  it('has a check for each example', () => expect(Object.keys(checks)).toEqual(Object.keys(examples)));
  for (const [title, check] of Object.entries(checks))
    if ((only[title] ?? RUNTIME) === RUNTIME) it(title, async () => check(await examples[title]()));
}
