"""Reads and writes ONNX files, and leaves large tensors on disk."""
