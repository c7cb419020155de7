"""Many rounds at once, in NumPy."""
