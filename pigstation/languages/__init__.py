"""The languages that the station speaks."""
