"""The box without the box: models of its matrix and chips, and a picture of it."""
