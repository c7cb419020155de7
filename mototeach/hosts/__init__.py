"""Runs pages in a notebook, a server or a single file. Only hosts know sockets and processes."""
