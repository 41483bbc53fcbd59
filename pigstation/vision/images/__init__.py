"""Pictures and videos: opening them, measuring them and drawing on them. No models."""
