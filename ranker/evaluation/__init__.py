"""Scores methods on held-out documents."""
