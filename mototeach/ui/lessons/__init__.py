"""The lessons as pages, for a child or a projector."""
