import { expect, it } from 'vitest';
import * as wgcv from 'wgcv';
import { ops } from 'wgcv/registry';

const words = (text: string) => text.trim().split(/\s+/);

const OPS = words(`
  crop slice paste split merge copyMakeBorder flip transpose rotate fill
  convertTo convertScaleAbs lut threshold cvtColor transform
  add subtract multiply divide absdiff min max bitwiseAnd bitwiseOr bitwiseXor bitwiseNot addWeighted
  blendLinear compare inRange pow exp log sqrt magnitude phase cartToPolar polarToCart normalize
  resize warpAffine warpPerspective remap pyrDown pyrUp
  gaussianBlur blur boxFilter filter2D sepFilter2D sobel scharr laplacian medianBlur bilateralFilter
  meanShiftFiltering meanShiftProc
  erode dilate morphologyEx
  calcHist equalizeHist clahe adaptiveThreshold
  integral integralSquared
  sum minMax minMaxLoc meanStdDev countNonZero otsuLevel norm moments
  cornerHarris cornerMinEigenVal goodFeaturesToTrack canny matchTemplate
  regionGrow connectedComponents
  adjust curves levels autoLevels unsharpMask vignette lut3d composite
  convertColorSpace toneMap demosaicing
  whiteBalance colorMix colorGrade sharpen grain lensCorrect denoise fastNlMeansDenoising guidedFilter
  linearMask radialMask polygonMask strokeMask colorMask toneMask mix withAlpha heal inpaint
  dft mulSpectrums phaseCorrelate calcOpticalFlowFarneback calcOpticalFlowPyrLK backgroundMOG2 stereoBM
  orb matchDescriptors houghLines findContours connectedComponentsWithStats distanceTransform kmeans quantize
  findPage align mergeMertens`);

const OTHERS = words(`
  isSupported createContext GpuImage WgcvError
  load openPhoto fromArray read keep cache draw toImageData encode fromBuffer toBuffer fromTexture toTexture
  explain profile warmUp
  getRotationMatrix2D getAffineTransform getPerspectiveTransform parseCube
  pageSize findHomography estimateAffinePartial2D
  contourArea arcLength approxPolyDP convexHull minAreaRect boxPoints
  defineOp runKernel`);

it('exports every public name, and nothing else', () => {
  expect(Object.keys(wgcv).toSorted()).toEqual([...OPS, ...OTHERS].toSorted());
  for (const [name, value] of Object.entries(wgcv)) expect(value, name).toBeTypeOf('function');
});

it('registers every op under the name that it is exported by', () => {
  const exported: any = wgcv;
  for (const name of OPS) expect(ops[name]?.call, name).toBe(exported[name]);
});
