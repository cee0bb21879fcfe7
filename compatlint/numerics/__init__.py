"""Decides whether a numerical difference is real. `tolerances` holds every threshold that can change a verdict."""
