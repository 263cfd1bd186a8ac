"""Seeded randomness, threads and vector instructions for the compiled kernels."""
