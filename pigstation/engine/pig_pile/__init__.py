"""The rules of the card game Pig Pile. `docs/pig-pile.md` has them in words."""
