"""Lessons, presenting and the interactive page: views with words, shown one at a time."""
