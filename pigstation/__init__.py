"""A score station for Pass the Pigs."""
