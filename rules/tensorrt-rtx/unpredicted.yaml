id: tensorrt-rtx/unpredicted
extends: tensorrt/unpredicted
title: TensorRT-RTX fails in a way that no rule predicted
