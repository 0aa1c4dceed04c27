"""Lexicon induction: a tagger from raw text, a tagged reference and a few seed characters."""
