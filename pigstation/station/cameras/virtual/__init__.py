"""The virtual table: rendered pigs and a drawn hand, which stand in for a camera."""
