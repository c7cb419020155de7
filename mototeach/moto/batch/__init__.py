"""Many races at once, in NumPy."""
