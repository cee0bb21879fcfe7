import math

import numpy as np
import pytest

from compatlint.numerics.drift import ClassAxis, Top1, measure_drift
from compatlint.numerics.tolerances import FP16_RELATIVE_L2

LOGITS = ClassAxis(-1)


def normal(*shape):
    return np.random.default_rng(0).standard_normal(shape, np.float32)


def rounded(array):
    return array.astype(np.float16).astype(np.float32)


def failed(exact, half, classes=None, tolerance=FP16_RELATIVE_L2):
    return {
        reading.measure for reading in measure_drift(exact, half, tolerance, classes).readings if reading.excess > 1
    }


def test_the_measures_are_the_usual_ones():
    drift = measure_drift(np.float32([[3, 4], [0, 0]]), np.float32([[4, 3], [0, 0]]), FP16_RELATIVE_L2, LOGITS)
    assert drift["relative_l2"] == pytest.approx(math.sqrt(2) / 5)
    assert drift.cosine == pytest.approx(24 / 25)
    assert (drift["affected"], drift.top1) == (0.5, Top1(1, 2))


@pytest.mark.parametrize("classes", [None, LOGITS])
@pytest.mark.parametrize("scale", [0, 1e-9, 1e-3, 1, 1e4])
@pytest.mark.parametrize("shape", [(), (0, 4), (1,), (1, 2), (1000,), (300, 6), (2, 50, 64)])
def test_rounding_once_passes(shape, scale, classes):
    exact = np.asarray(normal(*shape) * np.float32(scale))
    assert not failed(exact, rounded(exact), classes)


def test_a_few_frames_of_features_may_move_as_whispers_do():
    exact = normal(1, 1500, 64)
    half = rounded(exact)
    half[0, 700] += 0.15 * exact[0, 0]
    assert not failed(exact, half)


def test_a_small_error_everywhere_fails_until_the_tolerance_allows_it():
    exact = normal(100, 64)
    assert failed(exact, exact * 1.03) == {"relative_l2"}
    assert not failed(exact, exact * 1.09, tolerance=0.1)


@pytest.mark.parametrize("where", [np.s_[3, 1234], np.s_[:, :, 17]], ids=["row", "channel"])
def test_one_wrong_slice_fails_beside_an_outlier_channel(where):
    exact = normal(4, 2000, 128)
    exact[..., 0] *= 100
    half = exact.copy()
    half[where] *= 0.6
    assert "relative_l2" not in failed(exact, half)
    assert "worst_slice" in failed(exact, half)


@pytest.mark.parametrize(("shape", "error"), [((1000, 256), 2.0), ((100_000,), 0.6), ((20_000, 4), 0.6)])
def test_one_wrong_value_fails(shape, error):
    exact = normal(*shape)
    half = exact.copy()
    half.flat[4321] += error
    assert failed(exact, half) == {"worst_value"}


@pytest.mark.parametrize("largest_corner", [640, 4000, 60000])
@pytest.mark.parametrize(("rows", "error", "measure"), [(np.s_[7], 0.2, "worst_value"), (np.s_[:], 0.07, "affected")])
def test_wrong_scores_fail_beside_box_corners(largest_corner, rows, error, measure):
    exact = np.float32(np.random.default_rng(0).random((3000, 5)) * [*[largest_corner] * 4, 1])
    half = rounded(exact)
    assert not failed(exact, half)
    half[rows, 4] += error
    assert failed(exact, half) == {measure}


def test_noise_in_a_dead_channel_passes():
    exact = np.maximum(normal(1, 16, 20, 20), 0)
    exact[:, 3] = 0
    assert not failed(exact, exact + np.float32(5e-4))


@pytest.mark.parametrize("broken", [np.nan, np.inf, -np.inf])
def test_one_value_that_is_not_finite_fails_at_any_tolerance(broken):
    exact = normal(500, 64)
    half = exact.copy()
    half[5, 5] = broken
    assert "relative_l2" in failed(exact, half, LOGITS, tolerance=1e6)
    assert not failed(half, exact, LOGITS)


def test_a_masked_value_that_becomes_nan_fails():
    exact = normal(50, 64)
    exact[:, 40:] = -np.inf
    half = exact.copy()
    half[5, 50] = np.nan
    assert "relative_l2" in failed(exact, half, LOGITS)


@pytest.mark.parametrize("mask", [-6e4, -np.inf])
def test_a_mask_hides_nothing(mask):
    exact = normal(50, 64)
    exact[:, 40:] = mask
    assert not failed(exact, rounded(exact), LOGITS)
    assert "relative_l2" in failed(exact, np.where(exact > -100, exact * 1.03, exact), LOGITS)


def test_large_values_that_look_like_a_mask_are_still_measured():
    exact = np.where(normal(50, 64) > 0, np.float32(5000), np.float32(0))
    assert failed(exact, exact * 1.03) == {"relative_l2"}


def test_a_common_offset_does_not_hide_the_differences_between_logits():
    exact = normal(1, 100) + 2000
    exact[0, 0] += 10
    assert failed(exact, rounded(exact), LOGITS) == {"centered_l2"}


@pytest.mark.parametrize(("lead", "expected"), [(0.01, set()), (0.2, {"flipped_margin"})])
def test_a_flipped_class_fails_unless_it_was_tied(lead, expected):
    exact = normal(2000, 50)
    exact[9, :2] = 5, 5 + lead
    half = exact.copy()
    half[9, :2] = exact[9, 1::-1]
    assert failed(exact, half, LOGITS) == expected
    assert measure_drift(exact.T, half.T, FP16_RELATIVE_L2, ClassAxis(0)).top1 == Top1(1999, 2000)


def test_two_neighbours_at_the_peak_of_a_heat_map_are_tied():
    exact = np.zeros((17, 3072), np.float32)
    exact[:, 100:102] = 0.9, 0.905
    half = exact.copy()
    half[3, 100:102] = 0.903, 0.902
    assert not failed(exact, half, LOGITS)


@pytest.mark.parametrize(("first", "expected"), [(0.51, set()), (0.54, {"flipped_margin"})])
def test_a_flipped_probability_fails_unless_it_was_tied(first, expected):
    exact = np.tile(np.float32([0.9, 0.1]), (500, 1))
    half = exact.copy()
    exact[0], half[0] = (first, 1 - first), (0.499, 0.501)
    assert failed(exact, half, ClassAxis(1, holds_probabilities=True)) == expected


@pytest.mark.parametrize("dtype", [np.int64, bool])
def test_integers_must_be_equal(dtype):
    exact = np.ones(5000, dtype)
    half = exact.copy()
    assert not failed(exact, half)
    half[0] = 0
    assert failed(exact, half) == failed(exact, half, tolerance=0.1) == {"worst_value"}
    assert failed(exact, exact[1:]) == {"relative_l2"}
