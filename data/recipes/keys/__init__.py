"""The recipe of pnames/data/keys.pnk."""
