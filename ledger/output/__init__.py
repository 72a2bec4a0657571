"""One table type, and the formats that it can be written in."""
