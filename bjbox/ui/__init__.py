"""The screens. Pure: keys and time in, frames out."""
