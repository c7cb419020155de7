"""The class's server. All pages share one thread, each behind a plain websocket."""
