import { expect, it } from 'vitest';

/** Runs every code block of a page, and gives its top-level names to the check with the same title. */
export function testExamples(
  examples: Record<string, () => Promise<any>>,
  checks: Record<string, (names: any) => unknown>,
) {
  it('has a check for each example', () => expect(Object.keys(checks)).toEqual(Object.keys(examples)));
  for (const [title, check] of Object.entries(checks)) it(title, async () => check(await examples[title]()));
}
