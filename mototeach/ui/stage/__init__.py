"""The channel to the browser: a scene out, a tap in."""
