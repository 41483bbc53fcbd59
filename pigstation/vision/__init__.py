"""Frames in, readings and toss events out."""
