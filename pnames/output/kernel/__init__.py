"""Output that is compiled for speed."""
