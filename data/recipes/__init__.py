"""How the files in pnames/data are made. Run them from data/, as `python -m recipes.model`."""
