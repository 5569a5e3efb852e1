"""Times the calls of suites/ops-cases.ts, jobs.ts and editing.ts on OpenCV's OpenCL path.

Prints its device, then answers each line of JSON on stdin with another.
"""

import json
import math
import sys
import time

import cv2
import numpy as np

import vision

ROTATION = 4
ROUND_SECONDS = 0.035
ROUNDS = 2
COLOR_MATRIX = np.array([[0.8, 0.15, 0.05, 0], [0.1, 0.85, 0.05, 0], [0.05, 0.15, 0.8, 0], [0, 0, 0, 1]])


def ripple(width, height):
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    return cv2.UMat(x + 8 * np.sin(y / 50)), cv2.UMat(y + 8 * np.sin(x / 50))


def chain(*steps):
    """Steps of (src, dst, earlier results), each of which reuses its result from the call before."""
    results = [None] * len(steps)

    def call(source, _):
        for index, step in enumerate(steps):
            source = results[index] = step(source, results[index], results)
        return source

    return call


def mix_planes():
    """The colour matrix from calls that have OpenCL kernels, which cv2.transform lacks."""
    planes, mixed = None, [None] * 3

    def step(source, dst, _):
        nonlocal planes
        planes = cv2.split(source, planes)
        for index, (red, green, blue, _) in enumerate(COLOR_MATRIX[:3].tolist()):
            partial = cv2.addWeighted(planes[0], red, planes[1], green, 0, mixed[index])
            mixed[index] = cv2.addWeighted(partial, 1, planes[2], blue, 0, partial)
        return cv2.merge([*mixed, planes[3]], dst)

    return step


def calls(width, height, wrap, maps):
    """Each case by name, as a function of (src, dst). `wrap` is applied to small arrays."""
    size = (width, height)
    shrunk = (math.ceil(width * 37 / 100), math.ceil(height * 37 / 100))
    gamma = wrap(np.round(255 * (np.arange(256) / 255) ** 0.8).astype(np.uint8).reshape(1, 256))
    rotation = wrap(cv2.getRotationMatrix2D((width / 2, height / 2), 15, 1))
    keystone = wrap(
        np.array([[1.05, 0.08, -0.03 * width], [0.02, 1.1, -0.02 * height], [0.04 / width, 0.08 / height, 1]])
    )
    taps5, taps19 = (wrap(cv2.getGaussianKernel(n, 0, cv2.CV_32F)) for n in (5, 19))
    taps13 = wrap(cv2.getGaussianKernel(13, 2, cv2.CV_32F))
    square = wrap(np.ones((5, 5), np.uint8))
    clahe = cv2.createCLAHE(2, (8, 8))
    return {
        "edit": chain(
            lambda s, d, _: cv2.convertScaleAbs(s, d, 1.2),
            mix_planes(),
            lambda s, d, _: cv2.LUT(s, gamma, d),
            lambda s, d, _: cv2.sepFilter2D(s, -1, taps13, taps13, d),
            lambda s, d, earlier: cv2.addWeighted(earlier[2], 1.5, s, -0.5, 0, d),
            lambda s, d, _: cv2.resize(s, shrunk, d, interpolation=cv2.INTER_AREA),
        ),
        "scan": chain(
            lambda s, d, _: cv2.cvtColor(s, cv2.COLOR_RGBA2GRAY, d),
            lambda s, d, _: cv2.sepFilter2D(s, -1, taps5, taps5, d),
            lambda s, d, _: cv2.warpPerspective(s, keystone, size, d),
            lambda s, d, _: clahe.apply(s, d),
            lambda s, d, _: cv2.threshold(s, 127, 255, cv2.THRESH_BINARY, d)[1],
        ),
        "fastNlMeansDenoising": lambda s, d: cv2.fastNlMeansDenoising(s, d, 10),
        "threshold c1": lambda s, d: cv2.threshold(s, 127, 255, cv2.THRESH_BINARY, d)[1],
        "add c4": lambda s, d: cv2.add(s, s, d),
        "lut c4": lambda s, d: cv2.LUT(s, gamma, d),
        "gray from c4": lambda s, d: cv2.cvtColor(s, cv2.COLOR_RGBA2GRAY, d),
        "copyMakeBorder c4": lambda s, d: cv2.copyMakeBorder(s, 16, 16, 16, 16, cv2.BORDER_REFLECT_101, d),
        "resize linear × 0.37 c4": lambda s, d: cv2.resize(s, shrunk, d, interpolation=cv2.INTER_LINEAR),
        "resize area × 0.37 c4": lambda s, d: cv2.resize(s, shrunk, d, interpolation=cv2.INTER_AREA),
        "warpAffine c4": lambda s, d: cv2.warpAffine(s, rotation, size, d),
        "warpPerspective c4": lambda s, d: cv2.warpPerspective(s, keystone, size, d),
        "remap c4": lambda s, d: cv2.remap(s, *maps, cv2.INTER_LINEAR, d),
        # GaussianBlur on an 8-bit UMat is no faster than on the CPU.
        "gaussianBlur 5 × 5 c4": lambda s, d: cv2.sepFilter2D(s, -1, taps5, taps5, d),
        "gaussianBlur 19 × 19 c4": lambda s, d: cv2.sepFilter2D(s, -1, taps19, taps19, d),
        "blur 15 × 15 c4": lambda s, d: cv2.blur(s, (15, 15), d),
        "medianBlur 3 c4": lambda s, d: cv2.medianBlur(s, 3, d),
        "medianBlur 5 c4": lambda s, d: cv2.medianBlur(s, 5, d),
        "bilateralFilter d 9 c3": lambda s, d: cv2.bilateralFilter(s, 9, 50, 5, d),
        "dilate 5 × 5 c1": lambda s, d: cv2.dilate(s, square, d),
        "sobel c1 to i16": lambda s, d: cv2.Sobel(s, cv2.CV_16S, 1, 0, d, 3),
        "cornerHarris c1": lambda s, d: cv2.cornerHarris(s, 3, 3, 0.04, d),
        "integral c1 to i32": lambda s, d: cv2.integral(s, d, cv2.CV_32S),
        "equalizeHist c1": lambda s, d: cv2.equalizeHist(s, d),
        "clahe c1": lambda s, d: clahe.apply(s, d),
        "canny c1": lambda s, d: cv2.Canny(s, 50, 150, d),
        "calcHist c1": lambda s, d: cv2.calcHist([s], [0], None, [256], [0, 256], d),
    }


