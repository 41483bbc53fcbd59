"""Makes the shipped models and pictures. Needs the `train` extra, and is not in the wheel."""
