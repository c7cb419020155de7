"""Runs the lab's experiments, in which a child guesses, tries many times and compares."""
