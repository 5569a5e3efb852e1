import { useSignal, type ReadonlySignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import type { Size } from 'wgcv';

/** The size of an element's content in CSS pixels: 0 × 0 until it has been laid out. */
export function useSize(ref: { readonly current: Element | null }): ReadonlySignal<Size> {
  const size = useSignal<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      size.value = { width: contentRect.width, height: contentRect.height };
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [ref, size]);
  return size;
}
