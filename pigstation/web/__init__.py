"""Flask routes and the pages."""
