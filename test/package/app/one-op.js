import { add } from 'wgcv';

globalThis.used = add;
