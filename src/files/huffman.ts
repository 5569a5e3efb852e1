/** The depth of each weight's leaf in a Huffman tree. `weights` are in rising order. */
function depthsOf(weights: readonly number[]): number[] {
  const leaves = weights.length;
  const all = [...weights];
  const parents: number[] = [];
  // Joined nodes come out in rising order too, so the lightest is always at the head of one of two queues.
  let [leaf, joined] = [0, leaves];
  const lightest = (): number => (leaf < leaves && !(all[joined] < all[leaf]) ? leaf++ : joined++);
  while (all.length < 2 * leaves - 1) {
    const [a, b] = [lightest(), lightest()];
    parents[a] = parents[b] = all.push(all[a] + all[b]) - 1;
  }
  const depths = all.map(() => 0);
  for (let node = all.length - 2; node >= 0; node--) depths[node] = depths[parents[node]] + 1;
  return depths.slice(0, leaves);
}

/** The length of each weight's code, none over `longest`. `weights` are in rising order, and so the longest is first. */
export function codeLengths(weights: readonly number[], longest: number): number[] {
  // Raising the rarest weights flattens the tree, at little cost since they are rare.
  for (let floor = 0; ; floor = 2 * floor + 1) {
    const lengths = depthsOf(weights.map((weight) => Math.max(weight, floor))).toSorted((a, b) => b - a);
    if (lengths[0] <= longest) return lengths;
  }
}
