import { checkOptions, checkParam } from '../../core/check.ts';
import { mustBe, naming } from '../../core/errors.ts';
import type { Options } from '../../core/params.ts';

/** Two rows of three: x' = m[0] x + m[1] y + m[2], and y' = m[3] x + m[4] y + m[5]. */
export type AffineMatrix = [number, number, number, number, number, number];

/** The members of a `DOMMatrix` that act on a flat image. */
export type DomMatrixLike = Readonly<
  Record<'m11' | 'm21' | 'm41' | 'm12' | 'm22' | 'm42' | 'm14' | 'm24' | 'm44', number>
>;

/** Checks six numbers or a `DOMMatrix`, and refuses a matrix that has no inverse. */
export function parseAffine(given: ArrayLike<number> | DomMatrixLike, name: string): AffineMatrix {
  let list: unknown = given;
  if (typeof given === 'object' && given && 'm11' in given) {
    const { m11, m21, m41, m12, m22, m42, m14, m24, m44 } = given;
    list = [m11, m21, m41, m12, m22, m42];
    if (m14 !== 0 || m24 !== 0 || m44 !== 1) {
      throw mustBe(name, 'affine (warpPerspective takes perspective)', [
        ...(list as number[]),
        m14,
        m24,
        m44,
      ]);
    }
  }
  const matrix = checkParam({ type: 'numbers', length: 6 }, list, name) as AffineMatrix;
  const [a, b, , c, d] = matrix;
  // A determinant within its own rounding error is zero.
  const regular = Math.abs(a * d - b * c) > 4 * Number.EPSILON * Math.abs(a * d);
  if (!regular) throw mustBe(name, 'invertible (this one is singular)', matrix);
  return matrix;
}

export function invertAffine([a, b, x, c, d, y]: AffineMatrix): AffineMatrix {
  const scale = 1 / (a * d - b * c);
  const [p, q, r, s] = [d * scale, -b * scale, -c * scale, a * scale];
  return [p, q, -p * x - q * y, r, s, -r * x - s * y];
}

const rotationParams = {
  center: { type: 'point', help: 'The point that stays in place.' },
  angle: { type: 'f32', help: 'Degrees, anticlockwise.' },
  scale: { type: 'f32', default: 1, help: 'How much to enlarge.' },
} as const;

/** The matrix for `warpAffine` that turns an image anticlockwise about `center`, by `angle` degrees. */
export function getRotationMatrix2D(options: Options<typeof rotationParams>): AffineMatrix {
  const { center, angle, scale } = naming('getRotationMatrix2D', () => checkOptions(rotationParams, options));
  const radians = angle * (Math.PI / 180);
  const cos = Math.cos(radians) * scale;
  const sin = Math.sin(radians) * scale;
  const { x, y } = center;
  return [cos, sin, (1 - cos) * x - sin * y, -sin, cos, sin * x + (1 - cos) * y];
}
