import { createContext, draw, gaussianBlur, load } from 'wgcv';

globalThis.used = [createContext, load, gaussianBlur, draw];
