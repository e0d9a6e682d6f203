"""Counts, curves, areas, hulls and costs. NumPy only; nothing here draws."""
