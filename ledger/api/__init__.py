"""The Python interface. The command line and the web pages are built on it."""
