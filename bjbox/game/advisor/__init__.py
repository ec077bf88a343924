"""The advisor: follows a real shoe at a real table."""
