"""Shows Moto Masters."""
