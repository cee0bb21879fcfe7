"""The script that a probe is measured against: one run in ONNX Runtime, one in OpenCV."""

import sys

import cv2
import numpy as np
import onnxruntime

session = onnxruntime.InferenceSession(sys.argv[1])
(given,) = session.get_inputs()
x = np.random.default_rng(0).standard_normal(given.shape, np.float32)
(expected,) = session.run(None, {given.name: x})
try:
    net = cv2.dnn.readNetFromONNX(sys.argv[1])
    net.setInput(x)
    print(np.abs(net.forward() - expected).max())
except cv2.error as error:
    print(error)
