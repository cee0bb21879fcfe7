"""Exports Flax architectures through jax2onnx, with random weights: `python tools/survey/from_jax.py FOLDER`.

It needs jax, flax and jax2onnx, and not compatlint.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import onnx
from flax import nnx
from jax2onnx import to_onnx

Function = Callable[[jax.Array], jax.Array]
RANDOM = nnx.Rngs(0)
# Biases start at zero and scales at one, which would hide faults.
_BIASED = {"rngs": RANDOM, "bias_init": nnx.initializers.normal(0.1)}
_SCALED = _BIASED | {"scale_init": nnx.initializers.uniform(2)}


def dense(inputs: int, outputs: int) -> Function:
    """Creates a linear layer with random biases."""
    return nnx.Linear(inputs, outputs, **_BIASED)


def conv(inputs: int, outputs: int, side: int = 3, **options: Any) -> Function:
    """Creates a square convolution with random biases."""
    return nnx.Conv(inputs, outputs, (side, side), **_BIASED, **options)


def chain(*steps: Function) -> Function:
    """Applies the steps in order."""
    return nnx.Sequential(*steps)


def residual(*steps: Function) -> Function:
    """Applies the steps in order, and adds the input to the result."""
    branch = chain(*steps)
    return lambda x: x + branch(x)


def feed_forward(width: int) -> list[Function]:
    """Returns the layers of a transformer's feed-forward block."""
    return [nnx.LayerNorm(width, **_SCALED), dense(width, 2 * width), lambda x: nnx.gelu(x), dense(2 * width, width)]


def convnet() -> Function:
    """Builds a small classifier with pooling."""
    return chain(
        conv(3, 8), lambda x: nnx.avg_pool(nnx.relu(x), window_shape=(2, 2), strides=(2, 2)),
        conv(8, 8), lambda x: nnx.max_pool(nnx.relu(x), window_shape=(3, 3), strides=(2, 2), padding="SAME"),
        lambda x: x.reshape(x.shape[0], -1), dense(128, 10), lambda x: nnx.log_softmax(x),
    )  # fmt: skip


def resnet() -> Function:
    """Builds a classifier with one residual block."""
    block = residual(conv(8, 8), nnx.BatchNorm(8, use_running_average=True, **_SCALED), lambda x: nnx.relu(x))
    return chain(conv(3, 8, strides=2), block, lambda x: jnp.mean(x, (1, 2)), dense(8, 10))


def convnext() -> Function:
    """Builds a classifier with one ConvNeXt block."""
    block = residual(conv(8, 8, 7, feature_group_count=8), *feed_forward(8))
    return chain(conv(3, 8, 2, strides=2), block, lambda x: jnp.mean(x, (1, 2)), dense(8, 10))


def transformer() -> Function:
    """Builds one transformer encoder block."""
    attention = nnx.MultiHeadAttention(2, 16, decode=False, **_BIASED)
    return chain(residual(nnx.LayerNorm(16, **_SCALED), attention), residual(*feed_forward(16)), lambda x: x[:, 0])


def mixer() -> Function:
    """Builds one MLP-Mixer block."""

    def across(x: jax.Array) -> jax.Array:
        return jnp.swapaxes(x, 1, 2)

    return chain(residual(across, *feed_forward(10), across), residual(*feed_forward(16)), lambda x: jnp.mean(x, 1))


def gated() -> Function:
    """Builds a gated feed-forward block with RMSNorm."""
    gate, up = dense(16, 32), dense(16, 32)
    return residual(nnx.RMSNorm(16, rngs=RANDOM), lambda x: nnx.silu(gate(x)) * up(x), dense(32, 16))


def decoder() -> Function:
    """Builds an image decoder with GroupNorm and upsampling."""
    return chain(
        conv(3, 8, strides=2), nnx.GroupNorm(8, 2, **_SCALED), lambda x: nnx.silu(x),
        lambda x: jax.image.resize(x, (x.shape[0], 16, 16, 8), "nearest"), conv(8, 3), lambda x: jnp.tanh(x),
    )  # fmt: skip


def recurrence() -> Function:
    """Builds a simple RNN with `lax.scan`."""
    read, remember = dense(16, 8), dense(8, 8)

    def step(state: jax.Array, x: jax.Array) -> tuple[jax.Array, None]:
        return jnp.tanh(read(x) + remember(state)), None

    return lambda x: jax.lax.scan(step, jnp.zeros((x.shape[0], 8)), jnp.swapaxes(x, 0, 1))[0]


_IMAGE, _TOKENS = (16, 16, 3), (10, 16)
ARCHITECTURES = {
    convnet: _IMAGE, resnet: _IMAGE, convnext: _IMAGE, decoder: _IMAGE,
    transformer: _TOKENS, mixer: _TOKENS, gated: _TOKENS, recurrence: _TOKENS,
}  # fmt: skip
_EXPORTS = [(21, True), (23, False), (21, False), (23, True)]  # opset, and whether the batch is dynamic


def main(folder: Path) -> None:
    """Exports every architecture to `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    for index, (make, shape) in enumerate(ARCHITECTURES.items()):
        function = make()
        for opset, dynamic_batch in _EXPORTS[index % 2 * 2 :][:2]:
            path = folder / f"jax-{make.__name__}-{opset}{'-N' if dynamic_batch else ''}.onnx"
            try:
                onnx.save(to_onnx(function, [("N" if dynamic_batch else 1, *shape)], opset=opset), path)
            except Exception as error:  # not every architecture exports with a dynamic batch
                print(f"skipped {path.name}: {str(error).strip()[:100]}", file=sys.stderr)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
