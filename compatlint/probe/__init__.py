"""Runs a model on the real runtime: observe what it does, locate each failure, attribute it to a cause."""
