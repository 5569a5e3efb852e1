const TAB = 9;
const LINE_FEED = 10;
const RETURN = 13;
const SPACE = 32;
const PLUS = 43;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const LOWER_E = 101;

/** Reads decimal numbers from text in place: a table has up to 50 million, and a string for each is slow. */
export class RowScanner {
  at = 0;
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  /** The next number on the line, or NaN if something else comes next. */
  number(): number {
    this.#skipBlanks();
    let value = this.#decimal();
    // Bit 5 tells the two cases of a letter apart.
    if ((this.#text.charCodeAt(this.at) | 32) === LOWER_E) {
      this.at++;
      const exponent = this.#decimal();
      value *= Number.isInteger(exponent) ? 10 ** exponent : NaN;
    }
    return this.#text.charCodeAt(this.at) > SPACE ? NaN : value;
  }

  /** Passes the end of the line, if it comes next. */
  lineEnd(): boolean {
    this.#skipBlanks();
    const start = this.at;
    if (this.#text.charCodeAt(this.at) === RETURN) this.at++;
    if (this.#text.charCodeAt(this.at) === LINE_FEED) this.at++;
    return this.at > start;
  }

  #skipBlanks(): void {
    for (let code; (code = this.#text.charCodeAt(this.at)) === SPACE || code === TAB;) this.at++;
  }

  #decimal(): number {
    const text = this.#text;
    let { at } = this;
    const sign = text.charCodeAt(at);
    if (sign === MINUS || sign === PLUS) at++;
    const start = at;
    let digits = 0;
    /** Zero until the point is passed. */
    let divisor = 0;
    for (; ; at++) {
      const code = text.charCodeAt(at);
      if (code >= ZERO && code < ZERO + 10) {
        digits = digits * 10 + (code - ZERO);
        divisor *= 10;
      } else if (code === POINT && !divisor) divisor = 1;
      else break;
    }
    this.at = at;
    return at - start > (divisor ? 1 : 0) ? (sign === MINUS ? -digits : digits) / (divisor || 1) : NaN;
  }
}
