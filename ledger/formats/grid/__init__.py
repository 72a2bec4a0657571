"""Text as rows of cells."""
