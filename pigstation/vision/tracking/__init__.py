"""A stream of frames in, landings out. `docs/tracking.md` explains the stages."""
