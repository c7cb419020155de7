"""One HTML file that runs the app under Pyodide, with no server: its building, and its host."""
