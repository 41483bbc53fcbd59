"""The rules of the card game Pig Pile. `docs/rules.md` has them in words."""
