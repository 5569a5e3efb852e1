import { signal, type Signal } from '@preact/signals';
import type { ComponentType } from 'preact';
import { EditView } from '../edit/edit-view.tsx';
import { ExploreView } from '../explore/explore-view.tsx';
import { ScanView } from '../scan/scan-view.tsx';

interface View {
  readonly hash: string;
  readonly label: string;
  readonly Component: ComponentType;
}

export const VIEWS: readonly View[] = [
  { hash: '#edit', label: 'Edit', Component: EditView },
  { hash: '#scan', label: 'Scan', Component: ScanView },
  { hash: '#explore', label: 'Explore', Component: ExploreView },
];

const viewInAddress = (): View => VIEWS.find(({ hash }) => hash === location.hash) ?? VIEWS[0];

export const currentView: Signal<View> = signal(viewInAddress());
addEventListener('hashchange', () => (currentView.value = viewInAddress()));
