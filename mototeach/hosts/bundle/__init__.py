"""Builds and hosts the single HTML file, which runs the app under Pyodide with no server."""
