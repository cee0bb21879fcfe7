"""Test inputs: their sizes, their values, and the data that the user supplies."""
