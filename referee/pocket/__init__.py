"""The pocket edition: the same app, run by Pyodide inside a phone's browser."""
