// WebGPU's flags by value, because its globals are missing on a server and under Dawn for Node.
const MAP_READ = 1;
const MAP_WRITE = 2;
export const COPY_SRC = 4;
export const COPY_DST = 8;
const UNIFORM = 64;
export const STORAGE = 128;
const INDIRECT = 256;
const QUERY_RESOLVE = 512;

export const PIXELS: number = STORAGE | COPY_SRC | COPY_DST;
/** Any buffer of the pool may come to hold a list, and with it the grid of a dispatch. */
export const POOLED: number = PIXELS | INDIRECT;
export const MAPPABLE: number = MAP_READ | MAP_WRITE;
export const READBACK: number = MAP_READ | COPY_DST;
export const UPLOAD: number = MAP_WRITE | COPY_SRC;
export const ARGUMENTS: number = UNIFORM | STORAGE | COPY_DST;
export const TIMESTAMPS: number = QUERY_RESOLVE | COPY_SRC;

/** WebGPU's default alignment of binding offsets. */
export const BINDING_ALIGNMENT = 256;

export const MAP_MODE_READ = 1;
export const MAP_MODE_WRITE = 2;
export const COMPUTE_STAGE = 4;

export const TEXTURE_COPY_SRC = 1;
export const TEXTURE_COPY_DST = 2;
export const TEXTURE_BINDING = 4;
export const TEXTURE_RENDER = 16;
/** Rows that are copied to or from a texture start on a multiple of this many bytes. */
export const TEXTURE_ROW_ALIGNMENT = 256;
