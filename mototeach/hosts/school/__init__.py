"""The class's server: hundreds of pages on one thread, each behind a plain websocket."""
