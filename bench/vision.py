"""Times the cases of suites/vision.ts in OpenCV, on the CPU and through OpenCL, on the same two frames."""

import base64
import itertools
import statistics
import time

import cv2
import numpy as np

RUNS = 15
SECONDS = 0.5

frames = []


def cases(wrap):
    """For each case, what prepares its inputs and gives the call. `wrap` puts an array where it is computed."""
    plain = [cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY) for frame in frames]
    color, grey = [wrap(frame) for frame in frames], [wrap(frame) for frame in plain]
    mask = wrap(cv2.threshold(plain[0], 0, 255, cv2.THRESH_OTSU)[1])

    def calling(function, *args):
        return lambda: function(*args)

    def into_result(call):
        """Writes over the first call's result, as a program in a loop would."""
        return calling(call, call(None))

    def features():
        return [cv2.ORB_create(5000).detectAndCompute(frame, None) for frame in plain]

    def dft():
        signal = wrap(cv2.merge([cv2.resize(frame, (2048, 2048)) for frame in plain]).astype(np.float32))
        return into_result(lambda dst: cv2.dft(signal, dst))

    def match_template():
        template = wrap(plain[1][500:564, 900:964].copy())
        return into_result(lambda dst: cv2.matchTemplate(grey[0], template, cv2.TM_CCOEFF_NORMED, dst))

    def filter_2d():
        disc = (np.hypot(*np.mgrid[-31:32, -31:32]) < 31).astype(np.float32) / 3000
        return into_result(lambda dst: cv2.filter2D(grey[0], -1, disc, dst))

    def lucas_kanade():
        points = wrap(cv2.goodFeaturesToTrack(plain[0], 2000, 0.001, 5).reshape(1, -1, 2))
        return calling(cv2.calcOpticalFlowPyrLK, *grey, points, None)

    def mog2():
        model, video = cv2.createBackgroundSubtractorMOG2(), itertools.cycle(color)
        return into_result(lambda dst: model.apply(next(video), dst))

    def homography():
        (a, of_a), (b, of_b) = features()
        matches = cv2.BFMatcher(cv2.NORM_HAMMING).match(of_a, of_b)
        pairs = np.float32([(a[match.queryIdx].pt, b[match.trainIdx].pt) for match in matches])
        return calling(cv2.findHomography, pairs[:, 0].copy(), pairs[:, 1].copy(), cv2.RANSAC)

    def kmeans():
        samples = wrap(frames[0].reshape(-1, 3).astype(np.float32))
        return calling(cv2.kmeans, samples, 8, None, (cv2.TERM_CRITERIA_COUNT, 10, 0), 1, cv2.KMEANS_PP_CENTERS)

    def mertens():
        shots = [wrap(cv2.convertScaleAbs(frames[0], None, gain)) for gain in (0.5, 1, 2)]
        return calling(cv2.createMergeMertens(1, 1, 1).process, shots)

    def stereo():
        matcher = cv2.StereoBM.create(128, 21)
        return into_result(lambda dst: matcher.compute(*grey, dst))

    return {
        "dft, 2048 × 2048 complex": dft,
        "phaseCorrelate": lambda: calling(cv2.phaseCorrelate, *(wrap(np.float32(frame)) for frame in plain)),
        "matchTemplate, 64 × 64": match_template,
        "filter2D, 63 × 63": filter_2d,
        "Farneback": lambda: into_result(
            lambda dst: cv2.calcOpticalFlowFarneback(*grey, dst, 0.5, 3, 15, 3, 5, 1.2, 0)
        ),
        "Lucas-Kanade, 2000 points": lucas_kanade,
        "MOG2, colour": mog2,
        "stereoBM, 128 disparities": stereo,
        "orb, 5000 features": lambda: calling(cv2.ORB_create(5000).detectAndCompute, grey[0], None),
        "matchDescriptors, 5000 × 5000": lambda: calling(
            cv2.BFMatcher(cv2.NORM_HAMMING).match, *(wrap(descriptors) for _, descriptors in features())
        ),
        "findHomography, 5000 matches": homography,
        "houghLines": lambda: calling(cv2.HoughLines, wrap(cv2.Canny(plain[0], 50, 150)), 1, np.pi / 180, 200),
        "findContours": lambda: calling(cv2.findContours, mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE),
        "connectedComponentsWithStats": lambda: calling(cv2.connectedComponentsWithStats, mask),
        "distanceTransform": lambda: into_result(
            lambda dst: cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE, dst)
        ),
        "kmeans, 8 colours": kmeans,
        "mergeMertens, 3 shots": mertens,
    }


def median_ms(call):
    call()
    cv2.ocl.finish()
    times = []
    while len(times) < RUNS and sum(times) < SECONDS:
        start = time.perf_counter()
        call()
        cv2.ocl.finish()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def measure(request):
    """Only the first request brings the frames."""
    shape = (request["height"], request["width"], 3)
    if "frames" in request:
        frames[:] = [np.frombuffer(base64.b64decode(text), np.uint8).reshape(shape) for text in request["frames"]]
    times = {}
    for column, wrap in (("cpuMs", np.asarray), ("openClMs", cv2.UMat)):
        prepare = cases(wrap).get(request["name"])
        if prepare is None:
            return None
        times[column] = median_ms(prepare())
    return times
