"""Predicts what half precision does to a model, by simulating it in the reference."""
