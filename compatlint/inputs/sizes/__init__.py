"""Chooses every input size at which a model is checked."""
