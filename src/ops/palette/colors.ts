import type { Format } from '../../core/format.ts';

/** Labels fit a byte, and centres fit workgroup memory. */
export const MAX_COLORS = 256;

/** The numbers in one colour. A picture's alpha is not among them. */
export const colorChannels = ({ channels, alpha }: Format): number => (alpha ? 3 : channels);
