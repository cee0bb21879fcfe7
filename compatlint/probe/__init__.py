"""Runs a model on the real runtime, confirms or refutes each prediction, and finds what no rule predicted."""
