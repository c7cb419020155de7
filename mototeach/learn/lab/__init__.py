"""Experiments: guess, run many times, and compare with the exact answer."""
