const WIDTH = 720;
const LEFT = 190;
const RIGHT = 50;
const TOP = 58;
const ROW = 22;
/** Mid tones, which can be read on white and on black. */
const INK = '#768390';
const BAR = '#3987e5';

/**
 * A horizontal bar chart of speed-ups, longest first, as SVG.
 * @param {string} title
 * @param {{ name: string, value: number }[]} bars
 */
export function chart(title, bars) {
  const height = TOP + ROW * bars.length + 12;
  const unit = (WIDTH - LEFT - RIGHT) / Math.max(1, ...bars.map(({ value }) => value));
  /** @param {number} value */
  const length = (value) => Math.round(value * unit);
  /** @param {string} text */
  const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const rows = bars
    .toSorted((a, b) => b.value - a.value)
    .flatMap(({ name, value }, index) => {
      const y = TOP + ROW * index;
      return [
        `<text x="${LEFT - 8}" y="${y + 13}" text-anchor="end">${escaped(name)}</text>`,
        `<rect x="${LEFT}" y="${y + 1}" width="${length(value)}" height="15" rx="2" fill="${BAR}"/>`,
        `<text x="${LEFT + length(Math.max(1, value)) + 6}" y="${y + 13}">${value.toFixed(1)}×</text>`,
      ];
    });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="${INK}">`,
    `<title>${escaped(title)}</title>`,
    `<text x="${WIDTH / 2}" y="20" text-anchor="middle" font-size="15" font-weight="600">${escaped(title)}</text>`,
    ...rows,
    `<path d="M${LEFT + length(1)} ${TOP - 8}V${height - 8}" stroke="${INK}" stroke-dasharray="3 3"/>`,
    `<text x="${LEFT + length(1)}" y="${TOP - 13}" text-anchor="middle">OpenCL = 1×</text>`,
    '</svg>\n',
  ].join('\n');
}
