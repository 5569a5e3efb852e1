import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { ops } from 'wgcv/registry';
import { namesMatching } from './search.ts';
import { opName } from './state.ts';

const search = signal('');

export function OpPicker(): JSX.Element {
  const names = namesMatching(search.value);
  return (
    <>
      <input
        type="search"
        aria-label="Search the ops"
        placeholder={`Search ${Object.keys(ops).length} ops`}
        value={search.value}
        onInput={({ currentTarget }) => (search.value = currentTarget.value)}
        onKeyDown={({ key }) => {
          if (key === 'Enter' && names.length > 0) opName.value = names[0];
        }}
      />
      <select
        aria-label="Op"
        size={5}
        value={opName.value}
        onChange={({ currentTarget }) => (opName.value = currentTarget.value || opName.value)}
      >
        {names.map((name) => (
          <option key={name} value={name} title={ops[name].help}>
            {name}
          </option>
        ))}
      </select>
      {names.length === 0 && <p class="note">No op matches that.</p>}
    </>
  );
}
