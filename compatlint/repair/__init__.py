"""Rewrites a model until its findings are gone, and verifies that it still computes the same values."""
