import type { JSX } from 'preact';
import { GpuImage } from 'wgcv';
import { announce, problem } from '../app/messages.ts';
import { Section, Select } from '../ui/index.ts';
import { part } from './state.ts';
import type { Viewer } from './viewer.ts';

const MOST_ROWS = 12;

function format(value: unknown): string {
  if (typeof value === 'number')
    return String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));
  if (typeof value !== 'object' || !value || value instanceof GpuImage) return String(value);
  const items = Object.values(value);
  if (items.length > MOST_ROWS) return `${items.length} items`;
  return items.map(format).join(typeof items[0] === 'object' ? '; ' : ', ');
}

function Table({ label, rows }: { label: string; rows: string[][] }): JSX.Element {
  return (
    <table class="explore-table" aria-label={label}>
      <tbody>
        {rows.map(([name, value], index) => (
          <tr key={index}>
            <th scope="row">{name}</th>
            <td>{value}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function rowsOf(numbers: unknown): string[][] {
  if (numbers === undefined) return [['undefined', 'Nothing was found']];
  if (typeof numbers !== 'object' || !numbers) return [['value', format(numbers)]];
  const rows = Object.entries(numbers).map(([name, value]) => [name, format(value)]);
  if (!Array.isArray(numbers)) return rows;
  return [
    ['length', format(rows.length)],
    ...rows.slice(0, MOST_ROWS).map(([index, value]) => [`[${index}]`, value]),
  ];
}

function Passes({ viewer }: { viewer: Viewer }): JSX.Element {
  const passes = viewer.passes.value;
  if (viewer.outcome.value?.numbers) {
    return <p class="note">This op runs when it is called, so it leaves no recipe to time.</p>;
  }
  if (!passes) return <p class="note">Timing…</p>;
  if (passes.length === 0) return <p class="note">None: the result shares its input’s memory.</p>;
  const total = { name: 'Total', ms: passes.reduce((sum, { ms }) => sum + ms, 0) };
  return (
    <>
      <Table label="Passes" rows={[...passes, total].map(({ name, ms }) => [name, `${ms.toFixed(2)} ms`])} />
      {!viewer.picture?.context.device.features.has('timestamp-query') && (
        <p class="note">This GPU has no timer, so each time includes a round trip to it.</p>
      )}
    </>
  );
}

/** The result, the passes and the code for what is on screen. */
export function Reports({ viewer }: { viewer: Viewer }): JSX.Element | null {
  if (!viewer.outcome.value) return null;
  const { code, parts, numbers } = viewer.outcome.value;
  const names = Object.keys(parts);
  const shown = names.includes(part.value) ? part.value : names[0];
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(code);
    announce('The code is copied.');
  };
  return (
    <>
      <Section title="Result">
        {names.length > 1 && (
          <Select label="Show" value={shown} options={names} onInput={(name) => (part.value = name)} />
        )}
        {shown ? (
          <p class="note">It is {parts[shown]}.</p>
        ) : (
          <Table label="Result" rows={rowsOf(numbers?.found)} />
        )}
      </Section>
      <Section title="Passes">
        <Passes viewer={viewer} />
      </Section>
      <Section title="Code">
        <pre class="explore-code" role="region" aria-label="Code">
          {code}
        </pre>
        <button
          type="button"
          onClick={() =>
            void copy().catch(
              () => (problem.value = 'The browser refused to copy. Select the code, and copy it yourself.'),
            )
          }
        >
          Copy the code
        </button>
      </Section>
    </>
  );
}
