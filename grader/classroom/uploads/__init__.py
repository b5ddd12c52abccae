"""What goes back to the platform."""
