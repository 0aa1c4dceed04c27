"""The inner loops of the spelling check, compiled by Cython."""
