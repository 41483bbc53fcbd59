"""Cameras, buttons, lights, storage and settings, and the loop that joins them."""
