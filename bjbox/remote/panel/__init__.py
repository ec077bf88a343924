"""The browser panel: its server here, and what it serves in page/. See docs/api.md."""
