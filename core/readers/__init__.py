"""Text and files → Table. See docs/input.md."""
