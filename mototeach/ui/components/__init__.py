"""Parts that several activities draw with."""
