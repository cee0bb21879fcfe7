"""Rewrites a model until its findings are gone, and proves that it still computes the same."""
