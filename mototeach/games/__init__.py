"""The games as Param objects, which views depend on."""
