/** A map that holds at most `capacity` entries, and forgets the one that was used longest ago. */
export class Recent<Key, Value> {
  readonly #capacity: number;
  readonly #entries = new Map<Key, Value>();

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get size(): number {
    return this.#entries.size;
  }

  get(key: Key): Value | undefined {
    const value = this.#entries.get(key);
    // Until it is half full, the order cannot matter soon enough to be worth keeping.
    return value === undefined || this.size < this.#capacity / 2 ? value : this.set(key, value);
  }

  set(key: Key, value: Value): Value {
    this.#entries.delete(key);
    this.#entries.set(key, value);
    if (this.size > this.#capacity) this.#entries.delete(this.#entries.keys().next().value!);
    return value;
  }

  /** The value for `key`, which `make` gives if there is none yet. */
  obtain(key: Key, make: () => Value): Value {
    return this.get(key) ?? this.set(key, make());
  }

  delete(key: Key): void {
    this.#entries.delete(key);
  }
}
