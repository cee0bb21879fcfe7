"""Every numerical threshold that can change a verdict, with the reason for its value."""

from __future__ import annotations

from dataclasses import dataclass

# The relative error that a value may have. `--tolerance` replaces the first two.

FLOAT32 = 1e-3
"""Runtimes that reorder float32 sums stay near 1e-5 on deep networks, and real faults are seldom below 1e-2."""
FLOAT16 = 1e-2
"""For a value that is computed from float16 or bfloat16 ones. Float16 has about three decimal digits."""
LOSSY_REWRITE = 0.1
"""For a rewrite that changes precision on purpose, relative to the largest value. The report gives the real error."""
NEAR_ZERO = 1e-6
"""An absolute error that always passes, since a sum of values near 1 that should cancel leaves about this much."""

# The scale that an error is measured against.

SMALLEST_SCALE = 0.02
"""No element is held to less than this share of its tensor's peak, because rounding error comes from large terms."""
SMALLEST_SLICE = 8
"""A slice with fewer elements may be near zero by chance, so its peak is not used as a scale."""
MASK_EXPONENT, MASK_GAP = 10, 7
"""In powers of two. Values above about 1000 and 100 times above the rest are masks, and set no scale."""

# The bounds that can explain an error above the tolerance.

GROSS = 0.1
"""No statistical bound explains more than this: a comparison that allowed it could show nothing."""
NUDGE = 1e-6
"""The relative change of the inputs with which amplification is measured: a few units in the last place."""
NOISE_MARGIN = 4
"""One nudged run is a single draw, so an element may be off by this many times the change among its peers."""
AMPLIFIED_MARGIN = 16
"""A runtime rounds in every layer, and the nudge only once. This many times the largest change is allowed anywhere."""
CHAOTIC_SHARE = 0.5
"""If the nudge moves more of a tensor than this, the elements that it left alone did so by chance."""
SATURATED = 1e3
"""Above this, a change in the sixth digit of a Softmax's scores moves its result by more than the tolerance."""
SATURATED_SCORES = AMPLIFIED_MARGIN * NUDGE
"""The relative error that such scores may have. The usual tolerance would let them be off by whole logits."""
STEP_INPUT_ULPS = 4
"""A fused kernel may round a step function's input differently from the unfused run that measured it, by this much."""
QUANTIZER_MARGIN = 0.25
"""In quantisation steps. Integer kernels rescale in fixed point, so a value this near a boundary may round either way.
A kernel that truncates is wrong further from the boundary too, and is caught."""
QUANTIZER_SHARE = 1 / 3
"""At most this share of a tensor may be off by one step. Another rule for exact ties moves up to a quarter, and a
kernel that truncates moves half."""
QUANTIZER_FEW = 2
"""In a tiny tensor, this many elements may be off by one step whatever their share."""
DEQUANTIZED_STEP = 1.01
"""In scales. One step, dequantised in floats, can come out slightly above the scale."""
REQUANTIZE_NUDGE = 1e-3
"""The relative change before each quantiser when its output cannot be observed. It moves a few values in a hundred
by one step, as a fixed-point kernel does."""
REQUANTIZE_MARGIN = 2
"""The peak of that change over a whole tensor varies little from draw to draw, as does the number of values moved."""

# When the probe looks at inner values as well as the outputs.

SUSPECT_SHARE = 0.002
"""More elements than this are within their tensor's tolerance, but far off for their own size."""
SILENT_SHARE = 0.02
"""More elements of an output than this did not respond to the inputs."""

# When another input distribution is tried.

FINITE_SHARE = 0.75
"""Less of an output than this is finite, so the inputs are probably outside the model's domain."""

# Drift in the FP16 simulation. docs/fp16.md has the calibration. `--tolerance` replaces the first, and scales the
# limits on other errors with it.

FP16_RELATIVE_L2 = 0.02
"""For a whole tensor. Of the calibration models, sound ones reach 0.005, and no answer changed below 0.034."""
FP16_WORST_SLICE = 0.3
"""For the relative L2 error of one row or channel, which the whole tensor's would dilute. Twice what single frames of
Whisper-tiny's encoder reach with the same transcript."""
FP16_WORST_VALUE = 0.4
"""For one value, against the size of its peers. About twice what Whisper-tiny's encoder reaches."""
FP16_WORST_LONE_VALUE = 0.1
"""The same in a vector or a list of short rows, such as scores and boxes, where no later layer averages it away."""
FP16_AFFECTED = 0.05
"""A value is affected if it is off by more than this, against the size of its peers. Of the sound calibration
models, only Whisper has any such values."""
FP16_AFFECTED_SHARE = 0.01
"""Whisper-tiny's encoder reaches 0.0003. Above this, the errors are no longer a few outliers."""
FP16_LOGIT_TIE = 0.1
"""Two classes whose logits are closer than this share of the logits' spread are tied, and either may come first.
It is five times the relative L2 error allowed, so a larger lead is lost only in a row much worse than the rest."""
FP16_PROBABILITY_TIE = 0.05
"""The same for two probabilities, as their difference: 0.52 against 0.48 decides nothing."""
FP16_SCORE_SCALE = 1.0
"""The size of a score or a logit. It caps `SMALLEST_SCALE`, so that box corners cannot hide an error in a score."""
FP16_ORDINARY_L2 = 0.005
"""Rounding alone costs most inner values less than this, so the search for the source of a drift stops there."""
FP16_GROSS_DRIFT = 0.5
"""Below this, drift on generated inputs is only a warning: sound detectors drift by as much as 0.2 on noise."""
FP16_SAME_CAUSE = 2
"""Errors within this factor of each other are taken to have one cause."""


@dataclass(frozen=True)
class Tolerance:
    """How closely two arrays must agree. Elements that the reference gives as NaN are never compared."""

    relative: float = FLOAT32
    is_explicit: bool = False  # the user chose it, so a value's precision does not widen it
    ignores_unit_axes: bool = False
    ignores_types: bool = False
    compares_infinities: bool = True
    is_by_peak: bool = False  # measures every error against the tensor's largest value

    @classmethod
    def chosen(cls, by_user: float | None, at_least: float = 0) -> Tolerance:
        """Returns the user's tolerance, or else the default, widened to what the target's arithmetic needs."""
        return cls(by_user, is_explicit=True) if by_user else cls(max(FLOAT32, at_least))
