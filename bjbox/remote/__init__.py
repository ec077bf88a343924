"""Driving and watching the running box from a shell or a browser."""
