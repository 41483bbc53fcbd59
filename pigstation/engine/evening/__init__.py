"""The rules of a tournament evening: who sits where, and who is ahead."""
