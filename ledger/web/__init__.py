"""The club's pages, shared by the static site and the server."""
