/** A file's name without its extension. */
export const stemOf = (name: string): string => name.replace(/\.\w+$/, '');

/** Numbers the names that repeat. Case is no difference, as on most disks. */
export function distinct(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let unique = name;
    for (let count = 2; taken.has(unique.toLowerCase()); count++) unique = `${name} (${count})`;
    taken.add(unique.toLowerCase());
    return unique;
  });
}