def seconds_a_call(call, inputs):
    dst = call(inputs[0], None)
    if not isinstance(dst, cv2.UMat):
        raise RuntimeError("the result is not a UMat")
    cv2.ocl.finish()

    def run(count):
        start = time.perf_counter()
        for index in range(count):
            call(inputs[index % ROTATION], dst)
        cv2.ocl.finish()
        return (time.perf_counter() - start) / count

    count = math.ceil(ROUND_SECONDS / run(ROTATION))
    return min(run(count) for _ in range(ROUNDS))


def measure(request):
    if request.get("suite") == "vision":
        return vision.measure(request)
    name, width, height = request["name"], request["width"], request["height"]
    maps = ripple(width, height) if name.startswith("remap") else None
    # Small arrays go in as they are and as UMats, and OpenCV gets the better time.
    variants = [calls(width, height, wrap, maps).get(name) for wrap in (np.asarray, cv2.UMat)]
    if variants[0] is None:
        return None
    channels = int(request["format"][-1])
    shape = (height, width) if channels == 1 else (height, width, channels)
    noise = np.random.default_rng(1).integers(0, 256, shape, np.uint8)
    inputs = [cv2.UMat(noise) for _ in range(ROTATION)]
    return 1000 * min(seconds_a_call(call, inputs) for call in variants)


def open_device():
    cv2.ocl.setUseOpenCL(True)
    if not (cv2.ocl.haveOpenCL() and cv2.ocl.useOpenCL()):
        sys.exit("OpenCV has no OpenCL device; check OCL_ICD_VENDORS")
    if not cv2.UMat(np.zeros((8, 8), np.uint8)).handle(cv2.ACCESS_READ):
        sys.exit("OpenCV keeps its UMats in host memory, so OpenCL is not in use")
    # Once it has run a kernel, this context keeps an NVIDIA card at its working clocks.
    cv2.bitwise_not(cv2.UMat(np.zeros((64, 64), np.uint8)))
    cv2.ocl.finish()
    return f"OpenCV {cv2.__version__} on {cv2.ocl.Device.getDefault().name()}"


def main():
    print(json.dumps({"result": open_device()}), flush=True)
    for line in sys.stdin.buffer:
        try:
            answer = {"result": measure(json.loads(line))}
        except Exception as error:
            answer = {"error": str(error)}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
