"""Reads, types, validates and writes ONNX models without holding their weights in memory."""
