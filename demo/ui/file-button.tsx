import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';

export interface FileButtonProps {
  readonly accept: string;
  readonly onFiles: (files: File[]) => unknown;
  readonly children: ComponentChildren;
  readonly 'aria-label'?: string;
  readonly title?: string;
  readonly disabled?: boolean;
}

export function FileButton({ accept, onFiles, ...button }: FileButtonProps): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" {...button} onClick={() => picker.current!.click()} />
      <input
        ref={picker}
        type="file"
        accept={accept}
        multiple
        hidden
        onChange={({ currentTarget }) => {
          onFiles([...currentTarget.files!]);
          // Otherwise choosing the same file again would fire no event.
          currentTarget.value = '';
        }}
      />
    </>
  );
}
