declare module '*.md?examples' {
  const examples: Record<string, () => Promise<any>>;
  export default examples;
}
