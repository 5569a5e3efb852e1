import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import { extreme, morphologyParams } from './extreme.ts';

type Extreme = Op<Filter<typeof morphologyParams>>;

function extremeOp(name: string, erodes: boolean): Extreme {
  return defineOp({
    name,
    help: `${erodes ? 'Shrinks' : 'Grows'} bright areas by replacing each value with the ${erodes ? 'least' : 'greatest'} in the window around it.`,
    params: morphologyParams,
    example: (image) => [image, { ksize: 5 }],
    build: (values) => extreme(values.image, erodes, values),
  });
}

export const erode: Extreme = /* @__PURE__ */ extremeOp('erode', true);
export const dilate: Extreme = /* @__PURE__ */ extremeOp('dilate', false);
