id: onnx/damaged-tensor
title: A tensor's data does not match its shape
scope: built-in
effect: load
why: A runtime that trusts the shape reads past the end of the data.
remedy: Export the model again. No target is at fault.
