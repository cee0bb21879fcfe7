"""Computes the values that a model should give, and caches them."""
