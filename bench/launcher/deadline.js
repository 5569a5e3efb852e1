/**
 * Rejects if `promise` has not settled within `ms`.
 * @template T
 * @param {number} ms
 * @param {Promise<T>} promise
 * @param {string} [awaited]
 * @returns {Promise<T>}
 */
export function within(ms, promise, awaited = 'answer') {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`no ${awaited} in ${ms / 1000} s`)), ms);
    void promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
