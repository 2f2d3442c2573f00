"""What the player is shown: screens, text and JSON."""
