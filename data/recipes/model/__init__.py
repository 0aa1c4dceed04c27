"""The bundled model; docs/model.md says from what it is made."""
