"""A stream of frames in, landings out. `docs/developing.md` explains the stages."""
