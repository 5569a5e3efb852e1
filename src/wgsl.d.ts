declare module '*.wgsl' {
  const shader: import('./core/shader.ts').Shader;
  export default shader;
}
