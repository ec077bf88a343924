"""The self-test behind `bjbox doctor`."""
