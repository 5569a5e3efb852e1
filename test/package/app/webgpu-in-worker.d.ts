// @webgpu/types names this and does not compile for workers without it. wgcv itself needs nothing.
interface HTMLImageElement {}
