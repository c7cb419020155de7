"""Shows Mille Bornes."""
