"""A tournament evening, which goes on beside the game on the table."""
