"""What is shown of rankings, weightings and typologies."""
