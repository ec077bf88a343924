"""The trainer: drills for the plays, the count and the bet."""
