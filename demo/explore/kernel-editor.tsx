import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useId } from 'preact/hooks';
import { asBytes } from '../app/decode.ts';
import { photo } from '../app/library.ts';
import { problemsIn, type Problem } from './kernel.ts';
import { kernelText, workingKernel, writeKernel } from './state.ts';

const TYPING_PAUSE_MS = 400;

export function KernelEditor(): JSX.Element {
  const problems = useSignal<Problem[]>([]);
  const checkedText = useSignal(workingKernel.peek());
  const id = useId();
  const [text, picture] = [kernelText.value, photo.value];
  useEffect(() => {
    let current = true;
    const compile = async (): Promise<void> => {
      const found =
        picture && text !== workingKernel.peek() ? await problemsIn(text, asBytes(picture.image)) : [];
      if (!current) return;
      problems.value = found;
      checkedText.value = text;
      if (found.length === 0) workingKernel.value = text;
    };
    const timer = setTimeout(() => void compile(), TYPING_PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [text, picture, problems, checkedText]);

  const lines = text.split('\n');
  return (
    <>
      <div class="explore-editor" aria-busy={text !== checkedText.value}>
        <div aria-hidden="true">
          {lines.map((_, index) => (
            <div key={index} class={problems.value.some(({ line }) => line === index + 1) ? 'wrong' : ''}>
              {index + 1}
            </div>
          ))}
        </div>
        <textarea
          aria-label="WGSL"
          aria-describedby={id}
          aria-invalid={problems.value.length > 0}
          rows={Math.max(8, lines.length + 1)}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          value={text}
          onInput={({ currentTarget }) => writeKernel(currentTarget.value)}
        />
      </div>
      <div id={id} role="alert">
        {problems.value.map(({ line, message }, index) => (
          <p key={index} class="explore-error">
            {line ? `Line ${line}: ${message}` : message}
          </p>
        ))}
      </div>
    </>
  );
}
