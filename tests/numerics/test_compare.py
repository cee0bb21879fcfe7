import numpy as np
import pytest

from compatlint.numerics.compare import compare
from compatlint.numerics.sensitivity import amplification_slack
from compatlint.numerics.tolerances import Tolerance

LENIENT = Tolerance(1e-3, ignores_unit_axes=True, ignores_types=True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("dtype", [np.int64, np.float64])
def test_a_signalling_nan_is_a_mismatch_and_prints_no_warning(dtype):
    misread = np.array([0x7F800001, 0], np.uint32).view(np.float32)
    assert compare(np.array([1, 0], dtype), misread, LENIENT).message


def test_box_corners_do_not_hide_wrong_class_scores():
    expected = np.concatenate([np.full((4, 100), 600.0), np.full((2, 100), 0.5)])
    actual = expected.copy()
    actual[4:] += 0.1
    assert compare(expected, actual, LENIENT).message
    assert not compare(expected, expected * (1 + 1e-4), LENIENT).message


@pytest.mark.parametrize(
    ("expected", "actual", "differs"),
    [
        ([1.0, 2.0], [[1.0], [2.0]], False),
        ([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]], [[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]], True),
        ([1.0, 2.0], [1.0, np.nan], True),
        ([1.0, np.nan], [1.0, 7.0], False),
        ([0.0, 0.0], [0.0, 1e-9], False),
        ([5000, 1], [5001.0, 1.0], True),
        ([500000, 1], [500001.0, 1.0], True),
        ([], [], False),
    ],
)
def test_what_counts_as_different(expected, actual, differs):
    assert bool(compare(np.array(expected), np.array(actual), LENIENT).message) == differs


@pytest.mark.parametrize("blind", [lambda a: a + 1e4, lambda a: np.where(np.arange(64) % 4, -1e9, a)])
def test_an_offset_or_a_mask_hides_no_error(blind):
    values = np.random.default_rng(0).standard_normal(64)
    assert compare(blind(values), blind(values + 0.3), LENIENT).message
    assert not compare(blind(values), blind(values) * (1 + 1e-6), LENIENT).message


def test_only_a_runtime_with_the_quirk_may_change_ranks_or_types():
    expected = np.arange(4)
    for actual in (expected[None], expected.astype(np.float32)):
        assert compare(expected, actual, Tolerance(1e-3)).message
        assert not compare(expected, actual, LENIENT).message


@pytest.mark.parametrize("wrong", [-3e38, np.nan, np.inf])
def test_an_infinity_is_compared_unless_the_tolerance_says_otherwise(wrong):
    expected, actual = np.array([1, -np.inf]), np.array([1, wrong])
    assert compare(expected, actual, LENIENT).message
    assert not compare(expected, expected, LENIENT).message
    assert not compare(expected, actual, Tolerance(compares_infinities=False)).message


def test_amplified_rounding_excuses_small_errors_anywhere_and_a_flipped_step_excuses_none():
    expected = np.random.default_rng(0).uniform(1, 2, (16, 16))
    elsewhere = expected + 0.01 * (np.arange(256).reshape(16, 16) == 200)
    for jump, is_excused in ((0.004, True), (1.0, False)):
        nudged = expected + jump * (np.arange(256).reshape(16, 16) == 3)
        slack = amplification_slack(expected, nudged, LENIENT)
        assert (compare(expected, elsewhere, LENIENT, slack).message is None) == is_excused
