/** Ends a vitest run with one plain line. A file that does not load, or a stray error, counts as a failure. */
export default class CountReporter {
  /**
   * @param {readonly import('vitest/node').TestModule[]} files
   * @param {readonly unknown[]} strayErrors
   */
  onTestRunEnd(files, strayErrors) {
    /** @param {'passed' | 'failed'} state */
    const count = (state) => files.flatMap((file) => [...file.children.allTests(state)]).length;
    const broken = files.filter((file) => file.errors().length > 0).length;
    console.log(`${count('passed')} passed, ${count('failed') + broken + strayErrors.length} failed`);
  }
}
