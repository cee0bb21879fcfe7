"""Recognises the files that people mistake for ONNX models."""

LFS_ADVICE = "a Git LFS pointer; run `git lfs pull`, or set `lfs: true` on actions/checkout"


def is_lfs_pointer(head: bytes) -> bool:
    """Whether a file that starts with `head` is a Git LFS pointer."""
    return head.startswith(b"version https://git-lfs")


def what_instead(head: bytes) -> str | None:
    """Describes a file that starts with `head`, if it is clearly not an ONNX model."""
    text = head.removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    guesses = [
        (not head, "empty"),
        (is_lfs_pointer(head), LFS_ADVICE),
        (text.startswith((b"<!doctype", b"<html", b"<?xml")), "a web page; download the raw file instead"),
        (head.startswith(b"PK\x03\x04"), "a zip archive, such as a PyTorch checkpoint; export it to ONNX first"),
        (head[:2] in (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"), "a pickled checkpoint; export it to ONNX"),
        (head[4:8] == b"ORTM", "in ONNX Runtime's .ort format; check the .onnx file that it was made from"),
        (head[4:8] == b"TFL3", "a TensorFlow Lite model; convert it to ONNX first"),
        (head.startswith(b"\x89HDF"), "an HDF5 file, such as a Keras model; export it to ONNX first"),
        (head.startswith(b"GGUF"), "a GGUF model, not ONNX"),
        (head[5:10] == b'\0\0\0{"', "a safetensors checkpoint; export the model to ONNX first"),
        (head.startswith(b"\x1f\x8b"), "compressed with gzip; unpack it first"),
    ]
    return next((description for matches, description in guesses if matches), None)
