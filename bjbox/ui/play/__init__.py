"""The screens of Play."""
