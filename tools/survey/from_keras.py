"""Exports Keras architectures through tf2onnx, with random weights: `python tools/survey/from_keras.py FOLDER`.

It needs tensorflow and tf2onnx, and not compatlint.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf
import tf2onnx
from keras import layers


def application(name: str, **options: Any) -> keras.Model:
    """Creates a model from `keras.applications`, with random weights."""
    return getattr(keras.applications, name)(weights=None, input_shape=(64, 64, 3), classes=10, **options)


def stack(shape: tuple[int, ...], *steps: keras.Layer, dtype: str = "float32") -> keras.Model:
    """Creates a sequential model."""
    return keras.Sequential([keras.Input(shape, dtype=dtype), *steps])


def unet() -> keras.Model:
    """Builds a small U-Net."""
    x = keras.Input((32, 32, 3))
    top = layers.Conv2D(8, 3, padding="same", activation="relu")(x)
    middle = layers.SeparableConv2D(16, 3, padding="same", activation="relu")(layers.MaxPooling2D(3, 2, "same")(top))
    bottom = layers.Conv2D(16, 3, 2, "same", activation="elu")(middle)
    rising = layers.Concatenate()([layers.Conv2DTranspose(8, 3, 2, "same")(bottom), middle])
    risen = layers.Concatenate()([layers.UpSampling2D(interpolation="bilinear")(rising), top])
    return keras.Model(x, layers.Conv2D(3, 1, activation="softmax")(risen))


def vision_transformer() -> keras.Model:
    """Builds a vision transformer with one block."""
    gelu = partial(keras.activations.gelu, approximate=True)  # tf2onnx cannot convert the exact one
    x = keras.Input((32, 32, 3))
    tokens = layers.Reshape((16, 24))(layers.Conv2D(24, 8, 8)(x))
    normal = layers.LayerNormalization()(tokens)
    tokens = tokens + layers.MultiHeadAttention(2, 12)(normal, normal)
    tokens = tokens + layers.Dense(24)(gelu(layers.Dense(48)(layers.LayerNormalization()(tokens))))
    return keras.Model(x, layers.Dense(10)(layers.GlobalAveragePooling1D()(tokens)))


ARCHITECTURES: dict[str, Callable[[], keras.Model]] = {
    "mobilenet": partial(application, "MobileNet", alpha=0.25),
    "mobilenetv3": partial(application, "MobileNetV3Small", alpha=0.5, include_preprocessing=False),
    "unet": unet,
    "vit": vision_transformer,
    "lstm": lambda: stack((10, 8), layers.LSTM(16, return_sequences=True), layers.LSTM(8), layers.Dense(4)),
    "gru": lambda: stack((10, 8), layers.Bidirectional(layers.GRU(16)), layers.Dense(4, "softmax")),
    "rnn": lambda: stack((10, 8), layers.SimpleRNN(16, return_sequences=True), layers.TimeDistributed(layers.Dense(4))),
    "textcnn": lambda: stack((12,), layers.Embedding(100, 16), layers.Conv1D(8, 3, activation="relu"),
                             layers.GlobalMaxPooling1D(), layers.Dense(2), dtype="int32"),
    "wavenet": lambda: stack((32, 2), layers.Conv1D(8, 2, padding="causal", dilation_rate=2, activation="tanh"),
                             layers.BatchNormalization(), layers.AveragePooling1D(2), layers.Flatten(),
                             layers.Dense(4)),
    "generator": lambda: stack((16,), layers.Dense(128), layers.Reshape((4, 4, 8)), layers.UpSampling2D(),
                               layers.Conv2D(8, 3, padding="same"), layers.GroupNormalization(2), layers.LeakyReLU(),
                               layers.Conv2DTranspose(3, 4, 2, "same", activation="tanh")),
}  # fmt: skip
_EXPORTS = [(13, True), (17, False), (15, False), (18, True)]  # opset, and whether the batch is dynamic


def randomise(model: keras.Model) -> keras.Model:
    """Randomises the biases and batch statistics, whose initial values would hide faults."""
    for weight in model.trainable_weights:
        if len(weight.shape) < 2:
            weight.assign_add(0.05 * np.random.randn(*weight.shape).astype(np.float32))
    for layer in model.layers:
        if isinstance(layer, layers.BatchNormalization):
            layer.momentum = 0.1
    if model.inputs[0].dtype == "float32":
        model(np.random.randn(8, *model.inputs[0].shape[1:]).astype(np.float32), training=True)
    return model


def export(model: keras.Model, path: Path, opset: int, dynamic_batch: bool) -> None:
    """Exports a model with tf2onnx."""
    signature = [tf.TensorSpec((None if dynamic_batch else 1, *model.inputs[0].shape[1:]), model.inputs[0].dtype, "x")]
    function = tf.function(lambda x: model(x, training=False))
    tf2onnx.convert.from_function(function, signature, opset=opset, output_path=str(path))


def main(folder: Path) -> None:
    """Exports every architecture to `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    for index, (name, make) in enumerate(ARCHITECTURES.items()):
        keras.utils.set_random_seed(0)
        model = randomise(make())
        for opset, dynamic_batch in _EXPORTS[index % 2 * 2 :][:2]:
            export(model, folder / f"keras-{name}-{opset}{'-N' if dynamic_batch else ''}.onnx", opset, dynamic_batch)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
